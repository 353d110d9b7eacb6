"""Checks pages against the repository and against each other, and clears out those that no longer hold."""

import contextlib
import itertools
import json
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from pydantic import BaseModel

from superlearn.memory.ageing import Stale
from superlearn.memory.coverage import judge, statements
from superlearn.memory.editing import editing
from superlearn.memory.merge import supersede
from superlearn.memory.relation import relate
from superlearn.pages.confidence import is_live
from superlearn.pages.documents import read_document
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import read_text
from superlearn.pages.git import git
from superlearn.pages.lookup import page_named
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.repository import Repository
from superlearn.wording.naming import plain_words
from superlearn.wording.neighbours import Neighbours
from superlearn.wording.outline import passages

_NEWEST_COMPARED = 200  # for `status`, which has to be quick; `audit` compares them all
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


class Problem(BaseModel):
    topic: str
    kind: Literal["gone", "dead-link", "duplicate", "contradiction"]
    detail: str
    marked: bool = False  # as needs-review, by this audit


class Clash(NamedTuple):
    one: Page
    other: Page
    is_duplicate: bool


def audit(project: Project, *, mark: bool) -> tuple[list[Problem], int]:
    """With the number of pages. A personal one isn't about this repository, and the team's never change unasked."""
    with editing(project, "audit") as memory:
        references, problems = References(project, set(memory.pages)), []
        pages = [page for page in memory.pages.values() if page.status != "deprecated"]
        for page in pages:
            gone = [] if page.shelf == "personal" else references.gone(page)
            marked = mark and bool(gone) and page.shelf == "project" and page.status == "active"
            if marked:
                memory.save(page.with_(status="needs-review"))
            problems += [Problem(topic=page.topic, kind="gone", detail=detail, marked=marked) for detail in gone]
            problems += [Problem(topic=page.topic, kind="dead-link", detail=to) for to in references.dead_links(page)]
    for one, other, is_duplicate in _clashes(pages, pages):
        detail = f"{other.topic} says {'the same' if is_duplicate else 'otherwise'}"
        problems.append(Problem(topic=one.topic, kind="duplicate" if is_duplicate else "contradiction", detail=detail))
    return sorted(problems, key=lambda problem: problem.topic), len(memory.pages)


def clashes_among_live(pages: list[Page]) -> Iterator[Clash]:
    live = sorted(filter(is_live, pages), key=lambda page: page.last_seen, reverse=True)
    return _clashes(live[:_NEWEST_COMPARED], live)


def retire(project: Project, topic: str, successor: str) -> None:
    with editing(project, "review") as memory:
        supersede(memory, page_named(memory.pages, topic), page_named(memory.pages, successor))


def prune(project: Project, stale: list[Stale]) -> set[str]:
    """Returns the topics that were deleted, which leaves out any that changed meanwhile."""
    with editing(project, "prune") as memory:
        pages = [each.page for each in stale if memory.pages.get(each.page.topic) == each.page]
        for page in pages:
            memory.delete(page)
    return {page.topic for page in pages}


def _clashes(pages: list[Page], among: list[Page]) -> Iterator[Clash]:
    """Those that are plain from the words, and those that the gate recorded, where a model may have seen more."""
    by_topic, neighbours, compared = {page.topic: page for page in among}, Neighbours(), set()
    taught = {item.ref: page.topic for page in among for item in page.evidence if item.kind in ("rule", "correction")}
    for page in among:
        neighbours.add(page.topic, page)
    recorded = [
        (page.topic, taught[item.ref])
        for page in among
        for item in page.evidence
        if item.kind == "contradiction" and item.ref in taught
    ]
    near = ((page.topic, topic) for page in pages for topic in neighbours.near(page))
    for position, topics in enumerate(itertools.chain(recorded, near)):
        if len(pair := tuple(sorted(set(topics)))) == 2 and pair not in compared:
            compared.add(pair)
            one, other = (by_topic[topic] for topic in pair)
            relations = {"conflicts"} if position < len(recorded) else {relate(one, other), relate(other, one)}
            if relations != {"unrelated"}:
                yield Clash(one, other, "same" in relations)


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
