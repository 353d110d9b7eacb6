"""The user's `config.toml`, which we only ever read, and the trust that it records."""

import hashlib
import json
import tomllib
from pathlib import Path
from typing import Any

from superlearn.clients.settings import SIZE_LIMIT, Entry
from superlearn.live.base.fastjson import field_of, text_of
from superlearn.live.clients.codex import config_file, event_key, trust_key
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import read_text

Table = dict[str, Any]


def load() -> Table:
    """Raises SuperlearnError."""
    path = Path(config_file())
    try:
        return tomllib.loads(read_text(path, SIZE_LIMIT)) if path.exists() else {}
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise SuperlearnError(f"{path}: is not valid TOML: {error}") from error


def table(config: object, *keys: str) -> Table:
    for key in keys:
        config = field_of(config, key)
    return config if isinstance(config, dict) else {}


def trusts_folder(config: Table, root: Path) -> bool:
    levels = {
        Path(folder).resolve(): text_of(each, "trust_level") for folder, each in table(config, "projects").items()
    }
    return levels.get(root) == "trusted"


def trusts_hook(config: Table, file: Path, entry: Entry, hook: Table) -> bool:
    """Trust holds for one command in one position. Of a hook with settings of the user's, we know only the position."""
    keys = (trust_key(str(path), entry.event, entry.group, entry.place) for path in (file, file.resolve()))
    state = next(filter(None, (table(config, "hooks", "state", key) for key in keys)), {})
    if state.get("enabled") is False or "trusted_hash" not in state:
        return False
    if entry.matcher or set(hook) != {"type", "command"}:
        return True
    whole = hook | {"async": False, "timeout": 1 if entry.event == "SessionEnd" else 600}
    group = {"event_name": event_key(entry.event), "hooks": [whole]}
    data = json.dumps(group, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode("utf-8", "replace")
    return bool(state["trusted_hash"] == f"sha256:{hashlib.sha256(data).hexdigest()}")
