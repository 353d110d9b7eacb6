"""A client's own program as a model: what each of them needs to be found, run and asked about its login."""

import contextlib
import subprocess
from collections.abc import Mapping
from pathlib import Path

import orjson

from superlearn.live.base.text import digest
from superlearn.model import interface
from superlearn.model.interface import BadAnswerError, Model, ModelError, Request, Usage
from superlearn.model.process import find_program, run_program
from superlearn.pages.files import write_file
from superlearn.pages.project import Project

Run = subprocess.CompletedProcess[bytes]
_LOGIN_SECONDS = 15


class Program(Model):
    """Each subclass works out the origin, destination and obstacle."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._called: str = getattr(project.config, f"{self.name}_program")
        self.path = find_program(self._called, untrusted=(project.root, project.worktree))
        self.is_installed = bool(self.path)

    def expected_dollars(self, request: Request) -> float:
        """Where it reports no cost, the caps on tokens are what holds."""
        return 0

    def _ask_about_login(self, arguments: list[str], environment: Mapping[str, str], remedy: str) -> str:
        try:
            run = self._run(arguments, "", environment, seconds=_LOGIN_SECONDS)
        except ModelError as error:
            return str(error)
        return f"{self.name} is not logged in; run `{remedy}`" if run.returncode else ""

    def _file(self, kind: str, text: str) -> str:
        """A `.cmd` launcher cuts an argument at its first newline, and obeys the marks of a shell in it."""
        path = self._project.make_home("model") / f"{kind}-{digest(text)}.txt"
        write_file(path, text, mode=0o600, sync=False)
        return str(path)

    def _run(
        self,
        arguments: list[str],
        text: str,
        environment: Mapping[str, str],
        folder: Path | None = None,
        seconds: float = 0,
    ) -> Run:
        if not self.path:
            raise ModelError(f"{self._called}: no such program", Usage())
        folder, seconds = folder or self._project.make_home("model"), seconds or interface.DEADLINE_SECONDS
        environment = {**environment, "SUPERLEARN_DISABLE": "1"}  # should a hook of ours run after all
        try:
            return run_program([self.path, *arguments], text, folder, environment, seconds)
        except subprocess.TimeoutExpired as error:
            raise ModelError(f"{self.name} gave no answer in {seconds:g} seconds") from error
        except OSError as error:
            raise ModelError(f"{self.path}: {error.strerror}", Usage()) from error


def answer_in(text: str, usage: Usage) -> object:
    """For a program that hands on whatever its model wrote."""
    with contextlib.suppress(orjson.JSONDecodeError):
        return orjson.loads(text)
    raise BadAnswerError("the model answered in prose", usage)
