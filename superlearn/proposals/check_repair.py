"""Widens an existing preflight check that misses what reviews go on finding. No check is ever run."""

import re
from dataclasses import dataclass
from shlex import join, quote

from superlearn.proposals.checks import SCRIPTS
from superlearn.proposals.cluster_draft import commonest, for_cluster
from superlearn.proposals.edit import Edit
from superlearn.proposals.findings.clusters import Cluster
from superlearn.proposals.findings.project_file import ProjectFile
from superlearn.proposals.grep_line import Grep, parse_grep
from superlearn.proposals.literals import find_literal, reported_code
from superlearn.proposals.proposal import Proposal
from superlearn.proposals.scope import globs_for, is_in_project
from superlearn.proposals.site import Site

_REACH = 4  # lines from a check's name to its search
_SEARCH = re.compile(r"\b(?:[ef]?grep|rg|awk|find|ruff|bandit|semgrep)\b")
_END_OF_CHECK = re.compile(r"\s*(?:$|fi\b|done\b|esac\b|})")


@dataclass(frozen=True)
class Check:
    file: ProjectFile
    line: int  # the first that names it, from 0


def existing_check(site: Site, cluster: Cluster) -> Check | None:
    names = filter(None, (cluster.category, commonest(row.check_id for row in cluster.findings)[:120]))
    naming = re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, names))})(?![\w-])", re.IGNORECASE)
    for script in site.names(f"{SCRIPTS}/preflight*.sh"):
        for number, line in enumerate(site.source(script)):
            if naming.search(line):
                return Check(site.file(script), number)
    return None


def repaired_check(site: Site, cluster: Cluster, check: Check) -> Proposal | None:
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
