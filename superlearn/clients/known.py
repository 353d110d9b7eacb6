"""The coding agents that superlearn works with."""

import os
from pathlib import Path

from superlearn.clients.claude.adapter import CLAUDE
from superlearn.clients.client import Client
from superlearn.clients.codex.adapter import CODEX
from superlearn.clients.gemini.adapter import GEMINI
from superlearn.clients.transcripts import Rows, Transcript, jsonl_under, oldest_first
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.project import Project

DEFAULT: Client = CLAUDE
CLIENTS = {client.name: client for client in [DEFAULT, CODEX, GEMINI]}


def loaded_by(project: Project, path: str) -> list[str]:
    """The clients that read this file by themselves."""
    name, top = project.store.relative(path), project.worktree
    real = os.path.realpath(top / name)  # one is often a link to another
    return [
        client.name
        for client in CLIENTS.values()
        if any(os.path.realpath(top / loaded) == real for loaded in client.loaded_documents(top, name))
    ]


def transcripts_of(project: Project) -> list[Path]:
    return oldest_first(path for client in CLIENTS.values() for path in client.transcripts_of(project))


def transcripts_at(paths: list[Path]) -> list[Path]:
    """The given files and those under the given folders, with their subagents' files."""
    found: list[Path] = []
    for path in paths:
        if path.is_dir():
            found += jsonl_under(path)
        elif path.is_file():
            found += [path, *(other for client in CLIENTS.values() for other in client.subagent_transcripts(path))]
        else:
            cause = "is not a regular file" if path.exists() else "no such file or directory"
            raise SuperlearnError(f"{path}: {cause}")
    return oldest_first(found)


def open_transcript(path: Path) -> Transcript:
    """Whoever wrote it. Raises OSError."""
    first_row = Rows(path).first()
    client = next((client for client in CLIENTS.values() if client.transcript.opens_with(first_row)), DEFAULT)
    transcript = client.transcript(Rows(path))
    transcript.origin = client.name
    return transcript
