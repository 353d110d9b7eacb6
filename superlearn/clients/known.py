"""The coding agents that superlearn works with."""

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
    first_row = next(iter(Rows(path)), {})
    client = next((client for client in CLIENTS.values() if client.wrote(first_row)), DEFAULT)
    transcript = client.transcript(Rows(path))
    transcript.origin = client.name
    return transcript
