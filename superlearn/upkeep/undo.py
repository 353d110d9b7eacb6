"""Puts pages back as they were before the last change."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from superlearn.live.base import notices
from superlearn.live.base.text import digest
from superlearn.memory.editing import Memory, editing
from superlearn.memory.journal import text_at
from superlearn.memory.versions import Version, load_versions, text_digest
from superlearn.pages import followed
from superlearn.pages.candidate import UNDO, Verdict
from superlearn.pages.compiled import Compilations, wording_key
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.lookup import topic_meant
from superlearn.pages.page import Page, Shelf
from superlearn.pages.page_reader import parse_page
from superlearn.pages.page_writer import render
from superlearn.pages.project import Project
from superlearn.pages.state import open_state
from superlearn.summarizer.following.run import catch_up


@dataclass(frozen=True)
class Undone:
    topic: str
    shelf: Shelf
    outcome: Literal["removed", "restored", "reverted"]
    action: str  # as it is now, or as it was for a page that is removed
    author: str  # of the change that was undone
    ts: str
    unfollowed: list[str]  # the instruction files or folders that it came from


def undo(project: Project, topic: str = "", *, dry_run: bool = False) -> list[Undone]:
    """The last change of all, or the last to `topic` with what that did to other pages. Again goes further back."""
    if not project.folder.is_dir():
        raise SuperlearnError("there is no change to undo")
    with editing(project, UNDO, undoable=False) as memory:
        undone = [_put_back(memory, version) for version in _last_change(memory, topic)]
        sources = sorted({name for each in undone for name in each.unfollowed})
        if sources and topic:
            raise SuperlearnError(f"{undone[0].topic} follows {sources[0]}: change it there, or use `forget`")
        if dry_run:
            memory.discard()
    if sources and not dry_run:  # or the pages would come back at the file's next change
        with open_state(project) as state:
            followed.decide(state, sources, follow=False)
        catch_up(project, announce=False)
    for each in () if dry_run else undone:
        notices.clear(project.store, f"learned-{digest(each.topic)}{notices.NEWS}")
    return undone


def _last_change(memory: Memory, name: str) -> list[Version]:
    shelves = memory.project.store.shelves
    known = [each for each in load_versions(memory.state) if Path(each.path).parent == Path(shelves[each.shelf])]
    last = next((each for each in known if not name or each.topic.lower() == topic_meant(name)), None)
    if last is None:
        about = f" to {name[:200]!r}" if name else ""
        raise SuperlearnError(f"there is no change{about} to undo; `forget`, and what came before it, can't be undone")
    same_edit = [each for each in known if each.edit == last.edit]
    return [each for each in same_edit if not name or each.topic == last.topic or each.verdicts.keys() & last.verdicts]


def _put_back(memory: Memory, version: Version) -> Undone:
    path = Path(version.path)
    present = text_at(path)
    if text_digest(present) != version.became:
        raise SuperlearnError(
            f"{path}: has changed since, and that would be lost, so nothing was undone. "
            "`superlearn undo TOPIC` takes back the last change to another page"
        )
    then, now, text = _parsed(version.text, version), _parsed(present, version), version.text
    if then and now and text and _was_compiled_since(memory, then, now):
        text = render(then.with_(checks=now.checks, avoid=now.avoid), then, text)
    shown = then or now
    action = shown.action if shown else ""
    memory.put(version.shelf, version.topic, text, action)
    memory.journal.undone.append(version)
    _overrule(memory, version)
    outcome: Literal["removed", "restored", "reverted"] = (
        "removed" if text is None else "restored" if present is None else "reverted"
    )
    sources = _sources_of(memory, now) if now and text is None else []
    return Undone(version.topic, version.shelf, outcome, action, version.author, version.ts, sources)


def _sources_of(memory: Memory, page: Page) -> list[str]:
    parts = followed.seen_in(memory.state, memory.project.worktree).parts
    files = [page.promoted_to, *(name for key in page.follows for name in parts.get(key, ()))]
    sources = (name for name, is_on in followed.sources(memory.state).items() if is_on and page.follows)
    return [name for name in sources if any(Path(file).is_relative_to(name) for file in files)]


def _parsed(text: str | None, version: Version) -> Page | None:
    try:
        return None if text is None else parse_page(text, Path(version.path), version.shelf)
    except SuperlearnError:  # `edit` mends broken pages too
        return None


def _was_compiled_since(memory: Memory, then: Page, now: Page) -> bool:
    """A wording is compiled once, so a text from before that would stay without its checks for good."""
    is_same_rule = wording_key(then) == wording_key(now)
    return is_same_rule and not then.checks and Compilations(memory.state).wrote_checks_of(now)


def _overrule(memory: Memory, version: Version) -> None:
    """A command may be run again. What was said in a session must not be read into the pages again."""
    for key, ref in version.verdicts.items():
        for verdict in [each for each in memory.verdicts("ref", ref) if each.key == key]:
            if verdict.session:
                facts = verdict.model_dump(include={"ref", "action", "ts"})
                memory.record(
                    Verdict(key=digest(key, UNDO), outcome="drop", reason="you undid it", author=UNDO, **facts)
                )
            else:
                memory.journal.dropped_verdicts.append(key)
