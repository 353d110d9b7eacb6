"""`local/state.sqlite`: what must outlive a batch and isn't a page. `schema.sql` has its tables."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from superlearn.live.base import notices
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import refuse_links
from superlearn.pages.project import Project

VERSION = 1
FILE = "state.sqlite"
_SCHEMA = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


class State:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.db = connection

    def rows(self, query: str, *parameters: object) -> list[Any]:
        return self.db.execute(query, parameters).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self.db.in_transaction:
            yield
            return
        self.db.execute("BEGIN IMMEDIATE")
        with self.db:
            yield


@contextmanager
def open_state(project: Project, *, create: bool = True) -> Iterator[State]:
    """Without `create`, a project that has no state yet gets an empty one in memory, and nothing is written."""
    path = refuse_links(project.folder / "local" / FILE, project.root)
    if create:
        project.make("local")
        path.touch(mode=0o600) if not path.exists() else None
    try:
        with closing(_connect_or_replace(project, path)) as connection:
            yield State(connection)
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorname", "").startswith(_DAMAGED):
            _set_aside(project, path)
            raise SuperlearnError(f"{path}: was damaged and has been set aside; run this again") from error
        raise SuperlearnError(f"{path}: {error}") from error


def _connect_or_replace(project: Project, path: Path) -> sqlite3.Connection:
    # SQLite would also play back a journal that lies beside the file.
    if not path.exists() or any(f"/local/{FILE}" in name.lower() for name in project.tracked_records):
        return _connect(":memory:")
    try:
        return _connect(str(path))
    except sqlite3.DatabaseError as error:
        if not error.sqlite_errorname.startswith(_DAMAGED):
            raise
        _set_aside(project, path)
        path.touch(mode=0o600)
        return _connect(str(path))


def _connect(name: str) -> sqlite3.Connection:
    connection = sqlite3.connect(name, timeout=30, isolation_level=None)
    try:
        connection.executescript("PRAGMA secure_delete = ON; PRAGMA trusted_schema = OFF; PRAGMA synchronous = NORMAL")
        present = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise SuperlearnError(f"{name}: was written by a newer superlearn; upgrade to open it")
        if version < VERSION:
            connection.execute(f"PRAGMA user_version = {VERSION}")
        if not present.issuperset(re.findall(r"IF NOT EXISTS (\w+)", _SCHEMA)):
            connection.executescript(f"BEGIN IMMEDIATE; {_SCHEMA} COMMIT;")
    except BaseException:
        connection.close()
        raise
    return connection


def _set_aside(project: Project, path: Path) -> None:
    path.replace(path.with_suffix(".damaged"))
    text = f"{path} was damaged and has been started afresh. Your pages are whole; usage counts begin again."
    notices.post(project.store, f"state{notices.NEWS}", text)
