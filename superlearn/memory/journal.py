"""Makes a change to several files all or nothing: it is written down first, and finished by whoever comes next."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import BaseModel, ValidationError

from superlearn.live.base import files
from superlearn.memory import backup, versions
from superlearn.memory.change_log import log_changes
from superlearn.memory.versions import Version
from superlearn.pages.candidate import Verdict
from superlearn.pages.compiled import Compiled, save_compiled
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import locked, read_text, write_file
from superlearn.pages.followed import Seen, save_seen
from superlearn.pages.forgotten import Tombstone, save_tombstones
from superlearn.pages.page import Page, Shelf
from superlearn.pages.page_writer import render
from superlearn.pages.project import Project, find_project
from superlearn.pages.state import State
from superlearn.pages.verdicts import delete_verdicts, save_verdicts

PENDING_DOC_UPDATES = "pending-doc-updates.md"
_FILE = "journal.json"


class Change(BaseModel):
    shelf: Shelf
    file_name: str
    before: Page | None
    after: Page | None
    text: str = ""  # the file to write, where it comes whole from elsewhere
    version: Version | None = None  # of the file as the edit found it


class Plan(BaseModel):
    v: int = 1
    token: str = ""  # a plan that came with a clone can't carry it


AnyPlan = TypeVar("AnyPlan", bound=Plan)


@dataclass
class WriteAhead(Generic[AnyPlan]):
    """Call with a lock held. `carry_out` must bear being repeated from any point."""

    project: Project
    name: str
    kind: type[AnyPlan]
    carry_out: Callable[[AnyPlan], None]

    @property
    def path(self) -> Path:
        return self.project.folder / "local" / self.name

    def run(self, plan: AnyPlan) -> None:
        plan.token = self.project.token()
        write_file(self.project.make("local") / self.name, plan.model_dump_json(), mode=0o600)
        self.carry_out(plan)
        self.abandon()

    def recover(self) -> None:
        if not self.path.exists():
            return
        with contextlib.suppress(ValidationError):
            plan = self.kind.model_validate_json(files.read(str(self.path), 1 << 30))
            if plan.token == self.project.token():
                self.carry_out(plan)
        self.abandon()

    def abandon(self) -> None:
        self.path.unlink(missing_ok=True)


class Journal(Plan):
    """An edit to pages."""

    worktree: Path
    changes: dict[str, Change] = {}
    verdicts: list[Verdict] = []
    tombstones: dict[str, Tombstone] = {}  # by topic
    compiled: dict[str, tuple[str, Compiled]] = {}  # by the key of its wording, with its topic
    followed: dict[str, Seen] = {}  # by worktree
    doc_updates: list[str] = []
    log_lines: list[str] = []
    undoable: bool = True
    undone: list[Version] = []
    dropped_verdicts: list[str] = []  # their keys


def text_at(path: Path) -> str | None:
    return read_text(path) if path.is_file() else None


def commit(project: Project, state: State, journal: Journal, author: str) -> None:
    if any(value for name, value in journal if name not in ("v", "worktree", "undoable")):
        if any(change.shelf == "personal" for change in journal.changes.values()):
            project.require_home()  # an edit that can't be finished would hold up all the later ones
        if not journal.tombstones:
            _note_versions(project, state, journal, author)
        _written_ahead(project, state).run(journal)


def _note_versions(project: Project, state: State, journal: Journal, author: str) -> None:
    naming: dict[str, dict[str, str]] = {}  # keys and refs of verdicts, by each topic and ref that they name
    for verdict in journal.verdicts:
        for name in (verdict.topic, verdict.ref, *verdict.superseded):
            naming.setdefault(name, {})[verdict.key] = verdict.ref
    edit, ts = versions.next_edit(state), project.timestamp()
    for change in journal.changes.values():
        path = project.shelf(change.shelf) / change.file_name
        latest_ref = change.after.evidence[-1].ref if change.after and change.after.evidence else path.stem
        verdicts = naming.get(path.stem) or naming.get(latest_ref, {})
        change.version = Version(
            edit=edit,
            author=author,
            ts=ts,
            text=text_at(path),
            verdicts=verdicts,
            shelf=change.shelf,
            topic=path.stem,
            path=str(path),
        )


def is_unfinished(project: Project) -> bool:
    return (project.folder / "local" / _FILE).exists()


def recover(project: Project, state: State) -> None:
    _written_ahead(project, state).recover()


def _written_ahead(project: Project, state: State) -> WriteAhead[Journal]:
    def carry_out(journal: Journal) -> None:
        elsewhere = journal.worktree != project.worktree and (journal.worktree / ".git").is_file()
        _apply(find_project(journal.worktree) if elsewhere else project, state, journal)

    return WriteAhead(project, _FILE, Journal, carry_out)


def _apply(project: Project, state: State, journal: Journal) -> None:
    """Every step can be repeated."""
    for change in journal.changes.values():
        # Other projects write to the personal shelf too.
        with locked(project.make_home() / "home.lock", 30) if change.shelf == "personal" else contextlib.nullcontext():
            written = _write(project, change)
        if change.version:
            change.version.became = versions.text_digest(written)
    with state.transaction():
        _keep_versions(state, journal)
        state.db.executemany("DELETE FROM verdicts WHERE key = ?", [(key,) for key in journal.dropped_verdicts])
        save_verdicts(state, journal.verdicts)
        save_tombstones(state, list(journal.tombstones.values()))
        for key, (topic, compiled) in journal.compiled.items():
            save_compiled(state, key, topic, compiled)
        if journal.followed:
            save_seen(state, journal.followed)
        for topic in journal.tombstones:
            delete_verdicts(state, topic)
    if journal.doc_updates:
        path = project.make_shelf("project") / PENDING_DOC_UPDATES
        lines = read_text(path).splitlines() if path.is_file() and not path.is_symlink() else []
        lines += [line for line in dict.fromkeys(journal.doc_updates) if line not in lines]
        write_file(path, "\n".join(lines) + "\n")
    log_changes(project, journal.log_lines)


def _keep_versions(state: State, journal: Journal) -> None:
    versions.drop_versions(state, journal.undone)
    refs, put_back = {verdict.ref for verdict in journal.verdicts}, {each.path: each.text for each in journal.undone}
    for version in filter(None, (change.version for change in journal.changes.values())):
        if journal.undoable:
            versions.keep_version(state, version, refs)
        else:
            versions.follow_change(state, version.path, put_back.get(version.path, version.text), version.became)
    versions.drop_old_versions(state)


def _write(project: Project, change: Change) -> str | None:
    """Returns what the file then says."""
    path = project.make_shelf(change.shelf) / change.file_name
    text = change.text or None
    if change.after and not text:
        try:
            text = render(change.after, change.before, (change.before and text_at(path)) or "")
        except ValueError as error:
            raise SuperlearnError(f"{path}: can't be updated, because {error}") from error
    if text is None:
        path.unlink(missing_ok=True)
    else:
        write_file(path.resolve() if change.shelf == "personal" else path, text)  # the user's own links are kept
    if change.shelf == "project":
        backup.copy_page(project, change.file_name)
    return text
