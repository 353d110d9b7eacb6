"""The files of a worktree, for asking whether a page's files still exist."""

import bisect
import itertools
import os
import re
from functools import cached_property

from superlearn.live.base.globs import matches
from superlearn.pages.git import git
from superlearn.pages.page import Page
from superlearn.pages.project import Project

FILE_LIMIT = 300_000
_WILDCARD = re.compile(r"[*?{}\[\]]")


class Repository:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._answers: dict[str, bool] = {}

    @cached_property
    def files(self) -> list[str]:
        """Sorted paths from the worktree's top, without those that git ignores."""
        top = self._project.worktree
        if self._project.store.git_folder and (listed := git(top, "ls-files", "-zco", "--exclude-standard")):
            return sorted(set(listed.split("\0")[:FILE_LIMIT]) - {""})
        walked = (os.path.join(folder, name) for folder, _, names in os.walk(top) for name in names)
        return sorted(self._project.store.relative(path) for path in itertools.islice(walked, FILE_LIMIT))

    def has(self, glob: str) -> bool:
        if glob not in self._answers:
            self._answers[glob] = self._search(glob.removeprefix("./").lstrip("/"))
        return self._answers[glob]

    def files_gone(self, page: Page) -> bool:
        return bool(page.files) and not any(map(self.has, page.files))

    def _search(self, glob: str) -> bool:
        top, pieces = self._project.worktree, _WILDCARD.split(glob)
        whole = re.sub(r"(/\*+)+$", "", glob)
        if os.path.lexists(top / whole):  # also what git ignores, such as `.env` or `dist/**`
            return True
        anchored = "/" in glob.rstrip("/")
        folder = pieces[0].rpartition("/")[0] if anchored else ""
        literal = max((piece.strip("/") for piece in pieces), key=len) if "{" not in glob and "[" not in glob else ""
        start, end = (bisect.bisect_left(self.files, folder + last) for last in ("", "\U0010ffff"))
        fitting = (path for path in self.files[start:end] if literal in path and matches(glob, path))
        return any(os.path.lexists(top / path) for path in fitting)
