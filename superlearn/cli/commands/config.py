import contextlib
import json
import os
from pathlib import Path

import click

from superlearn.cli.options import current_project, json_option
from superlearn.cli.output import say, say_json, say_table, warn
from superlearn.live.base.settings import settle
from superlearn.live.base.store import user_home
from superlearn.memory.backup import known_projects
from superlearn.memory.editing import refresh
from superlearn.memory.tracking import sync_ignore_rules
from superlearn.pages import config_file
from superlearn.pages.config import Config, load_config, project_may_set, read_config
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import locked, refuse_links
from superlearn.pages.project import Project, project_held_by

_user_option = click.option("--user", is_flag=True, help="Your own settings, which hold in every project.")


def _known_key(_: click.Context, __: click.Parameter, name: str) -> str:
    if config_file.plain_key(name) not in config_file.KEYS:
        raise click.BadParameter(config_file.no_such_key(name))
    return config_file.plain_key(name)


_key_argument = click.argument(
    "key", callback=_known_key, shell_complete=lambda _, __, start: [k for k in config_file.KEYS if k.startswith(start)]
)


@click.group(
    "config",
    invoke_without_command=True,
    epilog="""\b
Examples:
  superlearn config set mode recall-only
  superlearn config set --user extractor offline

\b
For shell completion, add one line to your shell's start-up file:
  bash  eval "$(_SUPERLEARN_COMPLETE=bash_source superlearn)"
  zsh   eval "$(_SUPERLEARN_COMPLETE=zsh_source superlearn)"
  fish  _SUPERLEARN_COMPLETE=fish_source superlearn | source""",
)
@_user_option
@json_option
@click.pass_context
def command(ctx: click.Context, user: bool, as_json: bool) -> None:
    """Show or change the settings of this project, or with --user your own."""
    ctx.default_map = {name: {"user": user, "as_json": as_json} for name in command.commands}
    if ctx.invoked_subcommand is None:
        ctx.invoke(show, user=user, as_json=as_json)


@command.command("show")
@_user_option
@json_option
def show(user: bool, as_json: bool) -> None:
    """List every setting with its value and where that comes from."""
    values = _in_effect(user).model_dump()
    if as_json:
        say_json(values)
        return
    own = read_config(_user_file())
    rows = []
    for key, value in values.items():
        origin = "project" if value != getattr(own, key) else "user" if key in own.model_fields_set else "default"
        origin = "environment" if key == "extractor" and os.environ.get("SUPERLEARN_EXTRACTOR") else origin
        rows.append((key, _written(value), origin, Config.model_fields[key].description))
    say_table(("SETTING", "VALUE", "FROM", "MEANING"), rows)


@command.command("get")
@_key_argument
@_user_option
@json_option
def get(key: str, user: bool, as_json: bool) -> None:
    """Print the value that is in effect."""
    value = getattr(_in_effect(user), key)
    say_json(value) if as_json else say(_written(value))


@command.command("set", context_settings={"ignore_unknown_options": True})
@_key_argument
@click.argument("text", metavar="VALUE")
@_user_option
def set_(key: str, text: str, user: bool) -> None:
    """Change one setting."""
    value = config_file.parse_value(key, text)
    if not user and not project_may_set(key, Config().model_copy(update={key: value}), read_config(_user_file())):
        raise SuperlearnError(f"a project can't set {key} to {text}, because anyone can write its file; add --user")
    say(f"Set {key} to {_written(value)} in {_change(key, value, user)}.")
    if (effective := getattr(_in_effect(user=False), key)) != value:
        warn(f"Here it is still {_written(effective)}; `superlearn config` shows where that comes from.")
    if (key, value) == ("extractor", "api") and not ((own := read_config(_user_file())).api_url and own.api_model):
        warn("It needs api_url and api_model too. Until both are set, learning stays offline.")


@command.command("unset")
@_key_argument
@_user_option
def unset(key: str, user: bool) -> None:
    """Take one setting out of the file."""
    say(f"{key} is not set in {_change(key, None, user)} now.")


def _change(key: str, value: object | None, user: bool) -> Path:
    if user:
        path = _user_file()
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = path.parent / "home.lock"
    else:
        project = current_project()
        path, lock = (
            refuse_links(project.make() / config_file.FILE, project.root),
            project.make("local") / "config.lock",
        )
    with locked(lock, 10):
        config_file.change(path, key, value)
        if not user:
            settle(project.store, key)
    for root in known_projects(path.parent) if user and key == "track_pages" else []:
        with contextlib.suppress(SuperlearnError):
            sync_ignore_rules(project_held_by(root))
    if here := _project_here():
        sync_ignore_rules(here)
        if key == "hold_turns" and here.folder.is_dir():
            refresh(here, whole=False)
    return path


def _in_effect(user: bool) -> Config:
    project = None if user else _project_here()
    return project.config if project else load_config(_user_file(), None)


def _project_here() -> Project | None:
    with contextlib.suppress(SuperlearnError):
        return current_project()
    return None


def _user_file() -> Path:
    return Path(user_home(), config_file.FILE)


def _written(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)
