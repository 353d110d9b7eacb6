"""The commands before which a page applies: those it lists, those it mentions, and those its trigger describes."""

import re
from collections.abc import Iterator

from superlearn.compiler.recall.commonness import RARE, rarity
from superlearn.compiler.recall.mentions import Mention, has_many_purposes, is_program
from superlearn.compiler.recall.patterns import parse, purposes, without_examples
from superlearn.compiler.recall.postings import Postings
from superlearn.compiler.recall.situation import MOST_OF_IT, Situation
from superlearn.compiler.recall.subjects import Subject, thesaurus
from superlearn.live.base.terms import stem, terms
from superlearn.live.base.text import one_line
from superlearn.live.recall.index import CERTAIN, NAMED
from superlearn.pages.page import Page

_ADVISED = 1.0  # the page says to run it, so the agent may be doing just that
_IN_PASSING = 0.6
_DESCRIBED, _FOR_WHOLE_TRIGGER = 0.8, 0.65
_FORBIDDEN = re.compile(r"(?i)\b(?:never|not|don't) (\S+(?: \S+){0,2})")

Lead = tuple[str, float, str]  # a pattern, its points, and the subject that gave it


def post_commands(postings: Postings, card: int, page: Page, situation: Situation) -> None:
    leads = [(text, CERTAIN, "") for text in [*page.commands, *page.avoid.commands]]
    leads += [*_mentioned(situation), *_described(page, situation)]
    posted = set()
    for text, points, subject in sorted(leads, key=lambda lead: -lead[1]):
        if (pattern := parse(text[:200])) and pattern not in posted:
            posted.add(pattern)
            covers_reading = points >= CERTAIN or (pattern.only_reads and points > _ADVISED)
            reason = f"is about {subject}" if subject else f"runs {one_line(text, 60)}"
            postings.add(f"run {pattern.name}", card, points, pattern.needed, covers_reading, reason)


def _described(page: Page, situation: Situation) -> Iterator[Lead]:
    for subject, share in situation.activities:
        yield from _doing(subject, _DESCRIBED + _FOR_WHOLE_TRIGGER * share)
    for word in page.trigger[:200].lower().split() if situation.is_about_running else ():
        is_name = is_program(word) or rarity(stem(word)) == RARE
        if is_name and (share := situation.share_of([stem(word)])) >= MOST_OF_IT:
            yield word, _DESCRIBED + _FOR_WHOLE_TRIGGER * share, ""
    for clause in _FORBIDDEN.findall(page.action[:600]):
        for meaning in thesaurus().meanings_in(terms(clause)):
            subject = thesaurus().subjects[meaning.subject]
            if meaning.strength >= 1 and " " in meaning.phrase and not subject.needs:
                yield from _doing(subject, _DESCRIBED + _FOR_WHOLE_TRIGGER)


def _mentioned(situation: Situation) -> Iterator[Lead]:
    for mention in situation.in_trigger:
        if mention.is_command:
            text = without_examples(mention.words, flags=True)
            yield text, _IN_PASSING if _is_vague(text) else NAMED, ""
    commands = [mention for mention in situation.in_action if mention.is_command]
    advised = {_program(mention) for mention in commands if not mention.is_negated}
    for mention in commands:
        text = without_examples(mention.words, flags=mention.is_negated)
        if mention.is_negated:
            is_unclear = " " not in text and _program(mention) in {*advised, "git"}  # neither is ruled out as a whole
            yield text, _IN_PASSING if is_unclear else NAMED, ""
            continue
        yield text, _IN_PASSING if _is_vague(text) else _ADVISED, ""
        for subject in purposes(text.split()):  # the page says how the job is done, so any other way is news
            yield from _doing(subject, _ADVISED)


def _doing(subject: Subject, points: float) -> list[Lead]:
    return [(text, points, subject.name) for text in subject.commands]


def _is_vague(text: str) -> bool:
    pattern = parse(text)
    return not pattern or (not pattern.needed and has_many_purposes(pattern.name))


def _program(mention: Mention) -> str:
    pattern = parse(mention.words[0])
    return pattern.name if pattern else ""
