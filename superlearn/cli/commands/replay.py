import contextlib
import dataclasses
import json
import os
import textwrap
from pathlib import Path

import click

from superlearn.backfill.firing import Fired, fire
from superlearn.backfill.payload_files import Payload, moved, parse_payloads
from superlearn.backfill.scratch import copy_for_hooks, scratch_environment
from superlearn.cli.agent_option import agent_option
from superlearn.cli.options import current_project, json_option, read_standard_input, start_folder
from superlearn.cli.output import say, say_json, warn
from superlearn.clients.client import Client
from superlearn.live.base.event import AFTER_CALL
from superlearn.live.base.redact import redact
from superlearn.live.base.settings import Settings
from superlearn.live.base.text import one_line
from superlearn.live.clients import client_named
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import TEXT_LIMIT, read_text

_LABEL_WIDTH = 10


@click.command(
    "replay",
    epilog="""\b
Example:
  echo '{"hook_event_name": "UserPromptSubmit", "prompt": "No, use pnpm"}' | superlearn replay -""",
)
@click.argument("names", metavar="FILE...", nargs=-1, required=True, type=click.Path(allow_dash=True, readable=False))
@click.option("--write", is_flag=True, help="Use the real store, not a scratch copy.")
@agent_option
@json_option
def command(names: tuple[str, ...], client: Client, write: bool, as_json: bool) -> None:
    """Run hook payloads (JSON or JSONL, - for stdin) through the real hooks, and show what each did."""
    sources = [(name, payload) for name in names for payload in parse_payloads(client, _read(name), name)]
    project = current_project(or_personal=not write)
    if (mode := Settings(project.store).mode) != "on":
        warn(f"The mode is {mode} here, and the hooks obey it.")
    if any(client_named(client.name).sender_of(payload) != client.name for _, payload in sources):
        warn(f"Not all of this is from {client.title}. For another agent's payloads, add --agent.")
    results = []
    with contextlib.nullcontext(project) if write else copy_for_hooks(project) as target:
        environment = os.environ if write else scratch_environment(target)
        payloads = moved([payload for _, payload in sources], project.worktree, target.worktree)
        for (name, original), payload in zip(sources, payloads, strict=True):
            fired = fire(target, client, payload, environment)
            results.append({"file": name, "input": _gist(client, original), **dataclasses.asdict(fired)})
            if not as_json:
                _show(name, _gist(client, original), fired)
    if as_json:
        say_json(results)
    if failed := [result["event"] for result in results if result["error"]]:
        raise SuperlearnError(f"the {failed[0]} hook failed")


def _read(name: str) -> str:
    if name != "-":
        return read_text(start_folder() / Path(name))
    return read_standard_input(TEXT_LIMIT)


def _gist(client: Client, payload: Payload) -> str:
    event = client_named(client.name).event_from(AFTER_CALL, payload | {"session_id": "replay"})
    calls = (
        [f"{call.tool} {call.command or ' '.join(file.path for file in call.files)}".strip() for call in event.calls]
        if event
        else []
    )
    return one_line(redact("; ".join(calls) or (event.text or event.source if event else ""), 1000), 200)


def _show(name: str, gist: str, fired: Fired) -> None:
    say(
        f"{fired.event}  {name}  " + (f"{fired.milliseconds:.0f} ms" if fired.ran else "no hook runs for this"),
        bold=True,
    )
    _row("in", gist)
    if fired.ran:
        _row(fired.decision, fired.reason)
        _row("model", fired.context or ("" if fired.decision else "(nothing)"))
        _row("user", fired.message)
        _row("trace", "\n".join(json.dumps(record, ensure_ascii=False) for record in fired.trace) or "(nothing)")
        _row("error", fired.error, "red")


def _row(label: str, text: str, color: str | None = None) -> None:
    if text:
        say(f"  {label}".ljust(_LABEL_WIDTH) + textwrap.indent(text, " " * _LABEL_WIDTH).lstrip(), color=color)
