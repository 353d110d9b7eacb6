"""Scores pages against a shell line, by what it runs and not by what it mentions."""

from __future__ import annotations

import posixpath

from superlearn.live.cache import Cache
from superlearn.live.recall.by_words import for_terms
from superlearn.live.recall.index import CERTAIN, Index, Scores
from superlearn.live.recall.invocation import Invocation
from superlearn.live.recall.terms import terms
from superlearn.live.shell import Command, commands

NAMED = 1.5  # the page warns of this very command, or its trigger names it
_MOST_COMMANDS = 12
_SUPPORT = 0.3
_BY_WORDS_ALONE = 0.75
_READERS = frozenset(
    "ls ll cat head tail less more wc grep egrep rg ag fd find tree pwd cd echo printf which type file stat du df ps "
    "sort uniq cut tr diff awk sed jq date whoami env printenv sleep true test [ mkdir touch cp mv open".split()
)
_READING_VERBS = frozenset(
    "status log diff show blame grep ls list ls-files ps view get describe info rev-parse shortlog reflog help version "
    "tree why outdated search images inspect history whoami --version --help --list --show-current".split()
)


def for_command(cache: Cache, line: str, directory: str) -> Scores:
    scores = Scores()
    for command in commands(line)[:_MOST_COMMANDS]:
        if command.program:
            here = posixpath.join(directory, command.directory)
            places = [here, *(posixpath.join(here, word.rpartition("=")[2]) for word in command.arguments[:12])]
            scores.take(_for_one(Index(cache, places), command))
    return scores


def _for_one(index: Index, command: Command) -> Scores:
    chain = [Invocation(command.program, command.arguments)]
    while len(chain) < 4 and (inner := chain[-1].launched()):
        chain.append(inner)
    last = chain[-1]
    only_reads = last.program in _READERS or not _READING_VERBS.isdisjoint(last.operands[:2] + last.flags)
    stack = next(filter(None, (index.get(f"stack {each.program}", "") for each in reversed(chain))), "")
    scores = Scores()
    for invocation in [*(Invocation(wrapper, []) for wrapper in command.wrappers[:4]), *chain]:
        for name in invocation.keys():  # noqa: SIM118
            for card, points, needed, reason in index.postings(f"run {name}"):
                is_guess = points < NAMED
                if is_guess and (only_reads or index.is_for_another_stack(card, stack)):
                    continue
                if all(map(invocation.has, needed)):
                    scores.raise_to(card, points, reason)
    if not only_reads and (not scores.points or min(scores.points.values()) < CERTAIN):
        said = [*command.wrappers[:4], command.path, *last.operands[:6], *last.flags[:8], *command.assignments]
        scores.support(for_terms(index, terms(" ".join(said)[:400]), signs=False), _SUPPORT)
        _add_by_words(index, scores, last, stack)
    return scores


def _add_by_words(index: Index, scores: Scores, invocation: Invocation, stack: str) -> None:
    """For programs that no table knows: `pulumi preview` fits a page on "Previewing Pulumi changes"."""
    verbs = [word for word in invocation.operands[:2] if "/" not in word and "." not in word]
    found = for_terms(index, terms(" ".join([invocation.program, *verbs])[:200]), signs=False)
    for card, points in found.best_first()[:8]:
        if not index.is_for_another_stack(card, stack):
            scores.raise_to(card, min(points * _BY_WORDS_ALONE, NAMED), ", ".join(found.reasons[card]))
