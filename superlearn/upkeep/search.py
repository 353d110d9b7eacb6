"""Finds pages by their words, in any script, and by tag, file, type and date."""

import datetime
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from superlearn.live.base.globs import matches
from superlearn.pages.confidence import weight
from superlearn.pages.page import Page
from superlearn.wording.terms import LONGEST_TEXT, terms

_QUESTION = terms("what which how about learned learn know")


@dataclass(frozen=True)
class Query:
    """A page must fit every part that is given."""

    words: str = ""
    tags: tuple[str, ...] = ()
    file: str = ""  # from the worktree's top
    type: str = ""
    since: datetime.date | None = None
    with_deprecated: bool = False


def search(pages: Iterable[Page], query: Query, today: datetime.date, *, any_word: bool = False) -> list[Page]:
    """Best first; with no words, newest first. Where no page has every word, those with at least half are found."""
    fitting = [page for page in pages if _fits(page, query)]
    words = _words(query.words)
    if not words:
        return sorted(fitting, key=lambda page: (-page.last_seen.toordinal(), -page.confidence))
    scored = [(_scores(page, words), page) for page in fitting]
    most = max((len(scores) for scores, _ in scored), default=0)
    needed = 1 if any_word else max(most, len(words) / 2)
    found = [(sum(scores), page) for scores, page in scored if len(scores) >= needed]
    found.sort(key=lambda pair: (-pair[0], -weight(pair[1], today), -pair[1].last_seen.toordinal()))
    return [page for _, page in found]


def concerns(page: Page, file: str) -> bool:
    """Whether one of the page's globs takes in `file`, or the page names it."""
    globs = [*page.files, *page.avoid.files, *page.avoid.read]
    folders = [folder.rstrip("/") + "/" for folder in page.only.dir]
    named = any(_folded(file) in _folded(text) for text in (*globs, page.action, page.trigger))
    return named or any(matches(glob, file) for glob in globs) or file.startswith(tuple(folders))


def _fits(page: Page, query: Query) -> bool:
    return (
        (query.with_deprecated or page.status != "deprecated")
        and set(map(_folded, query.tags)) <= set(map(_folded, page.tags))
        and _folded(query.type) in ("", _folded(page.type))
        and (not query.since or page.last_seen >= query.since)
        and (not query.file or concerns(page, query.file))
    )


def _folded(text: str) -> str:
    """Without case, and without the accents of Latin letters."""
    if text.isascii():
        return text.lower()
    bare = (letter for letter in unicodedata.normalize("NFKD", text) if not "\u0300" <= letter <= "\u036f")
    return "".join(bare).casefold()


def _words(text: str) -> dict[str, frozenset[str]]:
    """Each word with its terms. Words such as `the` count only in a query that has no others."""
    words = {_folded(word.strip("?,\"'`") or word): terms(word) for word in text[:LONGEST_TEXT].split()}
    return {word: own for word, own in words.items() if own - _QUESTION} or words


def _scores(page: Page, words: dict[str, frozenset[str]]) -> list[int]:
    """One for each word that the page has. A whole word beats a part, and the rule beats what is beside it."""
    rule = " ".join([page.topic, *page.tags, page.action])
    beside = " ".join([page.trigger, page.why, page.type, *page.cues, *page.files, *page.commands, *page.errors])
    places = [(terms(rule), _folded(rule), 2), (terms(beside), _folded(beside), 1)]
    scores = (
        max(worth * (3 if own and own <= known else word in text) for known, text, worth in places)
        for word, own in words.items()
    )
    return [score for score in scores if score]
