"""One thing that is wrong, with its remedy."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from superlearn.pages.project import Project

Repair = Callable[[], object]


@dataclass
class Fault:
    level: Literal["broken", "warning"]
    problem: str
    fix: str
    repair: Repair | None = None  # only where it can lose nothing


def broken(problem: str, fix: str, repair: Repair | None = None) -> Fault:
    return Fault("broken", problem, fix, repair)


def warning(problem: str, fix: str, repair: Repair | None = None) -> Fault:
    return Fault("warning", problem, fix, repair)


def real_root(project: Project) -> Path | None:
    """None for the stand-in project that commands get outside any real one."""
    return None if project.root == project.home.resolve() else project.root
