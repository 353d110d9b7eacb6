"""Reads the review log and its archive, adds to the one, and moves rows to the other."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any

import orjson

from superlearn.live.base import files
from superlearn.live.base.text import one_line, whole_characters
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import locked
from superlearn.pages.project import Project
from superlearn.proposals.findings.finding import Finding, first_problem
from superlearn.proposals.findings.project_file import REVIEWS, ProjectFile

LOG = f"{REVIEWS}/review-issues.jsonl"
ARCHIVE = f"{REVIEWS}/review-issues-archive.jsonl"
LOG_LIMIT = 128 << 20
_CATEGORY = re.compile(r'"category": *"([^"\\]{1,120})"')


@dataclass
class ReviewLog:
    rows: list[Finding] = field(default_factory=list)  # each once, from both files
    archived: set[str] = field(default_factory=set)  # keys
    left_in_log: set[str] = field(default_factory=set)  # archived by a run that was killed before it cut the log
    problems: list[str] = field(default_factory=list)


def read_history(project: Project) -> ReviewLog:
    # The log is read first: a row that is moved meanwhile is then seen twice, rather than not at all.
    history = ReviewLog()
    active, archived = (
        {row.key: row for _, row in _rows(_read(project, name), history.problems)} for name in (LOG, ARCHIVE)
    )
    history.rows = list((archived | active | archived).values())
    history.archived, history.left_in_log = set(archived), archived.keys() & active.keys()
    for row in history.rows:
        if row.file.startswith("/"):  # its key is cached by now, so it still names the stored row
            row.file = project.store.relative(row.file)
    return history


def known_categories(project: Project) -> set[str]:
    """Quicker than reading every row."""
    return {slug.lower() for name in (LOG, ARCHIVE) for slug in _CATEGORY.findall(_read(project, name).text)}


def write_lock(project: Project) -> AbstractContextManager[None]:
    """Held for every write to the log, the ledgers or a proposal's target."""
    return locked(project.make("local") / "reviews.lock", 120)


def append(project: Project, findings: list[Finding]) -> None:
    """Call with `write_lock` held. Rows are ASCII, so they suit a log in any encoding."""
    log, text = _read(project, LOG), "".join(_dump(finding.row()) for finding in findings)
    if log.data is None or log.encoding.startswith(("utf-16", "utf-32")):
        log.append(text)
    else:
        files.append_lines(str(log.path), text.encode())


def archive(project: Project, keys: Collection[str]) -> int:
    """Call with `write_lock` held. Rows leave the log only once they are in the archive, so this is safe to repeat."""
    for _ in range(5):
        log = _read(project, LOG)
        moving = {number: row.key for number, row in _rows(log, []) if row.key in keys} if keys else {}
        if not moving:
            return 0
        kept, stamp = _read(project, ARCHIVE), {"processed_date": str(project.today())}
        there = {row.key for _, row in _rows(kept, [])}
        if fresh := {key: log.lines[number] for number, key in moving.items() if key not in there}:
            kept.append("".join(_dump(_load(line) | stamp) for line in fresh.values()))
        rest = log.encode([line for number, line in enumerate(log.lines) if number not in moving])
        if log.path.stat().st_size == len(log.data or b""):  # another tool appends without our lock
            log.write(rest)
            return len(moving)
    raise SuperlearnError(f"{LOG}: keeps changing while rows are archived; try again when the review has ended")


def _read(project: Project, name: str) -> ProjectFile:
    return ProjectFile.read(project, name, LOG_LIMIT)


def _rows(file: ProjectFile, problems: list[str]) -> Iterator[tuple[int, Finding]]:
    for number, line in enumerate(file.lines):
        if line.strip():
            try:
                yield number, Finding.model_validate(_load(line))
            except (ValueError, RecursionError) as error:
                cause = (
                    "is not JSON" if isinstance(error, json.JSONDecodeError | RecursionError) else first_problem(error)
                )
                problems.append(f"{file.name}: line {number + 1} is skipped: {cause}: {one_line(line[:400], 80)}")


def _load(line: str) -> Any:
    try:
        return orjson.loads(line)
    except orjson.JSONDecodeError:  # which half an emoji is enough for
        return json.loads(whole_characters(json.dumps(json.loads(line.lstrip("\ufeff")), ensure_ascii=False)))


def _dump(row: dict[str, object]) -> str:
    return json.dumps(row, separators=(",", ":")) + "\n"
