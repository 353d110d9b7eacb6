"""Reads why a command failed. A pattern matches a fixed phrase and one name at most, never a sentence."""

import re
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase
from typing import Literal

Kind = Literal[
    "program",  # not installed, or not on PATH
    "option",  # the program refuses one argument
    "usage",  # it refuses the arguments and names none
    "verb",  # no such subcommand, script or target
    "glob",  # the shell expanded what was meant for the program
    "syntax",
    "ignored",
    "revision",
    "protected",
    "convention",  # of commit messages
    "place",  # run from the wrong folder
    "setup",  # a dependency, variable, version, service or permission is missing
    "path",
    "outage",
]

_NAME = r"""[`'"‘“]?(?P<name>[^\s`'"’”,;]{1,160}?)[`'"’”]?(?=[.,:;]?(?:\s|$))"""
_FLAG = r"""[`'"‘]?(?P<name>-{0,2}\w[\w.-]{0,60})[`'"’]?"""
_PROGRAM = r"(?<![\w.+/-])(?P<name>[\w.+/-]{1,120})"
_MANIFEST = (
    r"(?:package\.json|cargo\.toml|pyproject\.toml|go\.mod|gemfile|pom\.xml|makefile|justfile|taskfile|mix\.exs"
    r"|composer\.json|pubspec\.yaml|package\.swift|tsconfig\.json|cmakelists\.txt|manage\.py|gradlew|mvnw|artisan)"
)
_PHRASES: dict[Kind, tuple[str, ...]] = {
    "glob": (r"no matches found: (?P<name>\S{1,300})",),
    "syntax": (
        r"(?P<name>=+\S{0,20}) not found",
        r"\\!|unexpected invalid_character|after line continuation character|expected unicode escape",
        r"read-only variable: (?P<name>\w+)",
        rf"(?:parse error near|syntax error near unexpected token) {_NAME}",
        r"can(?:no|')t create temp file for here.document",
        r"bad substitution|unknown file attribute|bad pattern|event not found",
        r"unexpected eof while looking for matching|unmatched ['\"`]",
    ),
    "program": (
        rf"command not found: {_PROGRAM}",
        rf"{_PROGRAM}: command not found",
        rf"(?<=\d: ){_PROGRAM}: not found",
        rf"'{_PROGRAM}' is not recognized as",
        rf"(?:env|xargs|nohup): [‘']?{_PROGRAM}[’']?: no such file or directory",
        rf"\"{_PROGRAM}\": executable file not found",
        rf"executable not found in \$path: \"{_PROGRAM}",
        rf"failed to spawn: `{_PROGRAM}`",
        r"(?P<name>python3?) was not found",
        rf"command {_NAME} not found, (?:did you mean|but can be)",
    ),
    "option": (
        r"(?:invalid|illegal|unknown|unrecognized) option -- '?(?P<name>[\w-])'?",
        r"unknown shorthand flag: '(?P<name>\w)'",
        r"(?:unknown|unrecogni[sz]ed|unexpected|invalid|illegal|unsupported|bad|no such) (?:command[- ]line |cli )?"
        rf"(?:options?|flags?|switch|arguments?|json field|predicate|parameter)(?:\(s\))?:? {_FLAG}",
        rf"flag provided but not defined: {_FLAG}",
        rf"(?:found argument|option|flag) {_FLAG} (?:which wasn't expected|is unknown|does not exist|was replaced)",
        r"(?P<name>--\w[\w-]{0,40})[`'\"]? (?:option |flag )?"
        r"(?:is not (?:expected|supported|recogni[sz]ed|a valid)|does not exist|has been removed|is no longer)",
        r"(?P<name>-[\w-]{1,40}): (?:unknown primary|unknown option|invalid option)",
        r"illegal (?:line|byte) count -- (?P<name>-\d+)",
    ),
    "verb": (
        rf"(?:missing script|script not found|no such (?:sub)?command|task not found|no script named):? {_NAME}",
        rf"(?:unknown|unrecogni[sz]ed|invalid) (?:sub)?(?:command|task|target|lifecycle phase):? {_NAME}",
        rf"(?:no rule to make target|invalid choice:|does not contain recipe|couldn't find a script named) {_NAME}",
        rf"(?:don't know how to build task|could not find task|cannot find configuration for task) {_NAME}",
        rf"(?:command|task|script) {_NAME} (?:not found|could not be found|is not defined|does not exist)",
        rf"no task {_NAME} found",
        r"'(?P<name>[\w:-]{1,60})' is not an? \w{1,20} command",
    ),
    "ignored": (r"ignored by one of your \.gitignore files",),
    "revision": (r"(?:argument|revision|pathspec|ref|name|upstream) '?(?:origin/)?(?P<name>main|master|develop)\b",),
    "protected": (r"protected branch|must be made through a pull request|repository rule violations",),
    "convention": (r"(?:subject|type) may not be empty|conventional commits?",),
    "place": (
        rf"(?:could not|couldn't|cannot|can't|unable to|no) (?:find|read|locate|open)? ?(?:a |file )?`?{_MANIFEST}",
        rf"{_MANIFEST}[`']?:? (?:file )?(?:not found|was not found|no such file|\[errno 2\])",
        rf"(?<=[/\\]){_MANIFEST}(?='$)",
        r"does not contain main module|cannot find main module|no configuration file provided|not a git repository",
        r"no_pkg_manifest|no_importer_manifest|specify a project or solution file|there is no pom in this directory",
        r"does not contain a gradle build",
        r"(?:already used by worktree|already checked out) at|no tests? (?:files )?found",
        r"couldn't find (?:a|an eslint\S*) config\w*|no configuration files|could not find a config\w* file",
    ),
    "setup": (
        rf"(?:no module named|cannot find (?:module|package)) {_NAME}",
        rf"(?:cannot load such file --|failed to resolve import) {_NAME}",
        r"(?-i:(?P<name>[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+))[`'\"]? (?:environment variable )?"
        r"(?:is not set|not set|must be set|is required|is missing|is not defined|is undefined)",
        r"environment variables? (?:not found|is not set|not set|is required)",
        r"missing (?:required )?environment variable",
        r"(?-i:KeyError: '(?P<name>[A-Z][A-Z0-9_]{3,60})')|improperlyconfigured|settings are not configured",
        r"externally.managed.environment|no virtual environment found",
        r"node_modules missing|not trusted|dubious ownership",
        r"build constraints exclude all go files|requires the features|missing go\.sum entry|inconsistent vendoring",
        r"no required module provides package|requires cgo|no library targets found|could not determine which binary",
        r"eresolve|eunsupportedprotocol",
        r"err_pnpm_\w{0,30}(?:lockfile|root|no_tty|engine)\w{0,30}|is configured to use \w+",
        r"unsupported engine|incompatible with this module|requires (?:a different )?(?:python|node|go|java|rustc)\b",
        r"unsupported class file|invalid (?:source|target) release",
        r"unable to locate a java runtime|your ruby version is",
        r"heap out of memory|outofmemoryerror|err_ossl_\w{1,40}|err_unknown_file_extension|err_require_esm",
        r"cannot use import statement outside a module|attempted relative import|unicode(?:en|de)codeerror",
        r"permission denied(?! \(publickey)|eacces|operation not permitted|read-only file system|bad interpreter",
        r"executable doesn't exist|did not initialize yet|migrations are pending|no such table|assets file",
        r"already activated|could not find gem|gemnotfound|unchecked dependencies|no version is set|is not installed",
        r"not a terminal|cannot open display|missing x server|cannot connect to the docker daemon",
        r"node_module_version|cannot open shared object file|library not loaded|could not determine executable",
        r"(?:describe|jest|vi|expect|document|require) is not defined",
    ),
    "usage": (
        r"invalid command code|extra characters (?:at the end|after)|undefined label|expects \\ followed by text",
        r"unterminated (?:substitute|`s')|bad flag in substitute|command [acdi] expects|illegal time format",
        r"accepts (?:at most )?\d+ arg|too many arguments|cannot be used (?:with|together)|mutually exclusive",
        r"required (?:arguments?|flags?|options?)|arguments are required|required when not running interactively",
        r"is being deprecated|has been removed|no longer supported",
        r"not a tty|specify which",
        r"awk: (?:syntax error|illegal statement|calling undefined)|does not support|a value is required for",
        r"regex parse error|unrecognized file type|repetition-operator operand invalid|(?m:^usage:)",
    ),
    "outage": (
        r"timed? ?out|etimedout|econnreset|connection reset|rate limit|temporar(?:y|ily)|could not resolve host",
        r"eai_again|bad gateway|service unavailable|http (?:5\d\d|429)|tls handshake|index\.lock|database is locked",
        r"address already in use|eaddrinuse|network is unreachable",
    ),
    "path": (r"no such file or directory|did not match any file|file or directory not found|can't open file",),
}
_PATTERNS = [
    (kind, re.compile(phrase, re.I | re.M if "(?-i:" in phrase else re.M))
    for kind, phrases in _PHRASES.items()
    for phrase in phrases
]
_LOWER_CASE = str.maketrans(ascii_uppercase, ascii_lowercase)  # unlike `lower`, it keeps every position
Nature = Literal[
    "verdict",  # a test, compiler, linter or script judged the code
    "circumstance",  # the thing named is absent, taken, busy or not ready, which it won't be another day
    "refusal",  # the program would not work as it was started
    "",
]

