"""The skills that `install` copies next to the settings."""

import contextlib
import re
from pathlib import Path

from superlearn.clients.client import Client, Place, interpreter, shipped
from superlearn.live.base import files
from superlearn.live.base.system import quote_path
from superlearn.pages.files import write_file

NAMES = ("learn", "learnings")
# How the shipped text, which is the plugin's, runs the command line.
PLUGIN_COMMAND = 'sh "${CLAUDE_PLUGIN_ROOT}/hooks/cli.sh" "${CLAUDE_PLUGIN_DATA}"'
_MARK = "<!-- Written by `superlearn install`. Delete this line to keep your own changes. -->"


def skill_file(folder: Path, name: str) -> Path:
    return folder / name / "SKILL.md"


def skill_text(place: Place, name: str) -> str:
    """The skill with this interpreter pinned, because `superlearn` need not be on the agent's PATH."""
    text = _adapted(skill_file(shipped("skills"), name).read_text(encoding="utf-8"), place.client)
    return f"{text.replace(PLUGIN_COMMAND, f'{quote_path(interpreter())} -I -m superlearn')}\n{_MARK}\n"


def _adapted(text: str, client: Client) -> str:
    """For a client that reads only a name and a description, and leaves what the user typed in their own message."""
    if client.is_default:
        return text
    only_if_asked = " Use only when the user asks for it." * ("disable-model-invocation: true" in text)
    text = re.sub(r"(?s)(\ndescription:[^\n]*).*?(\n---\n)", rf"\1{only_if_asked}\2", text, count=1)
    return text.replace("$ARGUMENTS", "see their latest message.").replace("CLAUDE.md", client.instructions)


def is_ours(folder: Path, name: str) -> bool:
    return _MARK.encode() in files.read(str(skill_file(folder, name)))


def is_outdated(place: Place, name: str) -> bool:
    written = files.read(str(skill_file(place.skills, name)))
    return is_ours(place.skills, name) and written != skill_text(place, name).encode()


def is_taken(folder: Path, name: str) -> bool:
    """Whether the user has a skill or a command of this name."""
    others = (skill_file(folder, name), *(folder.parent / "commands" / f"{name}.{end}" for end in ("md", "toml")))
    return not is_ours(folder, name) and any(path.exists() or path.is_symlink() for path in others)


def add(place: Place, name: str) -> bool:
    (place.skills / name).mkdir(parents=True, exist_ok=True)
    return write_file(skill_file(place.skills, name), skill_text(place, name))


def remove(folder: Path, name: str) -> bool:
    if not is_ours(folder, name):
        return False
    skill_file(folder, name).unlink()
    with contextlib.suppress(OSError):
        (folder / name).rmdir()
    return True
