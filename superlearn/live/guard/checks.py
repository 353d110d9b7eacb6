"""The one matcher: what a check is, and which steps break it. Hooks, proofs and backtests all run this."""

from __future__ import annotations

import os

from superlearn.live.base.event import CREATE, READ
from superlearn.live.base.globs import matches, matches_name
from superlearn.live.guard.steps import TEXT_LIMIT, Step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import Any

    Words = Sequence[str]


class Pattern:
    """Every key must match one step, by any of its alternatives.

    A page's `avoid` needs two keys more. `code` is text as whole words outside comments, and `bare` is `run` by the
    program's plain name.
    """

    def __init__(
        self,
        run: Words = (),
        edit: Words = (),
        create: Words = (),
        read: Words = (),
        tool: Words = (),
        text: Words = (),
        branch: Words = (),
        dir: Words = (),
        code: Words = (),
        bare: bool = False,
    ) -> None:
        self.run, self.edit, self.create, self.read, self.tool = run, edit, create, read, tool
        self.text, self.branch, self.dir, self.code, self.bare = text, branch, dir, code, bare

    def match(self, step: Step) -> dict[str, str] | None:
        """The alternative that matched, for each key."""
        matched = {}
        for key in ("tool", "branch", "dir", "edit", "create", "read", "run", "text", "code"):
            if alternatives := getattr(self, key):
                matched[key] = next((each for each in alternatives if self._fits(key, each, step)), "")
                if not matched[key]:
                    return None
        return matched or None

    def _fits(self, key: str, wanted: str, step: Step) -> bool:
        if key == "run":
            from superlearn.live.guard.commands import runs

            return runs(step, wanted, bare=self.bare)
        if key in ("edit", "create", "read"):
            return (step.changes_file if key == "edit" else step.kind == {"create": CREATE, "read": READ}[key]) and (
                is_named(wanted, step)
            )
        if key == "tool":
            return any(matches_name(wanted.lower(), name.lower()) for name in (step.call.tool, *step.call.names))
        if key == "branch":
            return any(matches_name(wanted, branch) for branch in step.branches)
        if key == "dir":
            return _lies_in(wanted, step.path if step.path and not self.run else step.folder)
        if key == "code":
            from superlearn.live.guard.code_text import adds_code

            return step.changes_file and adds_code(wanted, step, anywhere=self.edit == ["*"])
        return self._has_text(wanted, step)

    def _has_text(self, wanted: str, step: Step) -> bool:
        """To search for a text, or to print it, is not to use it."""
        from superlearn.live.guard.texts import TextPattern

        pattern, is_about_files = TextPattern(wanted), self.edit or self.create
        if wanted in step.known_texts:
            return True
        if step.changes_file and (is_about_files or not self.run):
            added = pattern.count(step.file.text[:TEXT_LIMIT])
            if added and added > pattern.count(step.replaced_text()):
                return True
        only_looks = step.command and not self.run and step.command.invocation.only_looks
        return not (is_about_files or only_looks) and pattern.count(step.arguments) > 0


class Check:
    """A ban, unless it has `first` or `then`. `review` asks for a second look at the turn's end instead."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self.when, self.unless, self.first, self.then = (
            [Pattern(**each) for each in fields.get(key, ())] for key in ("when", "unless", "first", "then")
        )
        self.fresh: bool = fields.get("fresh", False)
        self.asked: list[str] = fields.get("asked", [])
        self.review: bool = fields.get("review", False)
        self.wants: str = fields.get("wants", "")  # `first` or `then` in words that are safe to show
        # The page's `only`.
        self._only = Pattern(branch=fields.get("branches", ()), dir=fields.get("dirs", ()))

    @property
    def is_due_at_turn_end(self) -> bool:
        return bool(self.then) or self.review

    def applies_to(self, step: Step) -> dict[str, str] | None:
        """What matched, if this is a step that the check is about."""
        matched = next(filter(None, (pattern.match(step) for pattern in self.when)), None)
        if not matched or _any(self.unless, step):
            return None
        where = step if "run" not in matched else _as_run(step)
        scope = self._only.match(where) if self._only.branch or self._only.dir else {}
        return None if scope is None else scope | matched

    def was_prepared(self, earlier: Iterable[Step]) -> bool:
        """Whether `first` is among the steps that succeeded, which come newest first."""
        for step in earlier:
            if _any(self.first, step):
                return True
            if self.fresh and step.changes_the_work:
                return False
        return False

    def breaches(self, steps: list[Step], done: Iterable[Step]) -> Iterator[tuple[Step, dict[str, str]]]:
        """Those of one call's steps that it forbids, or that come too early. `done` is as for `was_prepared`."""
        for at, step in enumerate([] if self.is_due_at_turn_end else steps):
            if matched := self.applies_to(step):
                line = (each for each in reversed(steps[:at]) if each.command is not step.command)
                if not (self.first and self.was_prepared(each for part in (line, done) for each in part)):
                    yield step, matched

    def owing(self, turn: list[Step]) -> Step | None:
        """The step of a turn for which `then` is still owed."""
        owed, is_paid = None, False
        for step in turn:
            if _any(self.then, step):
                owed, is_paid = None, True
            elif (self.fresh or not is_paid) and self.applies_to(step):
                owed = step
        return owed


def is_named(glob: str, step: Step) -> bool:
    """Outside the project, only a glob with a full path holds, or the bare name of a file that is read."""
    path, top = step.path, step.place.store.worktree
    if glob.startswith("~/"):
        return matches(os.path.expanduser(glob), os.path.join(top, path))
    if os.path.isabs(path) and not glob.startswith("/"):
        return step.kind == READ and matches(glob, os.path.basename(path))
    is_folder = glob.endswith(("/", "/**")) and os.path.isdir(os.path.join(top, path))
    return matches(glob, f"{path}/" if is_folder else path)


def _any(patterns: list[Pattern], step: Step) -> bool:
    return any(pattern.match(step) for pattern in patterns)


def _as_run(step: Step) -> Step:
    """Without its file: a command is placed by its folder, wherever its output goes."""
    return Step(step.kind, step.call, step.place, step.folder, step.branches)


def _lies_in(folder: str, path: str) -> bool:
    """`.` is the project's top alone."""
    folder = folder.removeprefix("./").removesuffix("**").strip("/")
    return not path if folder in ("", ".") else not os.path.isabs(path) and matches(f"/{folder}", path)
