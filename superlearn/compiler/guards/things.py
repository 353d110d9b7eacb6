"""Recognises one thing that a rule names: a command, a path or a piece of code."""

import re

from superlearn.compiler.guards import vocabulary
from superlearn.compiler.guards.clauses import shown

_ARTICLES = re.compile(r"^(?:(?:the|a|an|any|our|my|your|plain|bare|raw|system|global|either)\s+)+", re.IGNORECASE)
_PROGRAM = re.compile(r"[\w.][\w./+-]*", re.ASCII)
_FLAG = re.compile(r"--?[A-Za-z][\w=-]*", re.ASCII)
_PLACEHOLDER = re.compile(r"\s+(?:<[^>]*>|\.\.\.|…|\[[^]]*\]).*")
_PATH = re.compile(r"@?[\w.*?{},~/+\[\]-]+")
_FILES_IN = re.compile(
    r"^(?:(?:generated )?(?:files?|code|anything|everything|contents?) )?"
    r"(?:in|under|inside|of|within) (?:the )?",
    re.IGNORECASE,
)
_CODE = re.compile(r"[A-Za-z_]\w*(?:\.\w+)+(?:\(\))?|\.?\w+!?\(\)|@ts-\w+|[a-z]{3,}(?:[A-Z][a-z]+)+|eslint-disable")
_QUOTED_CODE = re.compile(
    r"\w+(?:_\w+)+|\w+!|!important|(?:#|//) ?\w[\w: -]+|(?:as|:) any|debugger|TODO|FIXME|import \*"
)


def without_articles(words: str) -> str:
    return _ARTICLES.sub("", words.strip())


def command_in(words: str, *, known: frozenset[str], sure: bool) -> tuple[str, str]:
    """The command that `words` open with, and the words after it. With `sure`, the sentence is about running one."""
    first, *rest = without_articles(words).split() or [""]
    if first.startswith("`"):
        command = _PLACEHOLDER.sub("", shown(first)).removeprefix("$ ")
        return (command, " ".join(rest)) if _is_quoted_command(command, known, sure) else ("", words)
    if _FLAG.fullmatch(first):
        return first, " ".join(rest)
    program = first.lower()
    is_script = first.startswith("./") or "/bin/" in first
    if program not in known and not is_script:
        return "", words
    taken = [first if is_script else program]
    while rest and _is_argument(rest[0], taken):
        taken.append(shown(rest.pop(0)))
    if len(taken) == 1 and program in vocabulary.AMBIGUOUS and not sure:
        return "", words
    return " ".join(taken), " ".join(rest)


def _is_quoted_command(command: str, known: frozenset[str], sure: bool) -> bool:
    program, *arguments = command.split() or [""]
    if _FLAG.fullmatch(program):
        return True
    if not _PROGRAM.fullmatch(program) or "(" in command:
        return False
    return sure or program.rpartition("/")[2] in known or any(map(_FLAG.fullmatch, arguments))


def _is_argument(word: str, taken: list[str]) -> bool:
    if taken[-1] in ("-m", "run", "exec") and word not in ("and", "or", "in", "for", "to", "with", "instead"):
        return bool(_PROGRAM.fullmatch(word))
    return bool(_FLAG.fullmatch(shown(word))) or word in vocabulary.SUBCOMMANDS or word in (".", "777")


def paths_in(words: str) -> list[str]:
    """The globs for `words` when they name files and nothing more."""
    words, inside = _FILES_IN.subn("", without_articles(words))
    if re.fullmatch(r"lock ?files?", words, re.IGNORECASE):
        return vocabulary.LOCK_FILES
    match = re.fullmatch(r"(?:generated )?(\S+)(?: (?:(folder|directory|dir)|(files?)))?", words, re.IGNORECASE)
    if not match or not _PATH.fullmatch(name := shown(match[1])):
        return []
    name = name.removeprefix("@").removeprefix("./")
    if not name.strip("./*~") or ".." in name:
        return []
    if match[3] == "files" and name.startswith(".") and name[1:] in vocabulary.EXTENSIONS and name != ".env":
        return [f"*{name}"]
    if is_file_name(name) or name.endswith(("/", "*")):
        return [name]
    if match[2] or name in vocabulary.FOLDERS or (inside and match[1].startswith("`")):
        return [f"{name}/"]
    return [name] if "/" in name and name.isascii() else []


def is_file_name(name: str) -> bool:
    base = name.rpartition("/")[2]
    has_extension = "." in base and base.rpartition(".")[2].lower() in vocabulary.EXTENSIONS
    return has_extension or base.startswith(".") or base in vocabulary.BARE_FILES


def code_in(words: str) -> str:
    """The literal text for `words` when they name a piece of code and nothing more."""
    match = re.fullmatch(r"(\S+)(?: (statements?|calls?|comments?))?", without_articles(words), re.IGNORECASE)
    if not match:
        return ""
    name = shown(match[1])
    if match[2] and name in ("print", "println", "printf", "eval", "alert"):
        return f"{name}("
    name = "console.log" if name == "console.logs" else name
    is_code = _CODE.fullmatch(name) or ((match[1].startswith("`") or match[2]) and _QUOTED_CODE.fullmatch(name))
    is_name = is_file_name(name) or name.lower().endswith((".com", ".org", ".io", ".net", ".dev", ".ai"))
    return name.removesuffix(")") if is_code and (name.endswith(")") or not is_name) and len(name) > 3 else ""
