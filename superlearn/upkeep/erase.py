"""Takes a forgotten lesson out of every file and table of a store that isn't a page."""

import os
from collections.abc import Iterator
from pathlib import Path

from superlearn.live.base import trace
from superlearn.live.base.text import digest
from superlearn.memory.backup import lost_folder
from superlearn.memory.journal import PENDING_DOC_UPDATES
from superlearn.pages.files import locked, write_file
from superlearn.pages.project import Project
from superlearn.pages.state import FILE as STATE_FILE
from superlearn.pages.state import State
from superlearn.upkeep.scrubbing import Scrubber
from superlearn.upkeep.typed_prompts import trace_records

_FOLDERS = ("trace.archive", "session-state", "local")
_REBUILT = ("cache-", "built-", "parsed-", STATE_FILE)  # made again from the pages, or scrubbed as a database


def erase(project: Project, state: State, scrubber: Scrubber) -> None:
    """Call with the summarizer's claim and the page lock held."""
    still_open = _marks_of_open_sessions(project)
    with locked(project.make("local") / trace.LOCK_FILE, 10):
        _scrub_file(Path(project.store.trace), scrubber)
    for path in _files(project):
        if path.suffix in (".damaged", ".html"):  # can't be edited, and nothing depends on them
            path.unlink(missing_ok=True)
        elif (
            not path.name.startswith(_REBUILT) and path.suffix not in (".lock", ".tmp") and path.name not in still_open
        ):
            _scrub_file(path, scrubber)
    for topic in scrubber.topics:
        (lost_folder(project) / f"{topic}.md").unlink(missing_ok=True)
    with state.transaction():
        for (table,) in state.rows("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"):
            _scrub_table(state, _quoted(table), scrubber)


def _files(project: Project) -> Iterator[Path]:
    yield project.shelf("project") / PENDING_DOC_UPDATES
    for name in _FOLDERS:
        if not (project.folder / name).is_symlink():
            for folder, _, names in os.walk(project.folder / name):
                yield from (Path(folder, name) for name in names)


def _marks_of_open_sessions(project: Project) -> set[str]:
    """These hold names alone, which the next prompt needs in order to withdraw the rule from the agent."""
    last_events = {record.session: record.event for record in trace_records(project)}
    return {f"{digest(session, '')}.marks" for session, event in last_events.items() if event != "session:end"}


def _scrub_file(path: Path, scrubber: Scrubber) -> None:
    if path.is_symlink() or not path.is_file():
        return
    status, text = path.stat(), path.read_bytes().decode("utf-8", "surrogateescape")
    if path.suffix == ".jsonl":
        scrubbed = "\n".join(map(scrubber.cell, text.split("\n")))
    else:
        scrubbed = scrubber.cell(text) if path.suffix in (".json", ".prompt") else scrubber.lines(text)
    if scrubbed != text:
        if path.suffix in (".news", ".problem") and not scrubbed:
            path.unlink()
            return
        write_file(path, scrubbed.encode("utf-8", "surrogateescape"))
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))  # archives and handoffs expire by age


def _scrub_table(state: State, table: str, scrubber: Scrubber) -> None:
    """Other modules own the tables, so this goes by content. The connection overwrites what it deletes."""
    cursor = state.db.execute(f"SELECT * FROM {table}")
    columns = [column[0] for column in cursor.description]
    for row in cursor.fetchall():
        cells = dict(zip(columns, row, strict=True))
        this_row = " AND ".join(f"{_quoted(column)} IS ?" for column in columns)
        scrubbed = {
            column: _scrub_cell(value, scrubber) for column, value in cells.items() if column not in ("key", "ts")
        }
        if cells.get("topic") in scrubber.topics:
            state.rows(f"DELETE FROM {table} WHERE {this_row}", *row)
        elif changed := {column: value for column, value in scrubbed.items() if value != cells[column]}:
            settings = ", ".join(f"{_quoted(column)} = ?" for column in changed)
            state.rows(f"UPDATE OR REPLACE {table} SET {settings} WHERE {this_row}", *changed.values(), *row)


def _scrub_cell(value: object, scrubber: Scrubber) -> object:
    if isinstance(value, bytes):
        return scrubber.cell(value.decode("utf-8", "surrogateescape")).encode("utf-8", "surrogateescape")
    return scrubber.cell(value) if isinstance(value, str) else value


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
