"""Everything that a command prints goes through here, so that no page can put escape codes on a terminal."""

import datetime
import json
import os
import select
import shutil
import sys
import unicodedata
from collections.abc import Container, Sequence

import click

from superlearn.live.base.text import one_line, printable

_NARROWEST_COLUMN = 30
_DIFF_COLORS = {"+": "green", "-": "red", "@": "cyan"}


def say(text: str = "", *, color: str | None = None, bold: bool = False, error: bool = False) -> None:
    text = printable(text)
    styled = (color or bold) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    click.echo(click.style(text, fg=color, bold=bold or None) if styled else text, err=error)


def warn(text: str) -> None:
    say(text, color="yellow", error=True)


def say_diff(diff: str) -> None:
    for line in diff.split("\n") if diff else ():
        say(line, color=_DIFF_COLORS.get(line[:1]))


def say_json(value: object, *, indent: int | None = 2) -> None:
    text = json.dumps(value, indent=indent, ensure_ascii=False, default=_plain)
    # JSON leaves some characters raw that terminals obey, or that `splitlines` breaks at.
    risky = {
        ord(mark): f"\\u{ord(mark):04x}" for mark in set(text) if mark in "\u2028\u2029" or printable(mark) != mark
    }
    click.echo(text.translate(risky))


def say_table(titles: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """A pipe gets whole values between tabs. A terminal gets aligned columns, with the last cut to fit.

    Where too little of the last column would be left, it goes on a line of its own.
    """
    cells = [[one_line(str(cell)) for cell in row] for row in rows]
    if not sys.stdout.isatty():
        if cells:
            say("\n".join("\t".join(row) for row in cells))
        return
    widths = [max(_width(row[column]) for row in (titles, *cells)) for column in range(len(titles))]
    columns = shutil.get_terminal_size().columns
    room = columns - sum(width + 2 for width in widths[:-1])
    for row in (titles, *cells):
        leading = "".join(
            cell + " " * (width + 2 - _width(cell)) for cell, width in zip(row[:-1], widths, strict=False)
        )
        if room >= min(widths[-1], _NARROWEST_COLUMN):
            say(leading + _cut(row[-1], room), bold=row is titles)
        else:
            below = f"\n  {_cut(row[-1], columns - 2)}" if row is not titles and row[-1] else ""
            say(leading.rstrip() + below, bold=row is titles)


def _width(text: str) -> int:
    """In terminal cells: an East Asian character takes two, and a combining mark none."""
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(mark) in "WF") for mark in text if not unicodedata.combining(mark))


def _cut(text: str, room: int) -> str:
    if _width(text) <= room:
        return text
    text = text[:room]
    while text and _width(text) >= room:
        text = text[:-1]
    return f"{text.rstrip()}…"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def can_ask() -> bool:
    """Whether a person is there to answer."""
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


def read_key(question: str, keys: Container[str]) -> str:
    """Waits for one of `keys`. Any other is passed over, so Enter pressed out of habit answers nothing."""
    click.echo(f"{printable(question)} ", nl=False)
    while (key := _next_key().replace("\r", "\n")) not in keys or len(key) != 1:
        if key in ("", "\x04"):
            raise click.Abort
    click.echo(key.strip())
    return key


def _next_key() -> str:
    if sys.platform == "win32" or not sys.stdin.isatty():
        return click.getchar()
    import termios
    import tty

    terminal = sys.stdin.fileno()
    settings = termios.tcgetattr(terminal)
    try:
        tty.setcbreak(terminal, termios.TCSANOW)  # click's own reader would drop what was typed ahead
        key = os.read(terminal, 1)
        while key.startswith(b"\x1b") and select.select([terminal], [], [], 0.02)[0] and len(key) < 32:
            key += os.read(terminal, 1) or b"\0"  # an arrow key is several bytes
        return key.decode("latin-1")
    finally:
        termios.tcsetattr(terminal, termios.TCSANOW, settings)


def _plain(value: object) -> object:
    if isinstance(value, datetime.date):
        return value.isoformat()
    return value.model_dump(mode="json") if hasattr(value, "model_dump") else str(value)
