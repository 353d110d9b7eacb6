"""A program written against a release keeps working. Lines may be added to `surface.txt`, and never taken out."""

from pathlib import Path

from support.surface import json_names, static_names
from support.workspace import DATA

PINNED = set(Path(__file__).with_name("surface.txt").read_text().splitlines())


def test_commands_flags_settings_hooks_and_python_names_are_as_pinned():
    assert set(static_names()) == {name for name in PINNED if not name.startswith("json ")}


def test_no_json_key_has_gone(workspace):
    assert {name for name in PINNED if name.startswith("json ")} - set(json_names(workspace, DATA)) == set()
