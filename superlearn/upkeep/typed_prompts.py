"""What the user has really typed, for checking a quote."""

import os
import re
from pathlib import Path

from superlearn.clients.known import CLIENTS
from superlearn.live.base import context, files, trace
from superlearn.live.base.sentences import sentences
from superlearn.live.base.text import digest
from superlearn.live.capture.observe import prompt_ref
from superlearn.live.capture.speech import own_words
from superlearn.pages.project import Project
from superlearn.pages.records import Record, read_records

_QUOTE_MARKS = str.maketrans("’‘“”", "''\"\"", "`")


def session_id() -> str:
    """The client passes this to the agent's shell."""
    return next(filter(None, (os.environ.get(client.session_variable) for client in CLIENTS.values())), "")


def trace_records(project: Project) -> list[Record]:
    """Everything in the trace and its archive, oldest first."""
    if project.tracked_records:
        return []
    paths = [*project.folder.glob(f"{trace.ARCHIVE}/*.jsonl"), Path(project.store.trace)]
    records = (record for path in paths if path.is_file() and not path.is_symlink() for record in read_records(path))
    return sorted(records, key=lambda record: record.ts)


def typed_prompts(project: Project) -> list[Record]:
    """Newest first. A script's prompts are left out."""
    prompts = [record for record in trace_records(project) if record.event == "user:prompt" and not record.unattended]
    return [*_latest_command(project), *reversed(prompts)]


def find_quote(quote: str, prompts: list[Record]) -> tuple[Record | None, str]:
    """The newest prompt that holds `quote`, and the whole sentences that it was cut from."""
    wanted = _plain(quote).strip(" .!。\"'")
    pattern = re.compile(rf"(?<![a-z0-9]){re.escape(wanted)}(?![a-z0-9])")
    for prompt in prompts if wanted else ():
        if pattern.search(_plain(prompt.text)):
            parts = [(part, _plain(part).strip(" .!。")) for part in sentences(prompt.text)]
            around = [part for part, plain in parts if pattern.search(plain) or (plain and plain in wanted)]
            return prompt, " ".join(around) or quote
    return None, ""


def _plain(text: str) -> str:
    return " ".join(text.translate(_QUOTE_MARKS).casefold().split())


def _latest_command(project: Project) -> list[Record]:
    """A `/learn …` line is typed by the user, but as a command it never reaches the trace."""
    name = f"{digest(session_id())}.prompt" if session_id() else "*.prompt"
    paths = project.folder.joinpath(*context.FOLDER).glob(name)
    path = max(paths, key=lambda path: path.lstat().st_mtime, default=None)
    stored = files.read(str(path)).decode("utf-8", "replace") if path else ""
    text = stored.partition("\0")[0]
    if not path or stored.endswith(context.SCRIPTED) or own_words(text) or not text.startswith("/"):
        return []
    words = own_words("".join(text.split(None, 1)[1:]))
    typed_at = path.lstat().st_mtime
    ref, ts = prompt_ref(f"{path.stem} {typed_at}", words), trace.timestamp(typed_at)
    return [
        Record(ts=ts, event="user:prompt", ref=ref, text=words, session=session_id(), branch=project.store.branch())
    ]
