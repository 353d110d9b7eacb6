"""Reads and edits the YAML header of a Markdown file."""

import io
import re
from contextlib import suppress
from typing import Any

import yaml
from frontmatter.default_handlers import YAMLHandler

HEADER_LIMIT = 32_000
NESTING_LIMIT = 16
ALIAS_LIMIT = 8

# Every value loads as text, since YAML's own guesses turn `no` into False and `1.10` into 1.1.
_TEXT_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_BARE_GLOB = re.compile(r"((?:^ *- |: |\[|, ) *)(\*[*./][^\s,\]]*)", re.MULTILINE)
_LOOSE_LINE = re.compile(r"""^ *(?:- |(\w[\w -]*):) *(?:"(.*)"|'(.*)'|(.*?))(?: +#.*)? *$""", re.MULTILINE)
_OFF = {
    **dict.fromkeys(("enabled", "active"), ("false", "no", "off")),
    "disabled": ("true", "yes"),
    "status": ("disabled", "inactive", "off"),
}
_ON_ONE_LINE = (
    "files",
    "commands",
    "cues",
    "tools",
    "read",
    "dir",
    "branch",
    "when",
    "unless",
    "first",
    "then",
    "asked",
)


def split_header(text: str) -> tuple[str, str]:
    """The header's YAML, or "" where there is none, and the body."""
    handler, start = YAMLHandler(), text.lstrip()
    if not handler.detect(start):
        return "", text
    try:
        header, body = handler.split(start)
    except ValueError:
        raise ValueError("its header opens with --- and is never closed") from None
    return _repaired(header.strip("\n")), body.lstrip("\n")


def load_header(header: str) -> dict[str, Any]:
    """Text, lists and mappings only. Raises ValueError with the cause."""
    if len(header) > HEADER_LIMIT:
        raise ValueError(f"its header is over {HEADER_LIMIT:,} characters")
    try:
        _check_shape(header)
        values = yaml.load(header, _TEXT_LOADER)
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", None) or "unreadable text"
        raise ValueError(
            f"its header is not valid YAML{f' at line {mark.line + 2}' if mark else ''}: {problem}"
        ) from None
    if values is not None and not isinstance(values, dict):
        raise ValueError("its header is not a list of `key: value` lines")
    return values or {}


def loose_header(header: str) -> dict[str, Any]:
    """Of another tool's file, with plain keys. Many read their headers line by line, so those are seldom valid YAML."""
    with suppress(ValueError):
        return {plain_key(key): value for key, value in load_header(header).items()}
    fields: dict[str, Any] = {}
    items: list[str] = []
    for key, *value in _LOOSE_LINE.findall(re.sub(" +", " ", header[:HEADER_LIMIT])):
        said = "".join(value).replace('\\"', '"')
        if key:
            items = []
            fields[plain_key(key)] = said or items
        else:
            items.append(said)
    return {key: value for key, value in fields.items() if value}


def is_switched_off(fields: dict[str, Any]) -> bool:
    return any(str(fields.get(key)).lower() in values for key, values in _OFF.items())


def plain_key(key: object) -> str:
    return re.sub(r"[\s-]+", "_", str(key).strip().lower())


def edit_header(header: str, changes: dict[str, Any]) -> str:
    """Set keys, or remove those set to None. Comments, order and the other keys stay."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    editor = YAML()
    editor.preserve_quotes = True
    editor.width = HEADER_LIMIT
    editor.indent(mapping=2, sequence=4, offset=2)
    editor.constructor.add_constructor("tag:yaml.org,2002:timestamp", _keep_date)
    try:
        values = editor.load(header)
    except (YAMLError, ValueError):  # a repeated key or an odd tag: the values are kept, if not the comments
        values = load_header(header)
    if values is not None and not isinstance(values, dict):  # the two libraries disagree on a few odd headers
        values = load_header(header)
    comments_only = "" if values is not None or not header.strip() else f"{header}\n"
    values = {} if values is None else values
    spellings = {plain_key(key): key for key in values}
    for key, value in changes.items():
        if value is None:
            values.pop(spellings.get(key, key), None)
        else:
            values[spellings.get(key, key)] = _styled(key, value)
    output = io.StringIO()
    editor.dump(values, output)
    return comments_only + output.getvalue().rstrip("\n")


def _repaired(header: str) -> str:
    """YAML refuses a bare `*.py` and tabs as indentation, though their meaning is plain."""
    if len(header) > HEADER_LIMIT or ("*" not in header and "\t" not in header):
        return header
    try:
        load_header(header)
    except ValueError:
        return _BARE_GLOB.sub(r'\1"\2"', re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), header))
    return header


def _keep_date(constructor: Any, node: Any) -> Any:
    try:
        return constructor.construct_yaml_timestamp(node)
    except ValueError:
        return node.value  # such as 2026-02-30


def _styled(key: str, value: Any) -> Any:
    from ruamel.yaml.comments import CommentedMap, CommentedSeq
    from ruamel.yaml.scalarstring import DoubleQuotedScalarString

    if isinstance(value, dict):
        fields = CommentedMap((name, _styled(name, item)) for name, item in value.items())
        if key in _ON_ONE_LINE:
            fields.fa.set_flow_style()
        return fields
    if isinstance(value, list):
        items = CommentedSeq(_styled("", item) for item in value)
        if key in _ON_ONE_LINE:
            items.fa.set_flow_style()
        return items
    # Other readers follow YAML 1.1, where these words are booleans and `?` or `:` can end an item in brackets.
    needs_quotes = isinstance(value, str) and re.fullmatch(r"yes|no|on|off|[?:].*|.*[?:]\S*", value, re.I | re.S)
    return DoubleQuotedScalarString(value) if needs_quotes else value


def _check_shape(header: str) -> None:
    depth = aliases = 0
    for event in yaml.parse(header, _TEXT_LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        aliases += isinstance(event, yaml.AliasEvent)
        if depth > NESTING_LIMIT:
            raise ValueError(f"its header nests deeper than {NESTING_LIMIT} levels")
        if aliases > ALIAS_LIMIT:
            raise ValueError(f"its header has more than {ALIAS_LIMIT} YAML aliases")
