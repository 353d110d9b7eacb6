"""Brings all that is derived from pages up to date: a cache for each worktree, and the index."""

import contextlib
import dataclasses
import os
import time
from collections.abc import Mapping
from pathlib import Path

import orjson

from superlearn import __version__
from superlearn.compiler import index
from superlearn.compiler.cache_writer import Entries, patched_cache, whole_cache
from superlearn.compiler.cards import card_fields, injectable
from superlearn.compiler.filing import file_guard
from superlearn.compiler.guards import Guards
from superlearn.compiler.index import Summary
from superlearn.compiler.recall import file_recall
from superlearn.compiler.team import announce_new_team_pages
from superlearn.live.base import files, notices
from superlearn.live.base.cache import HEADER_LIMIT, Cache, fingerprint
from superlearn.live.base.store import Store, find_store
from superlearn.live.base.terms import terms
from superlearn.live.base.text import digest
from superlearn.pages import followed
from superlearn.pages.confidence import RECALLED
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import write_file
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.repository import Repository
from superlearn.pages.shelves import Shelves, load_shelves, parsed_name
from superlearn.pages.state import State
from superlearn.pages.verdicts import branches_of

# More than a context gets, since a hook leaves out those for other branches and clients.
_INDEX_CANDIDATES, _CORRECTION_CANDIDATES = 60, 12
_MOST_PATCHED = 200
_FOREIGN_SECONDS = 14 * 86_400
_BROKEN_NOTICE = f"pages{notices.PROBLEM}"
# What else a page's entries depend on: what was decided about it, compiled for it, and done with it.
_STATE_BY_TOPIC = """
    SELECT topic, max(rowid) FROM verdicts GROUP BY topic
    UNION ALL SELECT topic, max(rowid) FROM compiled GROUP BY topic
    UNION ALL SELECT topic, 'off' FROM guards_turned_off
    UNION ALL SELECT DISTINCT topic, 'again' FROM outcomes WHERE kind = 'corrected_again'"""


class Build:
    """Derives the cache's entries for pages, one at a time."""

    def __init__(self, project: Project, state: State) -> None:
        self.entries = Entries()
        self._project, self._state = project, state
        self._guards, self._repository = Guards(project, state), Repository(project)
        self._own_name = frozenset(terms(project.root.name))
        self._loaded_by: dict[str, list[str]] = {"": []}
        self._seen = followed.seen_in(state, project.worktree)

    def add(self, page: Page) -> Summary:
        if not is_deliverable(page, self._repository) or (page.follows and not self._rests_on(page)):
            return index.summary_of(page, is_live=False, comes_back=False)
        guard = self._guards.of(page)
        guard.page = guard.page.with_(topic=injectable(page.topic))
        self.entries.values[f"card:{guard.page.topic}"] = self.card(page)
        file_guard(self.entries, guard, holds=_holds_turns(self._project))
        comes_back = file_recall(self.entries, guard, self._own_name) or guard.mode != "off"
        return index.summary_of(page, is_live=True, comes_back=comes_back)

    def card(self, page: Page) -> dict[str, object]:
        if page.promoted_to not in self._loaded_by:
            from superlearn.clients.known import loaded_by  # most builds need no adapter

            self._loaded_by[page.promoted_to] = loaded_by(self._project, page.promoted_to)
        branches = branches_of(self._state, page.topic)
        fields = card_fields(page, self._project.today(), branches) | {"loaded_by": self._loaded_by[page.promoted_to]}
        return fields | ({"follows": self._rests_on(page)} if page.follows else {})

    def _rests_on(self, page: Page) -> dict[str, str]:
        """The stamps of the files that state a followed rule in this worktree; none if they don't."""
        key = next((key for key in page.follows if key in self._seen.parts), "")
        return self._seen.watched(self._project.worktree, key) if key else {}


def rebuild(project: Project, state: State, *, force: bool = False) -> None:
    """Call with the page lock held. The current worktree goes first, because a session may be waiting for it."""
    stores = stores_with_caches(project)
    _drop_unused(project, stores)
    facts: dict[str, str] = {}
    for topic, fact in state.rows(_STATE_BY_TOPIC):
        facts[topic] = f"{facts.get(topic, '')} {fact}"
    for store in stores:
        _update(project if store is project.store else dataclasses.replace(project, store=store), state, facts, force)


def is_deliverable(page: Page, repository: Repository) -> bool:
    return page.status == "active" and page.confidence >= RECALLED and not repository.files_gone(page)


