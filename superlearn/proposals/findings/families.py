"""Slugs that look like one pattern under several names, and the merges that a person confirmed."""

import re
from difflib import SequenceMatcher

from rapidfuzz.fuzz import ratio

from superlearn.pages.project import Project
from superlearn.proposals.findings.project_file import REVIEWS, ProjectFile

ALIASES = f"{REVIEWS}/slug-aliases.md"
MOST_SLUGS = 400
_ALIAS = re.compile(r"^[-*| ]*`?([^\s`|]{1,120})`? *(?:->|→|=>|\|) *`?([^\s`|]{1,120})`?[| ]*$", re.MULTILINE)


def are_near(first: str, second: str) -> bool:
    if first in second or second in first:
        return True
    ours, theirs = set(first.split("-")), set(second.split("-"))
    if 2 * len(ours & theirs) >= len(ours | theirs):
        return True
    # RapidFuzz's ratio is never below difflib's, and takes a hundredth of the time.
    return ratio(first, second) >= 71.99 and SequenceMatcher(None, first, second).ratio() >= 0.72


def families(slugs: list[str]) -> list[list[str]]:
    """The connected groups among the first `MOST_SLUGS`, each starting with its earliest member."""
    waiting, found = slugs[:MOST_SLUGS], []
    while waiting:
        family = [waiting.pop(0)]
        for member in family:  # grows while neighbours are found
            near = [slug for slug in waiting if are_near(member, slug)]
            family += near
            waiting = [slug for slug in waiting if slug not in near]
        found += [family] * (len(family) > 1)
    return found


def read_aliases(project: Project) -> dict[str, str]:
    """Each merged slug with its final name. Of lines that form a circle, the one that closes it is ignored."""
    aliases: dict[str, str] = {}

    def final(slug: str) -> str:
        while slug in aliases:
            slug = aliases[slug]
        return slug

    for alias, name in _ALIAS.findall(ProjectFile.read(project, ALIASES, 64_000).text.lower()):
        if alias not in aliases and final(name) != alias:
            aliases[alias] = name
    return {alias: final(alias) for alias in aliases}
