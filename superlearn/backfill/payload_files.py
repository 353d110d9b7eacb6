"""Hook payloads that a person saved or wrote by hand."""

import json
import re
from pathlib import Path
from typing import Any

from superlearn.clients.client import Client
from superlearn.pages.errors import SuperlearnError

Payload = dict[str, Any]
MOST_PAYLOADS = 5000
_NEXT_VALUE = re.compile(r"\S")
_PATH_KEYS = ("file_path", "notebook_path", "path")


def parse_payloads(client: Client, text: str, origin: str) -> list[Payload]:
    """One JSON object, an array of them, or several in a row as in JSONL."""
    payloads: list[Payload] = []
    events = {event.lower(): event for event in client.hooks}
    decoder, end = json.JSONDecoder(), 0
    while found := _NEXT_VALUE.search(text, end):
        try:
            value, end = decoder.raw_decode(text, found.start())
        except (ValueError, RecursionError) as error:
            raise SuperlearnError(f"{origin}: is not JSON or JSONL: {error}") from error
        for payload in value if isinstance(value, list) else [value]:
            if not isinstance(payload, dict) or not isinstance(event := payload.get("hook_event_name"), str):
                line = text.count("\n", 0, found.start()) + 1
                raise SuperlearnError(f'{origin}:{line}: is not a hook payload: it has no "hook_event_name"')
            payloads.append(payload | {"hook_event_name": events.get(event.strip().lower(), event)})
        if len(payloads) > MOST_PAYLOADS:
            raise SuperlearnError(f"{origin}: holds more than {MOST_PAYLOADS:,} payloads")
    if not payloads:
        raise SuperlearnError(f"{origin}: holds no payload")
    return payloads


def moved(payloads: list[Payload], checkout: Path, target: Path) -> list[Payload]:
    """The payloads as if sent from `target`. The outermost folder of a foreign one stands for the project's top."""
    folders = sorted({Path(p["cwd"]) for p in payloads if isinstance(p.get("cwd"), str) and p["cwd"]})
    tops = [checkout, *(folder for folder in folders if folder.is_absolute())]

    def move(path: object) -> object:
        top = next((top for top in tops if isinstance(path, str) and Path(path).is_relative_to(top)), None)
        return str(target / Path(str(path)).relative_to(top)) if top else path

    def rewritten(payload: Payload) -> Payload:
        cwd = payload.get("cwd")
        changes = {"cwd": move(str(checkout / cwd)) if isinstance(cwd, str) else str(target)}
        if isinstance(arguments := payload.get("tool_input"), dict):
            changes["tool_input"] = arguments | {key: move(arguments[key]) for key in _PATH_KEYS if key in arguments}
        return payload | changes | {"session_id": payload.get("session_id") or "replay"}

    return [rewritten(payload) for payload in payloads]