def _update(project: Project, state: State, facts: dict[str, str], force: bool) -> None:
    """Only the pages that changed are compiled. Each day's first build is whole, since time moves them all."""
    store, header = project.store, Cache(project.store).header
    is_main, shelf = store.worktree == store.root, project.shelf("project")
    basis = {"day": project.today().isoformat(), "version": __version__, "holds": _holds_turns(project)}
    basis["followed"] = digest(followed.seen_in(state, project.worktree).model_dump_json())
    wanted = {**basis, "fingerprint": fingerprint(store), "facts": digest(*facts.values())}
    force = force or (is_main and shelf.is_dir() and not (shelf / index.FILE).exists())
    if not force and all(header.get(key) == value for key, value in (wanted | _watched(project, state)).items()):
        return
    shelves = load_shelves(project, remember=True)
    build = Build(project, state)
    _report_broken(project, shelves)
    announce_new_team_pages(project, state, shelves)
    signatures = {topic: stamps + facts.get(topic, "") for topic, stamps in shelves.stamps().items()}
    known = {} if force or any(header.get(key) != value for key, value in basis.items()) else _summaries(store, header)
    changed = {
        topic for topic, signature in signatures.items() if topic not in known or known[topic].signature != signature
    }
    changed |= known.keys() - signatures.keys()
    known = known if len(changed) <= _MOST_PATCHED else {}
    summaries = [
        known[topic]
        if topic in known and topic not in changed
        else build.add(shelves[topic])._replace(signature=signature)
        for topic, signature in signatures.items()
    ]
    if is_main:
        index.write_index(project, summaries)
    _add_lists(build, summaries, shelves)
    described = {
        **wanted,
        **_watched(project, state),
        "build": os.urandom(6).hex(),
        "token": project.token(),
        "worktree": store.worktree,
        "seen_as": [store.holder, store.home],
        "cards": sum(page.is_live for page in summaries),
        "to_review": sum(page.waits for page in summaries),
    }
    project.make("local")
    if known:
        data = patched_cache(Path(store.cache).read_bytes(), described, set(map(injectable, changed)), build.entries)
    else:
        data = whole_cache(described, build.entries)
    write_file(Path(store.cache), data, mode=0o600, sync=False)
    write_file(
        _summaries_file(store), orjson.dumps([described["build"], list(map(tuple, summaries))]), mode=0o600, sync=False
    )


def _add_lists(build: Build, summaries: list[Summary], pages: Mapping[str, Page]) -> None:
    for name, topics in (
        ("index", index.standing_rules(summaries)[:_INDEX_CANDIDATES]),
        ("corrections", index.corrections(summaries)[:_CORRECTION_CANDIDATES]),
    ):
        cards = [(build.card(pages[topic]), pages[topic]) for topic in topics]
        build.entries.values[name] = [
            card | ({"trigger": ""} if _action_says_all(page) else {}) for card, page in cards
        ]


def _action_says_all(page: Page) -> bool:
    """The Trigger of a rule in the user's own words was derived, and would only spend the budget."""
    return bool(page.evidence) and page.evidence[0].kind in ("rule", "correction", "confirmation", "signal")


def _watched(project: Project, state: State) -> dict[str, object]:
    """What the prompt hook glances at to see that the cache is out of date."""
    settings = (str(folder / "config.toml") for folder in (project.home, project.folder))
    stamps = {path: files.stamp(path) for path in (*project.store.shelves.values(), *settings)}
    return {"watched": stamps | followed.watched(state, project.worktree)}


def _holds_turns(project: Project) -> bool:
    with contextlib.suppress(SuperlearnError):  # a broken config file is for `doctor` to name
        return project.config.hold_turns
    return True


def _summaries_file(store: Store) -> Path:
    return Path(store.cache.replace(f"{os.sep}cache-", f"{os.sep}built-"))


def _summaries(store: Store, header: dict[str, object]) -> dict[str, Summary]:
    """Of the pages as this very cache holds them."""
    with contextlib.suppress(ValueError, TypeError):
        build, rows = orjson.loads(files.read(str(_summaries_file(store)), 1 << 28))
        if build == header["build"]:
            return {row[0]: Summary(*row) for row in rows}
    return {}


def stores_with_caches(project: Project) -> list[Store]:
    """The cache of a worktree that is gone is deleted on the way. A container's stays for as long as it is in use."""
    own = project.store
    stores = {own.cache: own}
    if own.worktree != own.root:
        main = Store(own.root, "", os.path.join(own.root, ".git"), own.holder, own.home)
        stores.setdefault(own.cache_of(own.root), main)
    for path in (project.folder / "local").glob("cache-*"):
        store, is_foreign = None, False
        with contextlib.suppress(orjson.JSONDecodeError, KeyError, TypeError, ValueError):
            header = orjson.loads(files.read(str(path), HEADER_LIMIT).partition(b"\n")[0])
            store, is_foreign = find_store(header["worktree"]), header["seen_as"] != [own.holder, own.home]
        if store and store.cache == str(path):
            stores.setdefault(store.cache, store)
        elif str(path) not in stores and not (is_foreign and time.time() - path.lstat().st_mtime < _FOREIGN_SECONDS):
            path.unlink()
    return list(stores.values())


def _drop_unused(project: Project, stores: list[Store]) -> None:
    """Those of a worktree that is gone, or from before a move, would pile up, and `forget` would miss them."""
    in_use = {parsed_name(folder) for store in stores for folder in store.shelves.values()}
    in_use |= {_summaries_file(store).name for store in stores}
    for pattern in ("parsed-*", "built-*"):
        for path in (project.folder / "local").glob(pattern):
            if path.name not in in_use:
                path.unlink()


def _report_broken(project: Project, shelves: Shelves) -> None:
    problems = [*(f"a page is left out: {each}" for each in shelves.broken.values()), *shelves.flaws()]
    if not problems:
        notices.clear(project.store, _BROKEN_NOTICE)
        return
    more = f" ({len(problems) - 1} more: `superlearn doctor`)" if problems[1:] else ""
    notices.post(project.store, _BROKEN_NOTICE, problems[0] + more)
