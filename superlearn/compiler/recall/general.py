"""Reads the tables of general knowledge that lie beside this file."""

from pathlib import Path

from superlearn.live.base.terms import terms


def sections(name: str) -> dict[str, dict[str, str]]:
    """A table is `[section]` lines, each followed by `key: value` lines. An indented line continues a value."""
    found: dict[str, dict[str, str]] = {}
    text = Path(__file__).with_name("tables").joinpath(f"{name}.txt").read_text(encoding="utf-8")
    for line in text.replace("\n  ", " ").splitlines():
        if line.startswith("["):
            section = found[line.strip("[]")] = {}
        elif line and not line.startswith("#"):
            field, _, section[field] = line.partition(": ")
    return found


def items(value: str) -> list[str]:
    return [item.strip() for item in value.split(",") if item.strip()]


def phrases(value: str) -> list[str]:
    """Each item as its terms, with a space between them."""
    return list(dict.fromkeys(" ".join(terms(item)) for item in items(value)))
