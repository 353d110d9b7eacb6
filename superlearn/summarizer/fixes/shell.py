"""Fixes for a line that this shell reads in its own way: quoting, syntax, and habits from Windows."""

import re

from superlearn.summarizer.fixes.attempt import SHELL_TRIGGER, Attempt, Fix, code, running
from superlearn.summarizer.fixes.forms import ShellCall

_MARKS = {"[": "square brackets", "(": "parentheses", "^": "a caret", "{": "braces", "#": "a hash sign"}
_SINGLE_QUOTED = re.compile(r""""[^"]*"|'([^']*)'""")
_BASH_EXPANSION = re.compile(r"\$\{(?:!\w+|\w+(?:\^|,|@[A-Z]))")
_ALTERED_MARK = re.compile(r"\\!|event not found|INVALID_CHARACTER|continuation|unicode escape")
_LIST_VARIABLE = re.compile(r"""\b(\w+)=["']([^"'\s]+ [^"'\n]+)["']""")
_DRIVE_WITH_BACKSLASH = re.compile(r"""(?<![\w"'])[A-Za-z]:\\\w""")
_DRIVE_READABLE = re.compile(r"""["'][A-Za-z]:\\|\b[A-Za-z]:/|(?<!\S)["']?/(?:mnt/)?[a-z]/""")
_CMD_SYNTAX = re.compile(
    r"(?:^|[;&|] *)(cd /d(?= \S+:)|(?:dir|del|rmdir|copy|timeout) /[a-z](?= )|if (?:not )?exist\b)"
)


def quoted_pattern(attempt: Attempt) -> Fix | None:
    """An unmatched path is only a wrong guess. The lesson is a pattern that was meant for the program."""
    if attempt.kind != "glob":
        return None
    word = attempt.blamed
    old = next((step for step in attempt.failure.steps if word in step.typed), None)
    same = [step.command for step in attempt.retry.steps if old and step.program == old.program]
    quoted = [text for new in same for text, is_quoted in zip(new.arguments, new.quoted, strict=True) if is_quoted]
    bare = [text for new in same for text in new.arguments if text not in quoted and set(text) & set("*?[")]
    is_option = word.startswith("-") and "=" in word
    if not old or word in bare or not (same or (is_option and attempt.is_related())):
        return None
    if is_option:
        flag = word.partition("=")[0]
        action = f"Quote the pattern after {code(flag)}, or the shell expands it before {code(old.program)} sees it."
        return Fix(
            f"quote {flag} patterns",
            SHELL_TRIGGER,
            action,
            [f"{old.program} {flag}"],
            error=f"no matches found: {flag}",
        )
    if re.search(r"\?\w+=", word) and any("?" in text for text in quoted):
        action = "Quote a URL or API path that holds `?`, or the shell reads it as a file pattern."
        return Fix("quote urls with a query", SHELL_TRIGGER, action, [old.name], error="no matches found")
    if "[" in word and any("[" in text for text in quoted):
        return _quote("[")
    if word in quoted:
        action = f"Quote the patterns given to {code(old.name)}, or the shell expands them first."
        return Fix(f"quote {old.name} patterns", SHELL_TRIGGER, action, [old.name], error="no matches found")
    return None


def quoted_mark(attempt: Attempt) -> Fix | None:
    if attempt.kind not in ("syntax", "glob") or not attempt.is_same_job():
        return None
    old, new = attempt.lines
    if attempt.blamed.startswith("=") and _has_bare_equals(attempt.failure) and not _has_bare_equals(attempt.retry):
        action = "Quote a word that starts with `=`, such as the separator in `echo '==='`; zsh reads it as a command."
        return Fix("quote leading equals signs", SHELL_TRIGGER, action, error="== not found")
    for word in (word for word, is_quoted in _words(attempt.retry) if is_quoted or "\\" in new):
        mark = next((mark for mark in _MARKS if mark in word), "")
        if mark and re.search(rf"(?<!\S){re.escape(word)}(?!\S)", old) and f" {word}" not in new:
            return _quote(mark)
    return _quote("^") if "^" in attempt.blamed and attempt.blamed not in new and attempt.is_related() else None


def single_quotes(attempt: Attempt) -> Fix | None:
    """The program's own complaint says nothing of this: it saw the text after the shell had changed it."""
    old, new = attempt.lines
    is_misread = attempt.failure.record.error and (attempt.kind or attempt.nature != "circumstance")
    if not is_misread or attempt.edited or not attempt.is_rewrite():
        return None
    for text in re.findall(r'"([^"]*)"', old):
        found = re.search(r"(?<!\\)(?:\$\w+|`).{0,8}", text)
        if found and (f"\\{found[0]}" in new or _is_single_quoted(found[0], old, new)):
            action = "Put a script or text that holds `$` or backticks in single quotes; in double ones they expand."
            return Fix("single quotes around scripts", SHELL_TRIGGER, action)
    return None


def _is_single_quoted(piece: str, old: str, new: str) -> bool:
    before, after = (any(piece in text for text in _SINGLE_QUOTED.findall(line)) for line in (old, new))
    return after and not before


def _quote(mark: str) -> Fix:
    action = f"Quote an argument that holds {_MARKS[mark]}, or the shell reads it as a pattern."
    return Fix(f"quote {_MARKS[mark]}", SHELL_TRIGGER, action, error="no matches found" if mark != "(" else "")


def _words(run: ShellCall) -> list[tuple[str, bool]]:
    return [pair for step in run.steps for pair in zip(step.command.arguments, step.command.quoted, strict=True)]


def _has_bare_equals(run: ShellCall) -> bool:
    return any(word.startswith("=") and word != "=" and not is_quoted for word, is_quoted in _words(run))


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
    old, new = attempt.lines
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
    return None


def windows_path(attempt: Attempt) -> Fix | None:
    old, new = attempt.lines
    if attempt.kind not in ("path", "program", "usage", "syntax") or not attempt.is_same_job():
        return None
    if _DRIVE_WITH_BACKSLASH.search(old) and not _DRIVE_WITH_BACKSLASH.search(new) and _DRIVE_READABLE.search(new):
        action = "Quote Windows paths or write them with forward slashes; this shell drops bare backslashes."
        return Fix("windows paths in the shell", SHELL_TRIGGER, action)
    return None


def cmd_syntax(attempt: Attempt) -> Fix | None:
    old, new = attempt.lines
    found = _CMD_SYNTAX.search(old)
    if not found or _CMD_SYNTAX.search(new) or not attempt.failure.record.error or not attempt.is_related():
        return None
    action = f"Write POSIX commands; this shell is not cmd.exe, and fails on {code(found[1])}."
    return Fix("shell is not cmd", SHELL_TRIGGER, action, [found[1]])


def doubled_slash(attempt: Attempt) -> Fix | None:
    for old, new in attempt.changed_pairs():
        if old.program == new.program and any(word[:1] == "/" and f"/{word}" in new.operands for word in old.operands):
            action = f"Double the slash of each switch of {code(old.program)}, or this shell turns it into a path."
            return Fix("double the slash of windows switches", running(old), action, [old.program])
    return None
