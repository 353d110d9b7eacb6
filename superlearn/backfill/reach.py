"""Asks the hooks' own recall and guard whether a page would have reached a past moment."""

from functools import cached_property
from typing import Any

import orjson

from superlearn.compiler.cards import card_fields
from superlearn.compiler.guards.entries import guards_of
from superlearn.compiler.recall import entries as recall_entries
from superlearn.live.base.cache import Cache
from superlearn.live.base.event import SHELL_TOOLS, Call
from superlearn.live.guard.requests import Request
from superlearn.live.guard.rules import Place, breaches
from superlearn.live.recall import Query, recall
from superlearn.pages.confidence import INDEXED
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.summarizer.records import Record


class _CacheInMemory(Cache):
    def __init__(self, project: Project, pages: list[Page]) -> None:
        entries = recall_entries.entries(project, pages)
        for number, page in enumerate(pages):
            entries[f"card:{number}"] = card_fields(page, page.last_seen, []) | {"path": project.store.root}
        self.header, self.usable = {"cards": len(pages)}, True
        self._entries = orjson.loads(orjson.dumps(entries))

    def get(self, key: str, default: Any = None) -> Any:
        return self._entries.get(key, default)


class Reach:
    """`rivals` are the other pages on its subject, which compete with it in recall."""

    def __init__(self, project: Project, page: Page, rivals: list[Page]) -> None:
        self._project, self._page, self._rivals = project, page, rivals
        self._cache: Cache | None = None

    @property
    def is_standing(self) -> bool:
        return self._page.confidence >= INDEXED

    def is_recalled_by(self, record: Record) -> bool:
        if record.event == "user:prompt":
            return not record.tool and self._recalls("prompt", record.text, record)
        return self._recalls("command" if record.tool in SHELL_TOOLS else "file", record.target, record)

    def is_recalled_by_error(self, record: Record) -> bool:
        return self._recalls("error", record.error, record)

    def stops_any(self, calls: list[Record], prompt: str) -> bool:
        store, rules, request = self._project.store, self._rules, Request(prompt)
        for record in calls if rules else ():
            call = Call(record.tool, "", **{"command" if record.tool in SHELL_TOOLS else "path": record.target})
            place = Place(store, store.worktree, record.branch)
            if not all(
                map(request.asks_for, breaches(rules, call, place.moved_to(record.dir) if call.command else place))
            ):
                return True
        return False

    @cached_property
    def _rules(self) -> list[dict[str, Any]]:
        guards = guards_of(self._project, [self._page]).values()
        return [rule for guard in guards if guard.mode != "off" for rule in guard.rules]

    def _recalls(self, kind: str, text: str, record: Record) -> bool:
        self._cache = self._cache or _CacheInMemory(self._project, [self._page, *self._rivals])
        where = {"dir": record.dir, "branch": record.branch, "agent": record.agent}
        query = Query(kind, text, tool=record.tool, command=record.target if kind == "error" else "", **where)
        return any(match.card.topic == self._page.topic for match in recall(self._cache, query, set()))
