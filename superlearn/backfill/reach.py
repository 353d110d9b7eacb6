"""Asks the hooks' own recall and guard whether a page would have reached a past moment."""

from functools import cached_property
from typing import Any

import orjson

from superlearn.compiler.backtest import matcher_of
from superlearn.compiler.guards import guards_of
from superlearn.compiler.rebuild import Build
from superlearn.live.base.cache import Cache
from superlearn.live.guard.done import past_steps
from superlearn.live.guard.requests import ORDERED, stance
from superlearn.live.guard.steps import Step
from superlearn.live.recall.by_step import for_steps
from superlearn.live.recall.by_words import for_error, for_prompt
from superlearn.live.recall.ranking import Match, Situation
from superlearn.pages.confidence import INDEXED
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.records import Record
from superlearn.pages.state import open_state


class _CacheInMemory(Cache):
    def __init__(self, project: Project, pages: list[Page]) -> None:
        with open_state(project, create=False) as state:
            build = Build(project, state)
            for page in pages:
                build.add(page.with_(path=project.root, files=[]))
        self.header, self.usable = {"cards": len(pages)}, True
        self._entries = orjson.loads(orjson.dumps(build.entries.merged()))

    def get(self, key: str, default: Any = None) -> Any:
        return self._entries.get(key, default)


class Reach:
    """`rivals` are the other pages on its subject, which compete with it in recall."""

    def __init__(self, project: Project, page: Page, rivals: list[Page]) -> None:
        self._project, self._page, self._rivals = project, page, rivals

    @property
    def is_standing(self) -> bool:
        return self._page.confidence >= INDEXED

    def is_recalled_by(self, record: Record) -> bool:
        if record.event == "user:prompt":
            return not record.tool and self._is_among(for_prompt(self._situation(record), record.text, set()))
        return self._is_among(for_steps(self._situation(record), self._steps(record), set()))

    def is_recalled_by_error(self, record: Record) -> bool:
        return self._is_among(for_error(self._situation(record), record.error, record.target, set()))

    def stops_any(self, calls: list[Record], prompt: str) -> bool:
        guard = guards_of(self._project, [self._page]).get(self._page.topic) if calls else None
        for check in guard.checks if guard and guard.mode != "off" else ():
            for record in calls:
                breaches = matcher_of(check, self._page).breaches(self._steps(record), ())
                if any(stance(prompt, matched, step, check.asked) != ORDERED for step, matched in breaches):
                    return True
        return False

    @cached_property
    def _cache(self) -> Cache:
        return _CacheInMemory(self._project, [self._page, *self._rivals])

    def _situation(self, record: Record) -> Situation:
        return Situation(self._cache, record.dir, record.branch, record.agent)

    def _steps(self, record: Record) -> list[Step]:
        return past_steps(self._project.store, record.model_dump(exclude_defaults=True))

    def _is_among(self, matches: list[Match]) -> bool:
        return any(match.card.topic == self._page.topic for match in matches)
