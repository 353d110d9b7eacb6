"""Widens an existing preflight check that misses what reviews go on finding. No check is ever run."""

import re
from dataclasses import dataclass
from shlex import join, quote

from superlearn.live.globs import matches
from superlearn.upkeep.findings.clusters import Cluster
from superlearn.upkeep.findings.project_file import ProjectFile
from superlearn.upkeep.proposals.checks import SCRIPTS
from superlearn.upkeep.proposals.cluster_draft import commonest, for_cluster
from superlearn.upkeep.proposals.edit import Edit
from superlearn.upkeep.proposals.grep_line import parse_grep
from superlearn.upkeep.proposals.literals import find_literal, reported_code
from superlearn.upkeep.proposals.proposal import Proposal
from superlearn.upkeep.proposals.scope import globs_for, is_in_project
from superlearn.upkeep.proposals.site import Site

_REACH = 4  # lines from a check's name to its search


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
    nearby = range(check.line, min(check.line + _REACH, len(lines)))
    number, grep = next(((at, found) for at in nearby if (found := parse_grep(lines[at]))), (0, None))
    if not grep:
        return None
    reported, causes = reported_code(site, cluster.findings), []
    missed = [(row, code) for row, code in reported if not grep.may_match(code)]
    literal = find_literal(site, missed, globs_for(cluster.files))
    unseen = [file for file in cluster.files if is_in_project(file) and not _searches(grep.places, file)]
    places = _places(globs_for(unseen), grep.is_git) if unseen and not grep.is_filtered else []
    if not literal and not places:
        return None
    line = lines[number]
    if places:
        line = f"{line[: grep.places_end]} {join(places)}{line[grep.places_end :]}"
        causes.append(f"It never searches {len(unseen)} of these files.")
    if literal:
        added = f"-e {quote(grep.escaped(literal.text))} " + "-e " * (not grep.has_e_option)
        line = line[: grep.pattern_start] + added + line[grep.pattern_start :]
        causes.append(f"Its pattern misses {len(missed)} of them. {literal.proof()}")
    edit = Edit(check.file, "\n".join([*lines[:number], line, *lines[number + 1 :]]))
    reason = f"{check.file.name} has a check for this. {' '.join(causes)}"
    return for_cluster(cluster, "check-fix", edit, reason=reason, effect="The check also fails on the cases it missed.")


def _searches(places: list[str], file: str) -> bool:
    """A place that only the shell can work out is taken to hold everything."""
    globs = [place.removeprefix(":(glob)") for place in places if not place.startswith((":(exclude)", ":!"))]
    return not globs or any(glob.strip("./") == "" or "$" in glob or matches(glob, file) for glob in globs)


def _places(globs: list[str], is_git: bool) -> list[str]:
    if is_git:
        return [f":(glob){glob}" for glob in globs]
    return sorted({glob.partition("**/")[0] for glob in globs} - {""})
