"""Recalls pages by the commands and files that they bear on, with the guard's own matcher."""

from __future__ import annotations

from superlearn.live.base.event import READ
from superlearn.live.base.globs import matches
from superlearn.live.base.terms import terms
from superlearn.live.guard.checks import Pattern
from superlearn.live.guard.steps import Step
from superlearn.live.recall.by_words import by_bm25
from superlearn.live.recall.ranking import CERTAIN, ENOUGH, NAMED, Match, Situation

_MOST_STEPS = 24
_SUPPORT = 0.5


def for_steps(situation: Situation, steps: list[Step], seen: set[str]) -> list[Match]:
    scores: dict[str, tuple[float, str]] = {}
    for step in steps[:_MOST_STEPS]:
        given = [word.rpartition("=")[2] for word in step.command.arguments[:12]] if step.command else []
        situation.move_to([step.folder, step.path, *(f"{step.folder}/{word}".lstrip("/") for word in given)])
        for name in dict.fromkeys(step.keys()):
            for topic, points, kind, pattern, reason in situation.postings(name):
                if points > scores.get(topic, (0,))[0] and _fits(step, points, kind, pattern):
                    scores[topic] = points, reason
        for topic, (points, reason) in by_bm25(situation, _words_of(step), step.path or step.arguments).items():
            if topic in scores:
                scores[topic] = scores[topic][0] + _SUPPORT * min(points, 1), scores[topic][1]
            elif points >= ENOUGH and situation.cache.get(f"unlisted:{topic}"):
                scores[topic] = ENOUGH, reason
    return situation.best(scores, seen)


def _words_of(step: Step) -> list[str]:
    """They part pages that fit alike, and find one for a program or a file that no pattern names."""
    if step.command and not step.changes_file:
        started = step.command.invocation
        verbs = [word for word in started.verbs[:2] if "/" not in word and " " not in word]
        return [] if started.only_looks else terms(" ".join([started.program, *verbs])[:200])
    is_prose = step.path.endswith((".md", ".mdx", ".rst", ".txt"))  # its name says what it describes, not what is done
    return terms(step.path[-200:]) if step.changes_file and not is_prose else []


def _fits(step: Step, points: float, kind: str, pattern: str) -> bool:
    """Looking around brings back only a page that names what is looked at."""
    if kind == "run":
        if not Pattern(run=[pattern]).match(step):
            return False
        from superlearn.live.guard.commands import parts_of

        is_about_looking = points >= CERTAIN or (points >= NAMED and parts_of(pattern)[-1].wanted.only_looks)
        return is_about_looking or not (step.command and step.command.invocation.only_looks)
    if step.kind == READ:
        return points >= CERTAIN and not step.command and bool(Pattern(read=[pattern]).match(step))
    is_a_guess = points < NAMED and step.changes_file and matches(pattern, step.path.lower())
    return is_a_guess or bool(Pattern(edit=[pattern]).match(step))
