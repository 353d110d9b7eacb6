"""Everything that a command prints goes through here, so that no page can put escape codes on a terminal."""

import datetime
import json
import os
import shutil
import sys
from collections.abc import Sequence

import click

from superlearn.live.text import one_line, printable


def say(text: str = "", *, color: str | None = None, bold: bool = False, error: bool = False) -> None:
    text = printable(text)
    styled = (color or bold) and not os.environ.get("NO_COLOR")
    click.echo(click.style(text, fg=color, bold=bold or None) if styled else text, err=error)


def warn(text: str) -> None:
    say(text, color="yellow", error=True)


def say_json(value: object, *, indent: int | None = 2) -> None:
    text = json.dumps(value, indent=indent, ensure_ascii=False, default=_plain)
    # JSON leaves some characters raw that terminals obey, or that `splitlines` breaks at.
    risky = {
        ord(mark): f"\\u{ord(mark):04x}" for mark in set(text) if mark in "\u2028\u2029" or printable(mark) != mark
    }
    click.echo(text.translate(risky))


def say_table(titles: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """A terminal gets aligned columns, with the last cut to fit. A pipe gets whole values between tabs."""
    cells = [[one_line(str(cell)) for cell in row] for row in rows]
    if not sys.stdout.isatty():
        say("\n".join("\t".join(row) for row in cells))
        return
    widths = [max(len(row[column]) for row in (titles, *cells)) for column in range(len(titles) - 1)]
    room = max(shutil.get_terminal_size().columns - sum(widths) - 2 * len(widths), 30)
    for row in (titles, *cells):
        leading = (cell.ljust(width) for cell, width in zip(row, widths, strict=False))
        say("  ".join([*leading, one_line(row[-1], room)]), bold=row is titles)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def can_ask() -> bool:
    """Whether a person is there to answer."""
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


def _plain(value: object) -> object:
    if isinstance(value, datetime.date):
        return value.isoformat()
    return value.model_dump(mode="json") if hasattr(value, "model_dump") else str(value)
