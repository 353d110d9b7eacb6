"""Follows the files, scripts and links that a page names to the repository."""

import contextlib
import json
import re
from collections.abc import Iterator
from functools import cached_property

from superlearn.memory.coverage import judge, statements
from superlearn.pages.documents import read_document
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import read_text
from superlearn.pages.git import git
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.repository import Repository
from superlearn.wording.naming import plain_words
from superlearn.wording.outline import passages

# What a page warns against need not exist.
_WARNING = re.compile(r"(?i)\b(?:not|never|don't|no|avoid|instead of|rather than|e\.g\.|such as)\b.*?(?:[;,] |\. |$)")
_PATH = re.compile(
    r"(?<![\w/:~$@.*{<-])(\./[\w.-]+(?:/[\w.-]+)*|(?:[\w.-]+/)+[\w-][\w.-]*\.[A-Za-z]{1,6})(?<!\.)(?![\w/*{<-])"
)
_NOT_A_PATH = re.compile(r"[\w-]+\.(?:com|org|net|io|dev|js)/")
_MARKDOWN_LINK = re.compile(r"\]\((?![a-z]+:|#|/)([^)#\s]+)")
_RUNS = {
    "package.json": re.compile(r"\b(?:npm|pnpm|yarn|bun) run ([\w:][\w:.-]*\w)"),
    "Makefile": re.compile(r"(?:`|\b[Rr]un |\b[Uu]se |\n)make (?!sure)([a-z][\w-]*)(?![\w=-])"),
    "justfile": re.compile(r"(?:`|\n)just ([a-z][\w-]*)"),
}
_FILE_NAMES = {
    "package.json": r"package\.json",
    "Makefile": r"(?:GNU)?[Mm]akefile|.*\.mk",
    "justfile": r"\.?[Jj]ustfile",
}


class References:
    def __init__(self, project: Project, topics: set[str]) -> None:
        self._project, self._topics, self._repository = project, topics, Repository(project)
        self._said: dict[str, list[str]] = {}

    def gone(self, page: Page) -> list[str]:
        """What the page relies on that the repository no longer has."""
        recommended = [command for command in page.commands if command not in page.avoid.commands]
        said = "\n".join([_WARNING.sub(" ", page.action), *([] if page.source == "observed" else recommended)])
        paths = [path for path in _PATH.findall(_MARKDOWN_LINK.sub("", said)) if not _NOT_A_PATH.match(path)]
        linked = [
            link
            for link in _MARKDOWN_LINK.findall(f"{page.action} {page.why}")
            if not (page.path.parent / link).exists()
        ]
        missing = [path for path in [*paths, *linked, page.promoted_to] if path and not self._exists(path)]
        return [
            *([f"no file matches {', '.join(page.files)}"] if self._repository.files_gone(page) else []),
            *(f"{path} does not exist" for path in dict.fromkeys(missing)),
            *dict.fromkeys(self._missing_scripts(said)),
            *([f"{page.promoted_to} no longer says this"] if self._left_its_file(page) else []),
        ]

    def dead_links(self, page: Page) -> list[str]:
        linked = re.findall(r"\[\[([^\]|#\n]+)", " ".join([page.action, page.why, *page.extra_sections.values()]))
        return [f"no page is called {topic}" for topic in dict.fromkeys(linked) if topic.strip() not in self._topics]

    def _left_its_file(self, page: Page) -> bool:
        """An imported rule rests on its file alone. Struck out there, it would still guard."""
        if not page.promoted_to or page.follows or {item.kind for item in page.evidence} - {"reinforced"} != {"import"}:
            return False
        if page.promoted_to not in self._said:
            text = read_document(self._project.worktree, page.promoted_to)
            self._said[page.promoted_to] = [*(block.text for block in passages(text)), *statements(text)]
        said, words = self._said[page.promoted_to], " ".join(plain_words(page.action))
        if not self._exists(page.promoted_to) or any(" ".join(plain_words(text)) == words for text in said):
            return False
        return not any((found := judge(page, page.promoted_to, text)) and found.agrees for text in said)

    def _exists(self, path: str) -> bool:
        """Also from a subfolder, and as something that a build makes and git ignores."""
        path = path.removeprefix("./")
        found = self._repository.has(path) or self._repository.has(f"**/{path}")
        return found or bool(git(self._project.worktree, "check-ignore", "--", path))

    def _missing_scripts(self, said: str) -> Iterator[str]:
        for kind, pattern in _RUNS.items():
            for name in pattern.findall(said):
                if name not in self._scripts[kind] and "%" not in self._scripts[kind] and "." not in name:
                    yield f"no {kind} has a script or target called {name}"

    @cached_property
    def _scripts(self) -> dict[str, set[str]]:
        scripts: dict[str, set[str]] = {kind: set() for kind in _RUNS}
        for kind, file_name in _FILE_NAMES.items():
            for path in self._repository.files:
                if re.fullmatch(file_name, path.rpartition("/")[2]):
                    with contextlib.suppress(SuperlearnError, ValueError, AttributeError, TypeError, RecursionError):
                        scripts[kind] |= _defined_in(kind, read_text(self._project.worktree / path))
        return scripts


def _defined_in(kind: str, text: str) -> set[str]:
    if kind == "package.json":
        return set(json.loads(text).get("scripts", {}))
    return {name for names in re.findall(r"(?m)^@?([^\s:#][^:\n]*):", text) for name in names.split()}
