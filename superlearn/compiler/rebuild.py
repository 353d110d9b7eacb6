"""Rebuilds all that is derived from pages: a cache for each worktree, and the index."""

import contextlib
import dataclasses
from pathlib import Path

import orjson

from superlearn import __version__
from superlearn.compiler.cache_writer import cache_bytes
from superlearn.compiler.cards import card_fields, injectable
from superlearn.compiler.guards import entries as guards
from superlearn.compiler.index import FILE as INDEX_FILE
from superlearn.compiler.index import standing_rules, write_index
from superlearn.compiler.recall import entries as recall
from superlearn.compiler.team import announce_new_team_pages
from superlearn.live.base import files, notices
from superlearn.live.base.cache import Cache
from superlearn.live.base.store import Store, find_store
from superlearn.live.hooks.freshness import fingerprint
from superlearn.memory.coverage import loaded_by_client
from superlearn.pages.confidence import RECALLED, waits
from superlearn.pages.files import write_file
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.repository import Repository
from superlearn.pages.shelves import Shelves, load_shelves, parsed_name
from superlearn.pages.state import State
from superlearn.pages.verdicts import branches_by_topic
from superlearn.wording.subjects import STOCK_TRIGGERS

_INDEX_CANDIDATES = 60  # more than the budget holds, since a hook leaves out those for other branches
_BROKEN_NOTICE = f"pages{notices.PROBLEM}"


def rebuild(project: Project, state: State, *, force: bool = False) -> None:
    """Call with the page lock held. The current worktree goes first, because a session may be waiting for it."""
    stores = _stores_with_caches(project)
    _drop_unused_parses(project, stores)
    for store in stores:
        checkout, header = dataclasses.replace(project, store=store), Cache(store).header
        wanted = {"fingerprint": fingerprint(store), "day": project.today().isoformat(), "version": __version__}
        is_main = store.worktree == store.root
        index_missing = (
            is_main and project.shelf("project").is_dir() and not (project.shelf("project") / INDEX_FILE).exists()
        )
        if force or index_missing or any(header.get(key) != value for key, value in wanted.items()):
            shelves = load_shelves(checkout, remember=True)
            pages = list(shelves.pages().values())
            if store is project.store:
                _report_broken(project, shelves)
                announce_new_team_pages(project, state, shelves)
            if is_main:
                write_index(checkout, pages)
            _write_cache(checkout, state, deliverable(checkout, pages), {**wanted, "to_review": sum(map(waits, pages))})


def deliverable(project: Project, pages: list[Page]) -> list[Page]:
    """The pages that may reach the agent."""
    repository = Repository(project)
    trusted = (page for page in pages if page.status == "active" and page.confidence >= RECALLED)
    return [page for page in trusted if not repository.files_gone(page)]


def _write_cache(project: Project, state: State, pages: list[Page], header: dict[str, object]) -> None:
    branches, today = branches_by_topic(state), project.today()
    cards = {page.topic: card_fields(page, today, branches.get(page.topic, [])) for page in pages}
    carriers = {page.promoted_to for page in pages if page.promoted_to}
    loaded = {path for path in carriers if loaded_by_client(project, path)}
    standing = standing_rules([page for page in pages if page.promoted_to not in loaded])[:_INDEX_CANDIDATES]
    entries: dict[str, object] = {
        # A stock trigger would spend the budget and tell the agent nothing.
        "index": [cards[page.topic] | ({"trigger": ""} if page.trigger in STOCK_TRIGGERS else {}) for page in standing],
        **{f"card:{number}": cards[page.topic] for number, page in enumerate(pages)},
        **{f"topic:{injectable(page.topic)}": number for number, page in enumerate(pages)},
        **recall.entries(project, pages),
        **guards.entries(project, pages),
    }
    described = {**header, "token": project.token(), "worktree": project.store.worktree, "cards": len(pages)}
    project.make("local")
    write_file(Path(project.store.cache), cache_bytes(described, entries), mode=0o600, sync=False)


def _stores_with_caches(project: Project) -> list[Store]:
    """The cache of a worktree that is gone is deleted on the way."""
    stores = {project.store.cache: project.store}
    main = find_store(project.store.root) or Store(project.store.root)
    stores.setdefault(Store(project.store.root).cache, main)
    for path in (project.folder / "local").glob("cache-*"):
        store = None
        with contextlib.suppress(orjson.JSONDecodeError, KeyError, TypeError, ValueError):
            store = find_store(orjson.loads(files.read(str(path), 8192).partition(b"\n")[0])["worktree"])
        if store and store.cache == str(path):
            stores.setdefault(store.cache, store)
        elif str(path) not in stores:
            path.unlink()
    return list(stores.values())


def _drop_unused_parses(project: Project, stores: list[Store]) -> None:
    """Those of a worktree that is gone, or from before a move, would pile up, and `forget` would miss them."""
    in_use = {parsed_name(folder) for store in stores for folder in store.shelves.values()}
    for path in (project.folder / "local").glob("parsed-*.json"):
        if path.name not in in_use:
            path.unlink()


def _report_broken(project: Project, shelves: Shelves) -> None:
    if not shelves.broken:
        notices.clear(project.store, _BROKEN_NOTICE)
        return
    first, *others = shelves.broken.values()
    more = f" ({len(others)} more: `superlearn doctor`)" if others else ""
    notices.post(project.store, _BROKEN_NOTICE, f"a page is left out: {first}{more}")
