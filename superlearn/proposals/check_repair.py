"""Widens the `grep` of an existing preflight check that misses what reviews go on finding."""

import re
import shlex
from dataclasses import dataclass, field
from shlex import join, quote

from superlearn.live.base.globs import matches
from superlearn.proposals.checks import SCRIPTS, find_literal, reported_code
from superlearn.proposals.cluster_draft import commonest, for_cluster
from superlearn.proposals.edit import Edit
from superlearn.proposals.findings.clusters import Cluster
from superlearn.proposals.findings.project_file import ProjectFile
from superlearn.proposals.proposal import Proposal
from superlearn.proposals.scope import globs_for, is_in_project
from superlearn.proposals.site import Site

_WORD = re.compile(r""" +((?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s'"\\;&|<>()`#])+)(?![<>])(?=[\s;&|)]|$)""")
_SIMPLE_FLAGS = re.compile(r"-[rRnHhIiEFlqsow]+|--(?:recursive|line-number|no-index|exclude-standard|untracked|quiet)")
_NOT_LITERAL = re.compile(r"\[[^\]]*\]|\\[A-Za-z<>(){}]|\\?.[*?]|\{[\d,]*\}|\\(.)|[.^$+()]")
_REACH = 4  # lines from a check's name to its search
_SEARCH = re.compile(r"\b(?:[ef]?grep|rg|awk|find|ruff|bandit|semgrep)\b")
_END_OF_CHECK = re.compile(r"\s*(?:$|fi\b|done\b|esac\b|})")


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


@dataclass(frozen=True)
class ScriptLine:
    file: ProjectFile
    line: int  # the first that names it, from 0


def existing_check(site: Site, cluster: Cluster) -> ScriptLine | None:
    names = filter(None, (cluster.category, commonest(row.check_id for row in cluster.findings)[:120]))
    naming = re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, names))})(?![\w-])", re.IGNORECASE)
    for script in site.names(f"{SCRIPTS}/preflight*.sh"):
        for number, line in enumerate(site.source(script)):
            if naming.search(line):
                return ScriptLine(site.file(script), number)
    return None


def repaired_check(site: Site, cluster: Cluster, check: ScriptLine) -> Proposal | None:
    lines = check.file.text.split("\n")
    number = _search_line(lines, check.line)
    if number is None or not (grep := parse_grep(lines[number])):
        return None
    files, line, causes = list(filter(is_in_project, cluster.files)), lines[number], []
    places = _places(grep, [file for file in files if not grep.reaches(file)])
    kinds = {glob.rpartition("/")[2] for glob in globs_for([file for file in files if not grep.admits(file)])}
    missed = [(row, code) for row, code in reported_code(site, cluster.findings) if not grep.may_match(code)]
    literal = find_literal(site, missed, globs_for(files))
    # The line is changed from right to left, so that the positions hold.
    if places:
        line = f"{line[: grep.places_end]} {join(places)}{line[grep.places_end :]}"
    added = "".join(f"--include={quote(kind)} " for kind in sorted(kinds))
    if places or kinds:
        unseen = sum(not (grep.reaches(file) and grep.admits(file)) for file in files)
        causes.append(f"It never searches {unseen} of these files.")
    if literal:
        added += f"-e {quote(grep.escaped(literal.text))} " + "-e " * (not grep.has_e_option)
        causes.append(f"Its pattern misses {len(missed)} of them. {literal.proof()}")
    if not causes:
        return None
    line = line[: grep.pattern_start] + added + line[grep.pattern_start :]
    edit = Edit(check.file, "\n".join([*lines[:number], line, *lines[number + 1 :]]))
    reason = f"{check.file.name} has a check for this. {' '.join(causes)}"
    return for_cluster(cluster, "check-fix", edit, reason=reason, effect="The check also fails on the cases it missed.")


def _search_line(lines: list[str], start: int) -> int | None:
    """The search of the check that is named at `start`, and never that of the next check."""
    in_body = False
    for number, line in enumerate(lines[start : start + _REACH], start):
        is_comment = line.lstrip().startswith("#")
        if _END_OF_CHECK.match(line) or (is_comment and in_body):
            break
        if not is_comment and _SEARCH.search(line):
            return number
        in_body = not is_comment
    return None


def _places(grep: Grep, unreached: list[str]) -> list[str]:
    globs = globs_for(unreached)
    if grep.is_git:
        return [f":(glob){glob}" for glob in globs]
    return sorted({glob.partition("**/")[0] for glob in globs} - {""}) if "r" in grep.flags.lower() else []
