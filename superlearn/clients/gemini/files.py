"""Where Gemini CLI keeps its own files, and what they hold."""

import contextlib
import json
import re
from pathlib import Path
from typing import Any

from superlearn.clients.json_edit import without_comments
from superlearn.live.clients import gemini
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import read_text

_ASSIGNMENT = re.compile(r"""(?m)^[ \t]*(?:export[ \t]+)?(\w+)[ \t]*=[ \t]*(?:"([^"]*)"|'([^']*)'|([^#\n]*))""")


def client_folder() -> Path:
    return Path(gemini.client_folder())


def launch_folder(records: Path) -> str:
    """Of the sessions whose records are kept in this folder."""
    with contextlib.suppress(SuperlearnError):
        return read_text(records / ".project_root").strip().replace("\0", "")
    return ""


def variables_in(path: Path) -> dict[str, str]:
    """Of a `.env` file."""
    with contextlib.suppress(SuperlearnError):
        return {name: "".join(value).strip() for name, *value in _ASSIGNMENT.findall(read_text(path).replace("\0", ""))}
    return {}


def json_in(path: Path) -> object:
    """None for a file that is missing or broken."""
    with contextlib.suppress(SuperlearnError, ValueError, RecursionError):
        return json.loads(without_comments(read_text(path, 64 << 20)))
    return None


def values_in(path: Path) -> dict[str, Any]:
    return values if isinstance(values := json_in(path), dict) else {}
