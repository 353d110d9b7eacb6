"""Finds the rules that a call breaks. Hooks and the backtest share this.

A rule is one item of a page's `avoid`, as a dictionary: `card`, `kind` (the key in `avoid`), `pattern`, `label` (the
pattern made safe to show), and where they say something `block`, `dirs`, `branches`, `within` (globs that limit a text
rule), `library` (what `import NAME` forbids), `spared` and `instead`.
"""

from __future__ import annotations

import os

from superlearn.live.base.event import EDIT_TOOLS, SHELL_TOOLS, Call
from superlearn.live.base.globs import matches, matches_name
from superlearn.live.base.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from superlearn.live.shell.lines import Command

    Rule = dict[str, Any]

_DOING = {"commands": "runs", "tools": "uses", "files": "changes", "read": "reads", "text": "writes"}


class Place:
    """The folder and the branch that a call is made in."""

    def __init__(self, store: Store, cwd: str, branch: str) -> None:
        self.store = store
        self.cwd = cwd
        self.branch = branch

    def locate(self, path: str) -> str:
        for home in ("$HOME", "${HOME}"):
            path = path.replace(home, "~", 1) if path.startswith(home) else path
        path = path.replace("\0", "").removeprefix("$PWD/")
        return self.store.relative(os.path.expanduser(path) if path.startswith("~/") else path, self.cwd)

    def moved_to(self, folder: str) -> Place:
        return Place(self.store, os.path.join(self.store.worktree, self.locate(folder)), self.branch)

    def is_covered(self, rule: Rule, path: str = "") -> bool:
        """Whether `only` lets the rule hold here: for the file at `path`, or else for the folder."""
        dirs, branches = rule.get("dirs"), rule.get("branches")
        if not (dirs or branches):
            return True
        path = path or self.locate(".")
        on_branch = not branches or any(matches_name(name, self.branch) for name in branches)
        return on_branch and not os.path.isabs(path) and (not dirs or any(matches(f"/{d}", path) for d in dirs))


class Breach:
    """`subject` is the file that was touched, and `verbs` what the program was told to do, where there are such."""

    def __init__(self, rule: Rule, subject: str = "", verbs: set[str] | None = None) -> None:
        self.verbs = verbs or set()
        self.rule = rule
        self.subject = subject
        self.blocks = bool(rule.get("block"))

    def describe(self) -> str:
        kind = self.rule["kind"]
        if library := self.rule.get("library"):
            return f"it {'imports' if kind == 'text' else 'installs'} {library}"
        return f"it {_DOING[kind]} {self.subject if kind in ('files', 'read') else self.rule['label']}"


def breaches(rules: list[Rule], call: Call, place: Place) -> list[Breach]:
    tools = [rule for rule in rules if rule["kind"] == "tools" and place.is_covered(rule)]
    found = [Breach(rule) for rule in tools if matches_name(rule["pattern"], call.tool)]
    if call.tool in SHELL_TOOLS:
        found += _by_shell([rule for rule in rules if rule["kind"] not in ("tools", "text")], call.command, place)
        found += _by_heredoc([rule for rule in rules if rule["kind"] == "text"], call.command, place)
    elif call.path and call.tool in EDIT_TOOLS:
        found += [*_by_path(rules, "files", call.path, place), *_by_text(rules, call, place)]
    elif call.path and call.tool in ("Read", "Grep"):
        found += _by_path(rules, "read", call.path, place)
    return found


def _by_shell(rules: list[Rule], line: str, start: Place) -> Iterator[Breach]:
    if not rules:
        return
    from superlearn.live.guard.patterns import Pattern

    steps = _steps(line, start)
    for rule in rules:
        parts = Pattern.parts(rule["pattern"], rule.get("spared", [])) if rule["kind"] == "commands" else []
        if parts and all(
            any(part.matches(command, place.branch) and place.is_covered(rule) for command, place in steps)
            for part in parts
        ):
            yield Breach(rule, verbs={verb for command, _ in steps if (verb := parts[0].verb_in(command))})
    if file_rules := [rule for rule in rules if rule["kind"] != "commands"]:
        from superlearn.live.guard.touched import touched

        for command, place in steps:
            for kind, path in touched(command):
                yield from _by_path(file_rules, kind, path, place)


def _by_heredoc(rules: list[Rule], line: str, start: Place) -> Iterator[Breach]:
    """`cat > FILE <<END` writes a file as the Write tool does."""
    if not rules or "<<" not in line:
        return
    from superlearn.live.guard.touched import touched

    for command, place in _steps(line, start):
        if command.document and command.program in ("cat", "tee"):
            tool = "Edit" if command.appends or "-a" in command.arguments else "Write"
            for path in (path for kind, path in touched(command) if kind == "files"):
                yield from _by_text(rules, Call(tool, "", path=path, text=command.document), place)


def _steps(line: str, start: Place) -> list[tuple[Command, Place]]:
    """Each command of the line, and where it runs once the earlier ones have changed folder or branch."""
    from superlearn.live.guard.arguments import branch_after, folder_option
    from superlearn.live.shell.lines import commands

    steps, branch = [], start.branch
    for command in commands(line):
        place = Place(start.store, start.cwd, branch)
        for folder in filter(None, (command.directory, folder_option(command))):
            place = place.moved_to(folder)
        steps.append((command, place))
        branch = branch_after(command, branch)
    return steps


def _by_path(rules: list[Rule], kind: str, typed: str, place: Place) -> Iterator[Breach]:
    path = place.locate(typed)
    for rule in rules:
        if rule["kind"] == kind and _names(rule, path, place) and place.is_covered(rule, path):
            yield Breach(rule, path)


def _names(rule: Rule, path: str, place: Place) -> bool:
    """Outside the project, only a pattern with a full path holds, or the bare name of a file that is not to be read."""
    pattern = rule["pattern"]
    if pattern.startswith("~/"):
        return matches(os.path.expanduser(pattern), os.path.join(place.store.worktree, path))
    if os.path.isabs(path) and not pattern.startswith("/"):
        return rule["kind"] == "read" and matches(pattern, os.path.basename(path))
    is_folder = pattern.endswith(("/", "/**")) and os.path.isdir(os.path.join(place.store.worktree, path))
    return matches(pattern, f"{path}/" if is_folder else path)


def _by_text(rules: list[Rule], call: Call, place: Place) -> Iterator[Breach]:
    path = place.locate(call.path)
    for rule in rules:
        if rule["kind"] == "text" and not os.path.isabs(path) and place.is_covered(rule, path):
            from superlearn.live.guard.written import adds_text

            if adds_text(rule["pattern"], rule.get("within", []), call, os.path.join(place.store.worktree, path), path):
                yield Breach(rule, path)
