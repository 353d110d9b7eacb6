"""Renders an overview as one HTML file that can load nothing and run only its own script."""

import base64
import functools
import hashlib
import re
from pathlib import Path

import jinja2
from markupsafe import Markup, escape

from superlearn import __version__
from superlearn.live.base.text import printable
from superlearn.report.inbox import KINDS
from superlearn.report.overview import BAND_NAMES, Overview
from superlearn.report.page_data import page_data

_ASSETS = Path(__file__).parent / "assets"
_STYLES = ("base.css", "summary.css", "pages.css")
_SCRIPTS = ("elements.js", "page.js", "list.js")
_CODE = re.compile(r"`([^`\n]+)`")
_PLAIN_COMMAND = re.compile(r"`(superlearn [a-z_ -]+)`")


def render(view: Overview) -> str:
    style, script = _joined(_STYLES), _joined(_SCRIPTS)
    policy = (
        f"default-src 'none'; style-src {_source(style)}; script-src {_source(script)}; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    peak = max(max(each.corrections, each.repeats_after_shown, each.catches) for each in view.timeline.periods)
    template = _environment().get_template("report.html")
    return template.render(
        view=view,
        pages=page_data(view),
        kinds=KINDS,
        band_names=BAND_NAMES,
        axis_top=axis_top(peak),
        version=__version__,
        policy=policy,
        style=Markup(style),
        script=Markup(script),
    )


def is_report(path: Path) -> bool:
    with path.open("rb") as file:
        return " · superlearn</title>".encode() in file.read(4096)


def axis_top(peak: int) -> int:
    """A round, even number at or above `peak`, so that the middle line is a whole count too."""
    scale = 10 ** (len(str(peak)) - 1)
    return int(next(step * scale for step in (2, 4, 6, 8, 10) if step * scale >= peak))


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_ASSETS),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters.update(number="{:,}".format, printable=printable, prose=_prose, commands=_PLAIN_COMMAND.findall)
    return environment


def _prose(text: str) -> Markup:
    """Text, with what stands between backticks set as code."""
    return Markup(_CODE.sub(r"<code>\1</code>", str(escape(printable(text)))))


def _joined(names: tuple[str, ...]) -> str:
    return "".join((_ASSETS / name).read_text("utf-8") for name in names)


def _source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
