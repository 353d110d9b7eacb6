"""Turns a call into steps: one simple command, one change to a file, one read, or one tool call."""

from __future__ import annotations

import os

from superlearn.live.base import files
from superlearn.live.base.event import CREATE, EDIT, READ, RUN, Call, FileUse
from superlearn.live.base.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from superlearn.live.shell.lines import Command

TEXT_LIMIT = 200_000
DEEPEST_ANCHOR = 8


class Place:
    """Where a call is made. For a past call, `is_new` says which files it made; for one to come, the disk does."""

    def __init__(self, store: Store, cwd: str, branch: str, is_new: Callable[[str], bool] | None = None) -> None:
        self.store = store
        self.cwd = os.path.join(store.worktree, cwd)
        self.branch = branch
        self.is_past = is_new is not None
        self.is_new = is_new or (lambda path: not os.path.lexists(os.path.join(store.worktree, path)))

    def locate(self, path: str, folder: str = "") -> str:
        """From the worktree's top; absolute if it lies outside."""
        for home in ("$HOME", "${HOME}"):
            path = path.replace(home, "~", 1) if path.startswith(home) else path
        path = path.replace("\0", "").removeprefix("$PWD/")
        start = os.path.join(self.store.worktree, folder) if folder else self.cwd
        return self.store.relative(os.path.expanduser(path) if path.startswith("~/") else path, start)

    def is_on_branch(self, folder: str) -> bool:
        """Not so where a variable leads, or in a folder that the line has yet to make."""
        is_there = self.is_past or os.path.isdir(os.path.join(self.store.worktree, folder))
        return is_there and not (os.path.isabs(folder) or "$" in folder or self.is_in_inner_checkout(folder))

    def is_in_inner_checkout(self, folder: str) -> bool:
        """Such as `.worktrees/topic`, which has a branch of its own."""
        top, names = self.store.worktree, folder.split("/")[:DEEPEST_ANCHOR] if folder[:1] not in ("", "/") else []
        return any(os.path.lexists(os.path.join(top, *names[: at + 1], ".git")) for at in range(len(names)))


class Step:
    """A command that touches files gives one step for each, and all of them carry the command."""

    def __init__(self, kind: str, call: Call, place: Place, folder: str, branches: list[str]) -> None:
        self.kind = kind
        self.call = call
        self.place = place
        self.folder = folder
        self.branches = branches  # the one that it runs on, or those that it pushes to
        self.command: Command | None = None
        self.line: list[Command] = []
        self.path = ""
        self.file = FileUse("")
        self.known_texts: list[str] = []  # of a past call, whose text is gone: the patterns that it matched

    def on(self, kind: str, file: FileUse, *, may_create: bool = False) -> Step:
        step = Step(kind, self.call, self.place, self.folder, self.branches)
        step.command, step.line, step.file = self.command, self.line, file
        step.path = self.place.locate(file.path, self.folder or ".")
        if self.place.is_in_inner_checkout(step.path.rpartition("/")[0]):
            step.branches = []
        if may_create and (file.created or self.place.is_new(step.path)):
            step.kind = CREATE
        return step

    @property
    def changes_file(self) -> bool:
        return self.kind in (EDIT, CREATE)

    @property
    def changes_the_work(self) -> bool:
        """Saving a program's output, or writing outside the project, leaves a test run as fresh as it was."""
        is_output = self.command and self.file.path in self.command.writes and not self.file.text
        is_output = is_output or (self.command and self.command.program == "tee" and not self.file.text)
        return self.changes_file and not (is_output or os.path.isabs(self.path) or self.path.startswith(".git/"))

    @property
    def arguments(self) -> str:
        """What a command or a tool is given, a heredoc included."""
        if not (command := self.command):
            return self.call.text[:TEXT_LIMIT]
        if command.program == "apply_patch":  # each of its files is a step, and a line that it removes is no argument
            return command.path
        assigned = (f"{name}={value}" for name, value in command.assignments.items())
        return "\n".join([" ".join([*assigned, command.path, *command.arguments]), command.document, command.given])

    def replaced_text(self) -> str:
        if self.file.whole and not self.place.is_past:
            return files.read(os.path.join(self.place.store.worktree, self.path), TEXT_LIMIT).decode("utf-8", "replace")
        return self.file.old_text[:TEXT_LIMIT]

    def keys(self) -> list[str]:
        """What a pattern that matches it can be filed under."""
        found = ["any"]
        if self.command:
            found += (f"run {wrapper}" for wrapper in self.command.wrappers)
            for each in self.command.started:
                verbs = [verb.partition(":")[0] for verb in (*each.operands[:1], *each.verbs[:4])]
                found += [
                    f"run {each.program}",
                    *(f"run {who} {verb}" for who in (each.program, "*") for verb in verbs),
                ]
        if self.path:
            names = self.path.lower().split("/")
            found += ("file /" + "/".join(names[:count]) for count in range(1, min(len(names), DEEPEST_ANCHOR) + 1))
            found += (f"file {name}" for name in (*names[-12:], *(f".{end}" for end in names[-1].split(".")[1:][-3:])))
        return found


def steps_of(call: Call, place: Place) -> list[Step]:
    """In the order that they would happen."""
    if call.kind == RUN:
        return _shell_steps(call, place)
    step = Step(call.kind, call, place, place.locate("."), [place.branch])
    return [step.on(call.kind, file, may_create=call.kind == EDIT) for file in call.files] or [step]


def _shell_steps(call: Call, place: Place) -> list[Step]:
    """Each command runs where the earlier ones have left the folder and the branch."""
    from superlearn.live.shell.lines import commands
    from superlearn.live.shell.touched import Touched

    steps, branch, line = [], place.branch, commands(call.command)
    for command in line:
        folder, program = place.locate(command.directory or "."), command.started[0]
        folder = place.locate(program.folder, folder or ".") if program.folder else folder
        verb, *operands = program.operands if program.program == "git" and program.operands else [""]
        pushed = [spec.rpartition(":")[2].lstrip("+").removeprefix("refs/heads/") for spec in operands[1:]]
        here = branch if place.is_on_branch(folder) else ""
        branches = [here if name == "HEAD" else name for name in pushed] if verb == "push" else []
        branches = branches or ([] if verb == "push" and "--tags" in program.flags else [here])
        step = Step(RUN, call, place, folder, [] if os.path.isabs(folder) else branches)
        step.command, step.line, touched = command, line, Touched(command)
        steps += [
            *(step.on(READ, FileUse(path)) for path in touched.read if path),
            *(step.on(EDIT, file) for file in touched.changed if file.path),
            *(step.on(EDIT, file, may_create=True) for file in touched.written if file.path),
        ] or [step]
        if program.program in ("gh", "glab") and program.operands[1:2] == ["checkout"]:
            branch = ""  # as after `gh pr checkout 12`
        elif verb in ("checkout", "switch") and "--" not in program.flags and operands[:1] not in ([], ["."]):
            is_file = (
                verb == "checkout" and not program.flags and not place.is_new(place.locate(operands[0], folder or "."))
            )
            branch = branch if is_file and not place.is_past else operands[0]
    return steps
