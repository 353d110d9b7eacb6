"""Tells the formats apart by content, and knows where other tools keep their stores."""

import contextlib
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

from superlearn.live.clients.claude_files import client_folder, client_project_folder
from superlearn.pages.documents import loaded_documents
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import plain_text, read_text
from superlearn.pages.git import git
from superlearn.pages.header import is_switched_off, loose_header
from superlearn.pages.instructions import Reading, instruction_sources, is_instruction_file, is_markdown, rule_folder_of
from superlearn.pages.project import Project
from superlearn.pages.repository import Repository
from superlearn.upkeep.export import MARKDOWN_TITLE, PAGE_MARK
from superlearn.upkeep.importing import instincts, jsonl, notes, own_export, reflect_queue
from superlearn.upkeep.importing.entry import BadRow, Entry, Followed
from superlearn.upkeep.importing.json_rows import looks_like_json
from superlearn.wording.markdown import header_of

FILE_LIMIT = 64 << 20
FOLDER_LIMIT = 20_000
_INDEXES = ("memory-index.md", "index.md", "readme.md", "pending-doc-updates.md")


def read_store(project: Project, path: Path) -> Iterator[Entry]:
    """In a folder, a file that can't be read is a bad row. Named alone, it is an error."""
    if not path.is_dir():
        try:
            yield from _read_file(project, path, loaded_documents(project.worktree))
        except ValueError as error:
            raise SuperlearnError(f"{path}: {BadRow.of(path, 1, error).cause}") from error
        return
    if (path / ".git").exists() or path.resolve() in (project.worktree, Path.home()):
        raise SuperlearnError(f"{path}: is a whole project, not a store; `superlearn import` alone lists the stores")
    if rule_folder_of(place := _place(project, path)):
        yield Followed(place)
        return
    for count, file in enumerate(sorted(filter(_is_store_file, path.rglob("*")))):
        if count == FOLDER_LIMIT:
            raise SuperlearnError(f"{path}: holds over {FOLDER_LIMIT:,} files")
        try:
            yield from _read_file(project, file, [])
        except (ValueError, SuperlearnError) as error:
            yield BadRow.of(file, 1, error)


def known_stores(project: Project) -> list[Path]:
    home, top = Path.home(), project.worktree
    client, own = Path(client_folder()), Path(client_project_folder(project.store.root))
    remote = re.split(r"[/:]", git(top, "remote", "get-url", "origin").strip().removesuffix(".git"))
    gstack = Path(os.environ.get("GSTACK_HOME") or home / ".gstack") / "projects" / ("-".join(remote[-2:]) or top.name)
    places = [
        *(top / name for name in instruction_sources(top, Repository(project).files)),
        top / ".decisions/learnings/learnings.jsonl",
        *(top / ".claude/session-state" / name for name in ("instincts", "learnings")),
        *([top / "memory"] if any(top.glob("MEMORY*.md")) or any(top.glob("memory/MEMORY*.md")) else []),
        *(gstack / "learnings.jsonl", own / "memory", own / "learnings-queue.json", client / "learnings-queue.json"),
        *_instinct_folders(project),
    ]
    return [path for path in places if path.exists()]


def _instinct_folders(project: Project) -> Iterator[Path]:
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    for root in (
        Path(os.environ.get("CLV2_HOMUNCULUS_DIR") or data / "ecc-homunculus"),
        Path.home() / ".claude/homunculus",
    ):
        yield root / "instincts"
        with contextlib.suppress(SuperlearnError, ValueError, AttributeError):
            listed = json.loads(read_text(root / "projects.json")).items()
            yield from (
                root / "projects" / key / "instincts" for key, item in listed if item.get("root") == str(project.root)
            )


def _is_store_file(path: Path) -> bool:
    name = path.name.lower()
    wanted = name.endswith((".md", ".mdc", ".yaml", ".yml")) or name in ("learnings.jsonl", "learnings-queue.json")
    return wanted and name not in _INDEXES and name not in ("current.md", "last-session.md") and path.is_file()


def _read_file(project: Project, path: Path, loaded: list[str]) -> Iterator[Entry]:
    text, place = read_text(path, FILE_LIMIT), _place(project, path)
    if is_instruction_file(path.name) or is_instruction_file(place) or place in loaded:
        return _instructions(project, path, place, text)
    start, name = text.lstrip()[:4000], path.name.lower()
    header = start[3:].partition("\n---")[0] if start.startswith("---") else ""
    is_instinct = re.search(r"(?im)^(?:id|trigger):", header) or name.endswith((".yaml", ".yml"))
    if not start or start.strip() == MARKDOWN_TITLE:
        return iter([])
    if f"\n{PAGE_MARK}" in f"\n{start}":
        return own_export.read(path, text)
    if name.endswith((".jsonl", ".json")) or looks_like_json(start):
        is_queue = "queue" in name or ('"message"' in start and '"insight"' not in start.lower())
        return reflect_queue.read(path, text, project.root) if is_queue else jsonl.read(path, text)
    if re.search(r"(?im)^#+ *trigger *$", text) and re.search(r"(?im)^#+ *action *$", text) and not is_instinct:
        return iter([own_export.whole_page(path.stem, "project", text)])
    text = plain_text(text)
    if is_markdown(name) and {"rules", "instructions"} & set(path.parent.parts[-2:]):
        return _instructions(project, path, place, text)
    if not is_instinct and is_switched_off(loose_header(header_of(text))):
        raise ValueError("is switched off")
    if is_instinct:
        return instincts.read(path, text)
    if name == "memory.md":
        return notes.read_memory_index(path, text)
    if re.search(r"(?im)^#+ *pattern *$", text):
        return notes.read_learning_file(path, text)
    if name.endswith(".md") and (header or path.parent.name == "memory" or (path.parent / "MEMORY.md").is_file()):
        return notes.read_memory_file(path, text)
    raise ValueError("is in no format that superlearn knows; `superlearn import --help` lists them")


def _place(project: Project, path: Path) -> str:
    """Its name from the worktree's top, without following a link that it may be; "" if it lies elsewhere."""
    placed = path.parent.resolve() / path.name
    return placed.relative_to(project.worktree).as_posix() if placed.is_relative_to(project.worktree) else ""


def _instructions(project: Project, path: Path, place: str, text: str) -> Iterator[Entry]:
    """A file outside the project is read once, since a clone must have no way to make us watch one."""
    if not place:
        return notes.read_foreign_instructions(path, plain_text(text))
    reading = Reading(project.worktree)
    reading.add(place)
    if place in reading.problems:
        raise ValueError(reading.problems[place])
    return iter([Followed(place)])
