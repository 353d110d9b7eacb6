"""Scores pages against a shell line, by what it runs and not by what it mentions."""

from __future__ import annotations

import posixpath

from superlearn.live.base.cache import Cache
from superlearn.live.base.terms import terms
from superlearn.live.recall.by_words import for_terms
from superlearn.live.recall.index import CERTAIN, NAMED, Index, Scores
from superlearn.live.recall.invocation import Invocation
from superlearn.live.shell.lines import Command, commands

_MOST_COMMANDS = 12
_SUPPORT = 0.3
_BY_WORDS_ALONE = 0.85
_BY_WORDS_AT_MOST = 1.25


def for_command(cache: Cache, line: str, directory: str) -> Scores:
    scores = Scores()
    for command in [each for each in commands(line) if each.program][:_MOST_COMMANDS]:
        here = posixpath.join(directory, command.directory)
        places = [here, *(posixpath.join(here, word.rpartition("=")[2]) for word in command.arguments[:12])]
        scores.take(_for_one(Index(cache, places), command))
    return scores


def _for_one(index: Index, command: Command) -> Scores:
    chain = [Invocation(command.program, command.arguments)]
    while len(chain) < 4 and (inner := chain[-1].launched()):
        chain.append(inner)
    last, scores = chain[-1], Scores()
    only_reads = last.only_reads()
    stack = next(filter(None, (index.get(f"stack {each.program}", "") for each in reversed(chain))), "")
    for invocation in [*(Invocation(wrapper, []) for wrapper in command.wrappers[:4]), *chain]:
        for name in invocation.names():
            for card, points, needed, covers_reading, reason in index.postings(f"run {name}"):
                fits = (covers_reading or not only_reads) and all(map(invocation.has, needed))
                if fits and (points >= NAMED or not index.is_for_another_stack(card, stack)):
                    scores.raise_to(card, points, reason)
    if scores.points and (len(scores.points) > 1 or max(scores.points.values()) < CERTAIN):
        said = [*command.wrappers[:4], command.path, *last.operands[:6], *last.flags[:8], *command.assignments]
        scores.support(for_terms(index, terms(" ".join(said)[:400]), signs=False), _SUPPORT)
    if not only_reads and max(scores.points.values(), default=0) < CERTAIN:
        _add_by_words(index, scores, last, stack)
    return scores


def _add_by_words(index: Index, scores: Scores, invocation: Invocation, stack: str) -> None:
    """For programs that no table knows: `pulumi preview` fits a page on "Previewing Pulumi changes"."""
    said = terms(" ".join([invocation.program, *invocation.subcommands()])[:200])
    found = for_terms(index, said, signs=False)
    for card, points in found.best_first()[:8]:
        reasons = found.reasons[card]
        is_whole = len(reasons) > 1 or not invocation.subcommands()
        if is_whole and not index.is_for_another_stack(card, stack):
            scores.raise_to(card, min(points * _BY_WORDS_ALONE, _BY_WORDS_AT_MOST), *reasons)
