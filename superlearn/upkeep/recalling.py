"""Tries the hooks' recall and guards on one prompt, command, file or error, as in a new session."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from superlearn.live.base.cache import Cache, Card
from superlearn.live.base.context import Context
from superlearn.live.base.event import BEFORE_CALL, EDIT, RUN, Call, Event, FileUse
from superlearn.live.guard.done import Done
from superlearn.live.guard.objections import Objection, objection_to
from superlearn.live.guard.steps import Place, steps_of
from superlearn.live.hooks.standing import within_budget
from superlearn.live.recall.by_step import for_steps
from superlearn.live.recall.by_words import for_error, for_prompt
from superlearn.live.recall.ranking import Match, Situation
from superlearn.memory.editing import editing
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.project import Project

_SESSION = "superlearn recall"


def try_recall(project: Project, folder: Path, kind: str, text: str) -> tuple[list[Match], Objection | None]:
    """`kind` is prompt, command, file or error. Nothing is recorded. Call `update_cache` first."""
    store, cache = project.store, Cache(project.store)
    event = Event(BEFORE_CALL, _SESSION, str(folder.resolve()), 0)
    situation = Situation(cache, store.relative(event.cwd), store.branch())
    if kind in ("prompt", "error"):
        return for_prompt(situation, text, set()) if kind == "prompt" else for_error(situation, text, "", set()), None
    call = Call(RUN, command=text) if kind == "command" else Call(EDIT, files=[FileUse(text)])
    steps = steps_of(call, Place(store, event.cwd, store.branch()))
    objection = objection_to(steps, cache, event, _NewContext(store, _SESSION), _NothingDone(store, _SESSION))
    return for_steps(situation, steps, set()), objection


def standing_rules(project: Project) -> list[Card]:
    """What a session would be told at its start. Call `update_cache` first."""
    cards = [Card(fields) for fields in Cache(project.store).get("index", [])]
    return list(within_budget(cards, project.store.branch(), "").values())


def update_cache(project: Project) -> None:
    """A store that can't be written still has the cache that the hooks would use."""
    try:
        with editing(project, "recall"):
            pass  # leaving it brings the cache up to date with the pages
    except (SuperlearnError, OSError):
        if not Cache(project.store).usable:
            raise


class _NewContext(Context):
    def mark(self, kind: str, values: list[str] | set[str]) -> bool:
        """A trial leaves no marks."""
        return True


class _NothingDone(Done):
    def add(self, entries: Sequence[Mapping[str, object]]) -> None:
        return