_SIGNS: dict[Nature, str] = {
    "verdict": (
        r"\b[1-9]\d* (?:\w+ )?(?:fail|error|problem|issue|offen|warning|vulnerab)|\bfailures?: *[1-9]|^(?:--- )?fail\b"
        r"|^failed \S+::|(?:tests?|result:|hook|checks?|script) failed|assert|\bexpected:|\bpanic|traceback|reformat"
        r"|\.\w{1,5}(?::\d+[:\s]|\(\d+,\d+\))|error\[\w+\]|\b(?:type|key|value|attribute|index|name|syntax) ?error"
        r"|compil(?:e\b|ation)"
    ),
    "circumstance": (
        r"already|\bexists\b|in use|in progress|pending|\byet\b|conflict|\block|\bbusy|uncommitted|local (?:ch|mod)"
        r"|not ?found|no such|(?:not|n't) exist|\bno \w+(?: \w+)? found|\b40[49]\b|rejected|upstream|mergeable"
        r"|expired|logged in|is a directory|not empty|nothing to|you must first|no route|failed to connect"
    ),
    "refusal": (
        r"\bmust\b|\brequire[sd]\b|\bneeds?\b|\bspecify|\bprovide\b|\bplease\b|\binstead\b|\bdid you mean|\bonly\b"
        r"|\b(?:not|un) ?(?:allowed|supported|expected|available|recogni|enabled|configured|set\b|balanced)|\bis not\b"
        r"|\bcan(?:not| not|'t)\b|\bcould not\b|\bunable to\b|\binvalid\b|\billegal\b|\bunknown\b|\bdisabled\b"
        r"|deprecated|\bmissing\b|\bambiguous\b|\bno \w+|\bnot match|interactive|\bterminal\b|\blimit\b|failed to"
    ),
}
_NATURES = [(nature, re.compile(signs, re.MULTILINE)) for nature, signs in _SIGNS.items()]


@dataclass(frozen=True)
class Cause:
    kind: Kind
    name: str  # what the error blames, if it says
    phrase: str  # the words that matched


@lru_cache(maxsize=1024)
def causes_of(error: str) -> list[Cause]:
    """Every known cause that `error` gives, the most specific first. None is known for a failing test or compile."""
    lowered, causes = error[:1000].translate(_LOWER_CASE), []  # a search that ignores case is much slower
    for kind, pattern in _PATTERNS:
        if match := pattern.search(error[:1000] if pattern.flags & re.I.value else lowered):
            name = error[slice(*match.span("name"))] if "name" in pattern.groupindex else ""
            causes.append(Cause(kind, name, error[slice(*match.span())]))
    return causes


@lru_cache(maxsize=256)
def nature_of(error: str) -> Nature:
    """What an error of no known cause is about: the code, the moment, or the way in which the command was given."""
    lowered = error[:1000].lower()
    return next((nature for nature, pattern in _NATURES if pattern.search(lowered)), "")
