"""What an install created, so that uninstalling removes that and nothing else."""

import contextlib
from pathlib import Path

from pydantic import BaseModel, ValidationError

from superlearn.clients.client import Place
from superlearn.live.base import files
from superlearn.live.base.store import user_home
from superlearn.live.base.text import digest
from superlearn.pages.files import write_file


class Receipt(BaseModel):
    v: int = 1
    created: list[str] = []  # the settings file and folders that did not exist
    were_empty: dict[str, str] = {}  # see HookFile.empty_containers
    blank: str | None = None  # the text of a settings file that held only space


def load_receipt(place: Place) -> Receipt:
    """Without one, uninstalling still removes the hooks, and leaves an empty file."""
    try:
        return Receipt.model_validate_json(files.read(str(_path(place))))
    except ValidationError:
        return Receipt()


def has_receipt(place: Place) -> bool:
    return _path(place).is_file()


def save_receipt(place: Place, receipt: Receipt) -> None:
    Path(user_home()).mkdir(mode=0o700, parents=True, exist_ok=True)
    _path(place).parent.mkdir(exist_ok=True)
    write_file(_path(place), receipt.model_dump_json())


def drop_receipt(place: Place) -> None:
    with contextlib.suppress(OSError):
        _path(place).unlink()
        _path(place).parent.rmdir()
        _path(place).parent.parent.rmdir()


def _path(place: Place) -> Path:
    return Path(user_home(), "installs", f"{digest(str(place.settings))}.json")
