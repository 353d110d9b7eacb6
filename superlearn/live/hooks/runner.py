"""The life of a hook process: read the payload, run the handler, print the reply, exit 0 whatever happens."""

from __future__ import annotations

import os
import sys

from superlearn.live.base import fastjson
from superlearn.live.base.store import find_store
from superlearn.live.base.system import set_deadline
from superlearn.live.clients import client_named
from superlearn.live.hooks.hook import Hook

_MEGABYTE = 1 << 20
PAYLOAD_LIMIT = 64 * _MEGABYTE
_INPUT_SECONDS = 1.0
_WORK_SECONDS = 3.0


def run(kind: str) -> None:
    """`kind` is that of the event. The command line names the client."""
    try:
        if os.environ.get("SUPERLEARN_DISABLE", "") in ("", "0"):
            reply = _respond(kind).encode()
            while reply:
                reply = reply[os.write(1, reply) :]
    finally:
        os._exit(0)  # also skips the interpreter's teardown, a tenth of a hook's time


def _respond(kind: str) -> str:
    named, payload = client_named("".join(sys.argv[1:2])), _read_payload()
    set_deadline(_WORK_SECONDS)
    if not (sender := named.sender_of(payload)):
        return ""
    client = client_named(sender)
    event = client.event_from(kind, payload)
    store = event and find_store(event.cwd, event.launch_folder)
    if not event or not store:
        return ""
    event.origin = event.origin or client.NAME
    hook = Hook(client, event, store)
    if hook.settings.mode == "off":
        return ""
    if "SUPERLEARN_PLUGIN_DATA" in os.environ or client is not named:
        from superlearn.live.hooks import plugin

        if not plugin.takes_over(hook):
            return client.render(event, hook.reply)
    try:
        event.catch_up(store)
        if event.restarted:
            from superlearn.live.hooks.session_start import restart

            restart(hook)
        __import__(f"superlearn.live.hooks.{event.kind}", fromlist=["handle"]).handle(hook)
    except Exception as error:
        from superlearn.live.base.log import log_error

        log_error(store, event.name, error)
    return client.render(event, hook.reply)


def _read_payload() -> object:
    """Stops at the end of the JSON, because the client may keep the pipe open."""
    data = bytearray()
    set_deadline(_INPUT_SECONDS)
    try:
        while chunk := os.read(0, _MEGABYTE):
            data += chunk
            if len(data) // _MEGABYTE > (len(data) - len(chunk)) // _MEGABYTE:
                set_deadline(_INPUT_SECONDS)  # a large payload on a busy machine is slow, not stuck
            if len(data) > PAYLOAD_LIMIT:
                return None
            if len(chunk) % 4096 and chunk.rstrip().endswith(b"}"):  # a full pipe means that more is coming
                try:
                    return fastjson.loads(bytes(data))
                except ValueError:
                    continue
    except TimeoutError:
        pass
    return fastjson.loads(bytes(data))
