"""A construct that this shell does not have, or reads in its own way."""

import re

from superlearn.summarizer.fixes.attempt import SHELL_TRIGGER, Attempt, Fix, code

_BASH_EXPANSION = re.compile(r"\$\{(?:!\w+|\w+(?:\^|,|@[A-Z]))")
_ALTERED_MARK = re.compile(r"\\!|event not found|INVALID_CHARACTER|continuation|unicode escape")
_LIST_VARIABLE = re.compile(r"""\b(\w+)=["']([^"'\s]+ [^"'\n]+)["']""")


def shell_syntax(attempt: Attempt) -> Fix | None:
    if not attempt.cause or attempt.kind not in ("syntax", "glob") or not attempt.is_same_job():
        return None
    (old, new), phrase = attempt.lines, attempt.cause.phrase
    if _ALTERED_MARK.search(phrase) and "!" in old and ("!" not in new or "<<" in new):
        action = "Keep `!` out of inline scripts and queries, since this shell alters it; write the test another way."
        return Fix("shell alters exclamation marks", SHELL_TRIGGER, action)
    if "here document" in phrase and "<<" in old and "<<" not in new:
        action = "Pass text as a quoted argument or in a file; this shell cannot create here-documents."
        return Fix("shell has no here documents", SHELL_TRIGGER, action)
    if _BASH_EXPANSION.search(old) and (not _BASH_EXPANSION.search(new) or "bash -c" in new):
        action = "Avoid expansions such as `${!name}` and `${name,,}`; this shell does not have them."
        return Fix("shell lacks bash expansions", SHELL_TRIGGER, action)
    return _written_another_way(attempt) if attempt.kind == "syntax" else None


def special_variable(attempt: Attempt) -> Fix | None:
    """zsh keeps some plain names for itself. Setting `path` replaces the PATH, so that no program is found."""
    is_read_only = attempt.cause and "read-only variable" in attempt.cause.phrase
    name = attempt.blamed if is_read_only else "path" if attempt.kind == "program" else ""
    old, new = (re.search(rf"(?<![\w&?-]){name}=|\b(?:for|read(?: -r)?) {name}\b", line) for line in attempt.lines)
    if not name or not old or new or not attempt.is_same_job():
        return None
    action = f"Do not name a shell variable {code(name)}; this shell keeps that name for itself."
    return Fix(f"shell variable {name} is reserved", SHELL_TRIGGER, action)


def unsplit_variable(attempt: Attempt) -> Fix | None:
    old, new = attempt.lines
    for name, value in _LIST_VARIABLE.findall(old):
        bare = re.compile(rf"(?<!\S)\${name}\b")
        if value in attempt.failure.record.error and bare.search(old) and not bare.search(new) and attempt.is_related():
            action = "Write the words out or use an array; this shell does not split an unquoted `$variable`."
            return Fix("shell does not split variables", SHELL_TRIGGER, action)
    return None


def _written_another_way(attempt: Attempt) -> Fix | None:
    (old, new), word = attempt.lines, attempt.blamed
    flag = re.search(r"--(?:body|notes)-file|(?<=git commit )(?:-F|--file)\b", new)
    if flag and flag[0] not in old:
        action = f"Pass long text in a file, with {code(flag[0])}; inline, the shell breaks on its quotes."
        return Fix("long text in a file", SHELL_TRIGGER, action)
    if re.search(r"\bbash (?:-c|<<)", new) and "bash" not in old:
        action = "Run loops and substitutions through `bash -c`; this shell misreads them."
        return Fix("wrap scripts in bash", SHELL_TRIGGER, action)
    if re.search(r" -[ce] [\"']", old) and "<<" in new and "<<" not in old:
        action = "Give an inline script as a quoted here-document, not as one argument."
        return Fix("inline scripts in a here document", SHELL_TRIGGER, action)
    if re.search(r"\$\(.*\||\|.*\$\(", old) and "$(" not in new:
        action = "Run a `$(...)` substitution as its own command; this shell misreads one beside a pipe."
        return Fix("substitution beside a pipe", SHELL_TRIGGER, action)
    if word.isalpha() and word in old.split() and word not in new.split():
        what = "a loop" if word in ("do", "done") else code(word)
        action = f"Keep {what} out of compound commands; this shell cannot parse it there."
        return Fix(f"shell misreads {what}", SHELL_TRIGGER, action)
    return None
