"""Understands a plain `grep` on one line of a script well enough to add to it."""

import re
import shlex
from dataclasses import dataclass, field

from superlearn.live.base.globs import matches

_WORD = re.compile(r""" +((?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s'"\\;&|<>()`#])+)(?![<>])(?=[\s;&|)]|$)""")
_SIMPLE_FLAGS = re.compile(r"-[rRnHhIiEFlqsow]+|--(?:recursive|line-number|no-index|exclude-standard|untracked|quiet)")
_NOT_LITERAL = re.compile(r"\[[^\]]*\]|\\[A-Za-z<>(){}]|\\?.[*?]|\{[\d,]*\}|\\(.)|[.^$+()]")


@dataclass
class Grep:
    is_git: bool
    flags: str = ""
    patterns: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    pattern_start: int = 0
    places_end: int = 0
    has_e_option: bool = False
    includes: list[str] = field(default_factory=list)  # the globs of --include

    def reaches(self, file: str) -> bool:
        """A place that only the shell can work out is taken to hold everything."""
        globs = [place.removeprefix(":(glob)") for place in self.places if not place.startswith((":(exclude)", ":!"))]
        return not globs or any(glob.strip("./") == "" or "$" in glob or matches(glob, file) for glob in globs)

    def admits(self, file: str) -> bool:
        return not self.includes or any("$" in glob or matches(glob, file) for glob in self.includes)

    def may_match(self, code: str) -> bool:
        """A script's pattern could take for ever to run, so only its literal pieces are looked for."""
        fold = str.lower if "i" in self.flags else str
        if "F" in self.flags:
            return any(fold(pattern) in fold(code) for pattern in self.patterns)
        choices = (choice for pattern in self.patterns for choice in re.split(r"\\?\|", pattern))
        pieces = (_NOT_LITERAL.sub(lambda mark: mark[1] or "\0", choice).split("\0") for choice in choices)
        return any(all(fold(piece) in fold(code) for piece in choice) for choice in pieces)

    def escaped(self, literal: str) -> str:
        special = r"[\\.*^$\[+?(){}|]" if "E" in self.flags else r"[\\.*^$\[]"
        return literal if "F" in self.flags else re.sub(special, r"\\\g<0>", literal)


def parse_grep(line: str) -> Grep | None:
    """None for a line with no `grep`, or with one whose options could change what an added pattern means."""
    start = re.search(r"(\bgit (?:--no-pager )?)?\bgrep(?= )", line)
    if not start or len(line) > 1000 or line.lstrip().startswith("#") or "|" in line[: start.start()].replace("||", ""):
        return None
    grep, at, previous = Grep(is_git=bool(start[1])), start.end(), ""
    while found := _WORD.match(line, at):
        word, at = shlex.split(found[1])[0], found.end()
        if previous == "-e":
            grep.patterns.append(word)
        elif word == "-e":
            grep.pattern_start, grep.has_e_option = grep.pattern_start or found.start(1), True
        elif word.startswith("--include="):
            grep.includes.append(word.removeprefix("--include="))
        elif _SIMPLE_FLAGS.fullmatch(word) or word.startswith(("--exclude=", "--exclude-dir=")):
            grep.flags += "r" if word == "--recursive" else "" if word.startswith("--") else word
        elif word.startswith("-") and (word != "--" or not grep.patterns):
            return None
        elif not grep.patterns:
            grep.patterns, grep.pattern_start = [word], found.start(1)
        elif word != "--":
            grep.places, grep.places_end = [*grep.places, word], at
        previous = word
    return grep if grep.patterns else None
