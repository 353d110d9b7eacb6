"""The public surface as a flat list of names: commands, flags, choices, JSON keys, settings, scripts and Python."""

import inspect
import json

import click

import superlearn
from superlearn.cli.main import cli
from superlearn.clients.known import CLIENTS
from superlearn.mcp_server import Tools
from superlearn.pages.config import Config

FINDING = "--project a --skill b --dimension quality --severity low --category float-money --message float"
# Each is run with --json, in this order. A `~` stands for a space inside one argument.
SCENARIO = [
    "install",
    "summarize",
    "learn Always~use~pnpm,~never~yarn.",
    "list",
    "show cents",
    "search pnpm",
    "reinforce cents",
    "undo --dry-run",
    "review",
    "guard",
    "guard use-pnpm-never-yarn",
    "recall --command yarn~add~zod",
    "recall --file src/cart.py",
    "explain Always~use~tabs.",
    "share cents",
    "audit",
    "prune",
    "import",
    "import CLAUDE.md",
    "index",
    *(f"finding add {FINDING} --run-id {run} --file src/{run}.py" for run in "abc"),
    "propose",
    "backfill --dry-run transcript.jsonl",
    "replay payload.json",
    "config",
    "status",
    "report --no-open",
    "forget cents",
    "restore",
    "doctor",
    "uninstall",
    "doctor",  # now it has a finding for certain
]


def static_names():
    yield from _command_names(cli, "superlearn")
    yield from (f"setting {key}" for key in Config.model_fields)
    for client in CLIENTS.values():
        prefix = "hook" if client.is_default else f"{client.name} hook"
        yield from (f"{prefix} {event} {script}" for event, script in client.hooks.items())
    for tool in (Tools.recall, Tools.search, Tools.learn):
        yield from (f"mcp {tool.__name__} {name}" for name in list(inspect.signature(tool).parameters)[1:])
    for name in superlearn.__all__:
        value = getattr(superlearn, name)
        yield f"python {name}"
        for place, parameter in enumerate(
            inspect.signature(value).parameters.values() if inspect.isfunction(value) else ()
        ):
            yield f"python {name} {'*' if parameter.kind is parameter.KEYWORD_ONLY else place} {parameter.name}"


def json_names(workspace, data):
    workspace.write("src/cart.py", "")
    workspace.write("CLAUDE.md", "- Never commit to main.\n")
    workspace.write("transcript.jsonl", (data / "transcripts/interactive-corrections.jsonl").read_bytes())
    workspace.write("payload.json", (data / "payloads/PreToolUse.Bash.json").read_bytes())
    workspace.write_page("cents", "Store money as integer cents.", files=["src/cart.py"])
    workspace.write_page("weak", "Seed with scripts/gone.py.", confidence=0.3, last_seen="2020-01-01")
    for line in SCENARIO:
        words = [word.replace("~", " ") for word in line.split()]
        yield from _keys(json.loads(workspace.cli(*words, "--json", exit_code=(0, 1)).stdout), f"json {words[0]} ")


def _command_names(command, path):
    yield path
    for parameter in command.params:
        names = parameter.opts if isinstance(parameter, click.Option) else []
        yield from (f"{path} {name}" for name in names)
        yield from (f"{path} {parameter.opts[0]}={choice}" for choice in getattr(parameter.type, "choices", ()))
    context = click.Context(command)
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from _command_names(command.get_command(context, name), f"{path} {name}")


def _keys(value, path):
    if isinstance(value, list):
        for item in value:
            yield from _keys(item, f"{path}[]")
    for key, item in value.items() if isinstance(value, dict) else ():
        yield f"{path}.{key}"
        yield from _keys(item, f"{path}.{key}")
