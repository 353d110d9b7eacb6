"""`superlearn`: finds the command, and turns a failure into one line."""

import importlib
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from superlearn import __version__

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# A command's module is imported only when it runs, which keeps `--help` quick.
GROUPS = {
    "Every day": {
        "status": "One screen: learned, caught, spent, broken",
        "review": "Go through all that needs you, one key an item",
        "learn": "Teach a rule now",
        "list": "List the pages",
        "edit": "Change a page in your editor",
        "undo": "Take back the last change to pages",
        "forget": "Delete pages for good",
    },
    "Set up": {
        "install": "Wire the hooks into Claude Code, Codex or Gemini CLI",
        "uninstall": "Remove the hooks and keep the pages",
        "demo": "Watch a correction become a rule, in a scratch project",
        "backfill": "Learn from past sessions",
        "import": "Read another tool's store, or CLAUDE.md",
        "mcp": "Serve the pages to any other agent, over MCP",
        "config": "Show or change settings",
        "doctor": "Check the install and name each fix",
    },
    "Look things up": {
        "search": "Find pages by words, tag, file, type or date",
        "show": "Print one page",
        "guard": "Show or set what a page stops",
        "report": "Open a full report in the browser",
    },
    "Tend the pages, also from scripts": {
        "reinforce": "Mark a page as having helped",
        "audit": "Check pages against the repository and each other",
        "prune": "Clear out stale pages",
        "share": "Copy pages to the team's shelf in git",
        "propose": "Turn findings and proven pages into rules, checks and skills",
        "finding": "Record code review findings",
        "export": "Write the pages as Markdown or JSONL",
        "restore": "Bring back pages that went missing with the store",
    },
    "Look inside": {
        "explain": "Show what a prompt would teach, and why",
        "recall": "Show what a prompt, command, file or error brings back",
        "replay": "Run hook payloads through the real hooks",
        "summarize": "Learn from the waiting trace now",
        "index": "Rebuild the index and repair git conflicts in pages",
    },
}
SUMMARIES = {name: summary for commands in GROUPS.values() for name, summary in commands.items()}
# Words that other tools taught people. They are suggested, never run.
_MEANT = {
    **dict.fromkeys(("init", "setup"), "install"),
    **dict.fromkeys(("add", "remember", "teach"), "learn"),
    **dict.fromkeys(("delete", "remove", "rm"), "forget"),
    **dict.fromkeys(("cat", "view"), "show"),
    **dict.fromkeys(("find", "grep"), "search"),
    "help": "--help",
    "version": "--version",
    "completion": "config --help",
}
_CAN_CHANGE_GUARDS = ("guard", "forget", "learn", "review", "prune", "audit", "import", "edit", "undo")
INTERRUPTED, READER_GONE = 130, 141  # as a shell reports SIGINT and SIGPIPE


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUMMARIES:
            if ctx.resilient_parsing:
                return None
            from difflib import get_close_matches

            close = [_MEANT.get(word, word) for word in get_close_matches(cmd_name.lower(), [*SUMMARIES, *_MEANT], 1)]
            ctx.fail(f"No such command {cmd_name!r}." + (f" Did you mean {close[0]!r}?" if close else ""))
        module = f"{cmd_name}_" if cmd_name in ("import", "list") else cmd_name
        command: click.Command = importlib.import_module(f"superlearn.cli.commands.{module}").command
        return command

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        """Click's own would import every command for its summary."""
        from click.shell_completion import CompletionItem

        names = [CompletionItem(name, help=text) for name, text in SUMMARIES.items() if name.startswith(incomplete)]
        return names + click.Command.shell_complete(self, ctx, incomplete)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in GROUPS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(9), summary) for name, summary in commands.items()])

    def invoke(self, ctx: click.Context) -> object:
        from superlearn.live.base.text import printable
        from superlearn.pages.errors import SuperlearnError

        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            ctx.exit(READER_GONE)
        except (KeyboardInterrupt, click.Abort) as error:
            if isinstance(error, click.Abort) and not isinstance(error.__context__, KeyboardInterrupt):
                raise
            click.echo("\nInterrupted.", err=True)
            ctx.exit(INTERRUPTED)
        except click.NoSuchOption as error:
            if error.option_name == "-C":
                raise click.UsageError("-C goes before the command: superlearn -C DIR COMMAND", ctx) from error
            raise
        except (SuperlearnError, OSError) as error:
            raise click.ClickException(printable(_cause(error))) from error


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="""\b
Examples:
  superlearn install                      start learning in this project
  superlearn learn "Use pnpm, not npm"    teach it yourself
  superlearn status                       see what it has done
  superlearn config --help                set up shell completion""",
)
@click.option(
    "-C",
    "folder",
    metavar="DIR",
    type=click.Path(path_type=Path, file_okay=False),
    default=os.curdir,
    help="Run as if started in DIR.",
)
@click.version_option(__version__, message="superlearn %(version)s")
@click.pass_context
def cli(ctx: click.Context, folder: Path) -> None:
    """Correct your coding agent once."""
    from superlearn.live.clients import SHELL_VARIABLES

    try:
        ctx.obj = folder.absolute()
    except FileNotFoundError as error:
        raise click.ClickException("the current directory has been deleted; change to another") from error
    # A client sets its variable for the agent's shell, and for the `!` commands that the user types there.
    if ctx.invoked_subcommand in _CAN_CHANGE_GUARDS and any(map(os.environ.get, SHELL_VARIABLES)):
        from superlearn.upkeep.guarding import watching_guards

        ctx.with_resource(watching_guards(ctx.obj, f"superlearn {ctx.invoked_subcommand}"))


def main() -> None:
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif hasattr(stream, "reconfigure"):
            # A pipe gets UTF-8 whatever the code page; a terminal keeps its own, and never fails on a character.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    try:
        cli(prog_name="superlearn")
    except OSError as error:  # from `--help` or `--version`, which run before any command
        sys.exit(f"Error: {_cause(error)}")
    finally:
        _drop_unwritable_output()


def _drop_unwritable_output() -> None:
    """Python would try it again at exit, complain, and change the exit status."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
