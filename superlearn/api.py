"""The Python interface. Each function works on the project around `project`, by default the current directory."""

import datetime
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from superlearn.live.base.globs import matches
from superlearn.live.base.redact import redact
from superlearn.live.base.text import digest, one_line
from superlearn.memory.gate import TEXT_LIMIT
from superlearn.pages.candidate import Candidate
from superlearn.pages.confidence import RECALLED, earned, weight
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.evidence import Evidence, Kind
from superlearn.pages.lookup import page_json
from superlearn.pages.project import Project, find_project
from superlearn.pages.repository import Repository
from superlearn.pages.shelves import load_pages
from superlearn.summarizer.gathering import gathered
from superlearn.upkeep import keeper
from superlearn.upkeep.acceptance import reinforce
from superlearn.upkeep.search import Query, concerns, search
from superlearn.upkeep.typed_prompts import session_id
from superlearn.wording.naming import slug

__all__ = ["SuperlearnError", "get_context_learnings", "log_learning", "reinforce_learning", "search_learnings"]

Folder = str | os.PathLike[str]

_MOST_IN_CONTEXT = 3
_KINDS: dict[str, Kind] = {"user-stated": "rule", "observed": "observed", "inferred": "signal"}


def get_context_learnings(query: str = "", *, files: Iterable[str] = (), project: Folder = ".") -> str | None:
    """At most three lines of `[learnings] key: insight`, or None when nothing applies.

    With `query` or `files`, only pages about those. Confidence, recency and reinforcement rank the rest.
    """
    found = _open(project)
    if found.config.mode == "off":
        return None
    branch, today = found.store.branch(), found.today()
    pages = [page for page in load_pages(found).values() if page.status == "active" and page.confidence >= RECALLED]
    pages = [page for page in pages if any(matches(name, branch) for name in page.only.branch) or not page.only.branch]
    pages.sort(key=lambda page: -weight(page, today))
    paths = [found.store.relative(file) for file in _listed(files)]
    if query.strip() or paths:
        by_words = search(pages, Query(query), today, any_word=True) if query.strip() else []
        pages = [*(page for page in pages if any(concerns(page, path) for path in paths)), *by_words]
    repository, lines = Repository(found), dict[str, str]()
    for page in pages:
        if len(lines) < _MOST_IN_CONTEXT and not keeper.has_lost_its_files(repository, found, page):
            scope = f" (only in {', '.join(page.only.dir)})" if page.only.dir else ""
            lines[page.topic] = one_line(f"[learnings] {page.topic}: {page.action}{scope}")
    return "\n".join(lines.values()) or None


def log_learning(
    entry_type: str,
    key: str,
    insight: str,
    confidence: float | None = None,
    source: str = "observed",
    files: Iterable[str] | None = None,
    tags: Iterable[str] | None = None,
    *,
    skill: str = "",
    branch: str = "",
    project: Folder = ".",
) -> dict[str, Any] | None:
    """Put a lesson through the gate. Returns its page, or None when it gets none or recording is off.

    `source` sets the confidence: user-stated 0.9, observed 0.5, inferred 0.3. `confidence`, from 1 to 10, can lower
    that and never raises it. A value out of range raises ValueError.
    """
    source = source.strip().lower().replace("_", "-")
    if source not in _KINDS:
        raise ValueError(f"source must be user-stated, observed or inferred, not {source!r}")
    if confidence is not None and not 1 <= confidence <= 10:
        raise ValueError(f"confidence must be from 1 to 10, not {confidence!r}")
    if not insight.strip() or len(insight) > TEXT_LIMIT or not (topic := slug(redact(key))):
        raise ValueError(
            f"a learning needs a key with a letter in it, and an insight of 1 to {TEXT_LIMIT:,} characters"
        )
    found = _open(project, to_write=True)
    if found.config.mode != "on":
        return None
    worth = earned(source, None if confidence is None else confidence / 10)
    ref = digest(keeper.AUTHOR, session_id() or str(found.today()), topic, insight, source)
    lowered = worth if worth < earned(source) else None
    candidate = Candidate(
        action=insight,
        type=one_line(entry_type, 40).lower(),
        source=source,
        files=[found.store.relative(file) for file in _listed(files)],
        tags=_listed(tags),
        topic=topic,
        evidence=Evidence(date=found.today(), kind=_KINDS[source], ref=ref, quote=insight, worth=lowered),
        ts=found.timestamp(),
        session=session_id(),
        branch=branch or found.store.branch(),
    )
    page = keeper.log(found, candidate, {"skill": one_line(redact(skill), 100)} if skill else {})
    return page_json(page) if page else None


def reinforce_learning(key: str, *, project: Folder = ".") -> bool:
    """Note that a lesson helped: it ranks higher, and three times spare it from pruning. False if there is none."""
    found = _open(project)
    pages = load_pages(found)
    page = keeper.page_for_key(pages, key) or keeper.page_for_key(pages, slug(key))
    if not page or found.config.mode != "on":
        return False
    reinforce(found, page.topic, keeper.AUTHOR)
    return True


def search_learnings(
    query: str = "",
    *,
    tags: Iterable[str] = (),
    file: str = "",
    entry_type: str = "",
    since: datetime.date | None = None,
    limit: int | None = None,
    project: Folder = ".",
) -> list[dict[str, Any]]:
    """The pages that fit every argument, as `superlearn search --json` gives them. With no `query`, newest first."""
    found = _open(project)
    day = since and datetime.date(since.year, since.month, since.day)
    wanted = Query(query, tuple(_listed(tags)), file and found.store.relative(file), entry_type, day)
    return [page_json(page) for page in search(load_pages(found).values(), wanted, found.today())[:limit]]


def _open(folder: Folder, *, to_write: bool = False) -> Project:
    return gathered(find_project(Path(folder), or_personal=not to_write))


def _listed(values: Iterable[str] | None) -> list[str]:
    return [values] if isinstance(values, str) else list(map(str, values or ()))
