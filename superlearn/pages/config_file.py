"""Changes one setting in a `config.toml`, keeping its comments, and finds the keys that have no effect."""

from difflib import get_close_matches
from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError

from superlearn.live.base.settings import FILE_LIMIT
from superlearn.pages.config import Config, project_may_set, read_config, validate_config
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import read_text, write_file

FILE = "config.toml"
KEYS = tuple(Config.model_fields)


def plain_key(name: str) -> str:
    return name.lower().replace("-", "_")


def no_such_key(name: str) -> str:
    close = get_close_matches(plain_key(name), KEYS, 1)
    return f"there is no setting {name!r}" + (f"; did you mean {close[0]!r}?" if close else "")


def parse_value(key: str, text: str) -> object:
    value = getattr(validate_config({key: text}, f"{text!r} is not allowed"), key)
    if value == float("inf"):
        raise SuperlearnError(f"{text!r} is not allowed: {key}: a cap is a finite number")
    return value


def written_keys(path: Path) -> list[str]:
    return list(_document(path))


def ignored_project_keys(user_file: Path, project_file: Path) -> list[str]:
    user, project = read_config(user_file), read_config(project_file)
    return sorted(key for key in project.model_fields_set if not project_may_set(key, project, user))


def change(path: Path, key: str, value: object | None) -> bool:
    """None removes the key. Works on a file whose other values are wrong, so that they can be mended one by one."""
    document = _document(path)
    spellings = [name for name in document if plain_key(name) == key]
    if value is None and not spellings:
        return False
    for name in spellings if value is None else spellings[:-1]:
        del document[name]
    if value is not None:
        document[spellings[-1] if spellings else key] = value
    newline = "\r\n" if path.exists() and b"\r\n" in path.read_bytes() else "\n"
    return write_file(path.resolve(), document.as_string().replace("\n", newline))


def _document(path: Path) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(read_text(path, FILE_LIMIT) if path.exists() else "")
    except (TOMLKitError, RecursionError) as error:
        raise SuperlearnError(f"{path}: is not valid TOML: {error}") from error
