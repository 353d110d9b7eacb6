"""What one context (a session, or a subagent in it) has been told since it was last compacted."""

from __future__ import annotations

import os

from superlearn.live.base import files
from superlearn.live.base.store import Store
from superlearn.live.base.text import digest

FOLDER = ("local", "contexts")
SCRIPTED = "\0scripted"  # ends the file of a prompt that nobody typed


class Context:
    """Marks are appended as lines of `kind<TAB>value`, so hooks that run side by side lose none."""

    def __init__(self, store: Store, session: str, agent: str = "") -> None:
        self._store = store
        self._marks_name = f"{digest(session, agent)}.marks"
        self._prompt_name = f"{digest(session)}.prompt"
        lines = files.read(store.path(*FOLDER, self._marks_name)).decode("utf-8", "replace").split("\n")
        self.marks = [(kind, value) for kind, tab, value in (line.partition("\t") for line in lines) if tab]

    def marked(self, kind: str) -> set[str]:
        return {value for marked_kind, value in self.marks if marked_kind == kind}

    def last(self, kind: str) -> str:
        return next((value for marked_kind, value in reversed(self.marks) if marked_kind == kind), "")

    def mark(self, kind: str, values: list[str] | set[str]) -> bool:
        """False when the next hook won't know of it."""
        self.marks += [(kind, value) for value in values]
        lines = "".join(f"{kind}\t{value}\n" for value in values)
        return not lines or self._write(self._marks_name, lines, append=True)

    def reset(self) -> None:
        if self.marks:
            self.marks = []
            self._write(self._marks_name, "")

    def latest_prompt(self) -> tuple[str, str]:
        """The ref and the redacted text of what the user last typed in this session."""
        stored = files.read(self._store.path(*FOLDER, self._prompt_name)).decode("utf-8", "replace")
        text, _, ref = stored.removesuffix(SCRIPTED).partition("\0")
        return ref, text

    def set_latest_prompt(self, ref: str, text: str, *, is_scripted: bool = False) -> None:
        self._write(self._prompt_name, f"{text}\0{ref}" + SCRIPTED * is_scripted)

    def _write(self, name: str, text: str, *, append: bool = False) -> bool:
        try:
            write = files.append_lines if append else files.replace
            write(os.path.join(self._store.make(*FOLDER), name), text.encode("utf-8", "replace"))
        except OSError:
            return False  # on a full or read-only disk a rule is still worth delivering, if twice
        return True
