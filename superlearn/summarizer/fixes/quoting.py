"""Failures of the shell's own reading of a line."""

import re

from superlearn.summarizer.fixes.attempt import Attempt, Fix, code
from superlearn.summarizer.fixes.steps import Run

_DRIVE_WITH_BACKSLASH = re.compile(r"""(?<![\w"'])[A-Za-z]:\\\w""")
_DRIVE_READABLE = re.compile(r"""["'][A-Za-z]:\\|\b[A-Za-z]:/|(?<!\S)["']?/(?:mnt/)?[a-z]/""")
_BASH_EXPANSION = re.compile(r"\$\{(?:!\w+|\w+(?:\^|,|@[A-Z]))")
_ALTERED_MARK = re.compile(r"\\!|event not found|INVALID_CHARACTER|continuation|unicode escape")
_TRIGGER = "Writing a shell command."


def quoted_pattern(attempt: Attempt) -> Fix | None:
    """An unmatched path is only a wrong guess. The lesson is a pattern that was meant for the program."""
    if attempt.kind != "glob":
        return None
    word = attempt.blamed
    old = next((step for step in attempt.failure.steps if word in step.typed), None)
    same = [step.command for step in attempt.retry.steps if old and step.program == old.program]
    quoted = [text for new in same for text, is_quoted in zip(new.arguments, new.quoted, strict=True) if is_quoted]
    bare = [text for new in same for text in new.arguments if text not in quoted and set(text) & set("*?[")]
    if not old or not same or word in bare:
        return None
    if word.startswith("-") and "=" in word:
        flag = word.partition("=")[0]
        action = f"Quote the pattern after {code(flag)}, or the shell expands it before {code(old.program)} sees it."
        return Fix(
            f"quote {flag} patterns", _TRIGGER, action, [f"{old.program} {flag}"], error=f"no matches found: {flag}"
        )
    if re.search(r"\?\w+=", word) and any("?" in text for text in quoted):
        action = "Quote a URL or API path that holds `?`, or the shell reads it as a file pattern."
        return Fix("quote urls with a query", _TRIGGER, action, [old.name], error="no matches found")
    if "[" in word and any("[" in text for text in quoted):
        action = "Quote an argument that holds square brackets, or the shell reads it as a file pattern."
        return Fix("quote square brackets", _TRIGGER, action, error="no matches found")
    if word in quoted:
        action = f"Quote the patterns given to {code(old.name)}, or the shell expands them first."
        return Fix(f"quote {old.name} patterns", _TRIGGER, action, [old.name], error="no matches found")
    return None


def shell_syntax(attempt: Attempt) -> Fix | None:
    if not attempt.cause or attempt.kind not in ("syntax", "glob") or not _is_same_job(attempt):
        return None
    old, new, blamed = attempt.failure.record.target, attempt.retry.record.target, attempt.blamed
    if blamed.startswith("=") and _has_bare(attempt.failure, "=") and not _has_bare(attempt.retry, "="):
        action = "Quote a word that starts with `=`, such as the separator in `echo '==='`; zsh reads it as a command."
        return Fix("quote leading equals signs", _TRIGGER, action, error="== not found")
    if _ALTERED_MARK.search(attempt.cause.phrase) and "!" in old and ("!" not in new or "<<" in new):
        action = "Keep `!` out of inline scripts and queries, since this shell alters it; write the test another way."
        return Fix("shell alters exclamation marks", _TRIGGER, action)
    if "read-only" in attempt.cause.phrase and not re.search(rf"(?<![\w-]){blamed}=", new):
        action = f"Do not name a shell variable {code(blamed)}; it is read-only in this shell."
        return Fix(f"shell variable {blamed} is read only", _TRIGGER, action)
    if blamed == "time" and re.search(r"=\S* time ", old) and not re.search(r"=\S* time ", new):
        action = "Do not put `time` after a variable assignment; this shell cannot parse it there."
        return Fix("time after an assignment", _TRIGGER, action, ["time"])
    if re.search(r"/\(\w+\)/", old) and re.search(r"""["'][^"'\s]*/\(\w+\)/|/\\\(""", new):
        return Fix("quote parentheses in paths", _TRIGGER, "Quote a path that holds parentheses.")
    if _BASH_EXPANSION.search(old) and (not _BASH_EXPANSION.search(new) or "bash -c" in new):
        action = "Avoid expansions such as `${!name}` and `${name,,}`; this shell does not have them."
        return Fix("shell lacks bash expansions", _TRIGGER, action)
    return _written_another_way(old, new) if attempt.kind == "syntax" else None


def windows_path(attempt: Attempt) -> Fix | None:
    old, new = attempt.failure.record.target, attempt.retry.record.target
    if attempt.kind not in ("path", "program", "usage", "syntax") or not _is_same_job(attempt):
        return None
    if _DRIVE_WITH_BACKSLASH.search(old) and not _DRIVE_WITH_BACKSLASH.search(new) and _DRIVE_READABLE.search(new):
        action = "Quote Windows paths or write them with forward slashes; this shell drops bare backslashes."
        return Fix("windows paths in the shell", _TRIGGER, action)
    if re.search(r"\bcd /d \S+:", old) and "cd /d " not in new:
        return Fix("cd has no drive switch", _TRIGGER, "Use plain `cd`, not `cd /d`; this shell is not cmd.exe.")
    return None


def _written_another_way(old: str, new: str) -> Fix | None:
    flag = re.search(r"--(?:body|notes)-file|(?<=git commit )(?:-F|--file)\b", new)
    if flag and flag[0] not in old:
        action = f"Pass long text in a file, with {code(flag[0])}; inline, the shell breaks on its quotes."
        return Fix("long text in a file", _TRIGGER, action)
    if re.search(r"\bbash (?:-c|<<)", new) and "bash" not in old:
        return Fix(
            "wrap scripts in bash", _TRIGGER, "Run loops and substitutions through `bash -c`; this shell misreads them."
        )
    if re.search(r" -[ce] [\"']", old) and "<<" in new and "<<" not in old:
        return Fix(
            "inline scripts in a here document",
            _TRIGGER,
            "Give an inline script as a quoted here-document, not as one argument.",
        )
    if re.search(r"\$\(.*\||\|.*\$\(", old) and "$(" not in new:
        action = "Run a `$(...)` substitution as its own command; this shell misreads one beside a pipe."
        return Fix("substitution beside a pipe", _TRIGGER, action)
    return None


def _is_same_job(attempt: Attempt) -> bool:
    old, new = ({step.program for step in run.steps} - {"echo"} for run in (attempt.failure, attempt.retry))
    return bool(old & new) or attempt.is_rewrite()


def _has_bare(run: Run, opening: str) -> bool:
    words = (pair for step in run.steps for pair in zip(step.command.arguments, step.command.quoted, strict=True))
    return any(word.startswith(opening) and word != opening and not quoted for word, quoted in words)
