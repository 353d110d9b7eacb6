"""The project as drafts see it. Each part is read once, and only if a draft asks."""

import contextlib
from dataclasses import dataclass, field
from functools import cached_property

from superlearn.live.base.globs import matches
from superlearn.memory.coverage import MOST_CHARACTERS, Documents, statements
from superlearn.pages.documents import RULES, document_names, loaded_documents, read_document
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.instructions import Scope, scope_of
from superlearn.pages.project import Project
from superlearn.pages.repository import Repository
from superlearn.proposals.findings.project_file import ProjectFile
from superlearn.wording.naming import slug
from superlearn.wording.terms import terms

WHITELIST = f"{RULES}/known-correct-patterns.md"
DOCUMENT_SUFFIXES = (".md", ".mdc", ".mdx", ".markdown", ".rst", ".txt")
SOURCE_LIMIT = 1 << 20


@dataclass
class RuleFile:
    name: str
    paths: list[str]  # none where it always loads
    text: str

    @cached_property
    def statements(self) -> list[tuple[str, frozenset[str]]]:
        return [(line, terms(line)) for line in statements(self.text)]

    def loads_for(self, file: str) -> bool:
        return not self.paths or any(matches(glob, file) for glob in self.paths)


@dataclass
class Site:
    project: Project
    _files: dict[str, ProjectFile] = field(default_factory=dict)
    _sources: dict[str, list[str]] = field(default_factory=dict)

    def file(self, name: str) -> ProjectFile:
        if name not in self._files:
            self._files[name] = ProjectFile.read(self.project, name)
        return self._files[name]

    def new_file(self, folder: str, name: str, suffix: str) -> ProjectFile:
        """A file that doesn't exist yet, numbered where the name is taken."""
        stem = slug(name) or "rule"
        names = (f"{folder}/{stem}{f'-{number}' * (number > 1)}{suffix}" for number in range(1, 100))
        for file in map(self.file, names):
            if file.data is None:
                return file
        raise SuperlearnError(f"{folder}: has too many files named after {stem}")

    def source(self, name: str) -> list[str]:
        """The lines of a file of the project, or none where it can't be read."""
        if name not in self._sources:
            self._sources[name] = []
            with contextlib.suppress(SuperlearnError, OSError):
                self._sources[name] = ProjectFile.read(self.project, name, SOURCE_LIMIT).text.split("\n")
        return self._sources[name]

    def names(self, glob: str) -> list[str]:
        top = self.project.worktree
        return sorted(path.relative_to(top).as_posix() for path in top.glob(glob))[:200]

    @cached_property
    def repository(self) -> Repository:
        return Repository(self.project)

    @cached_property
    def documents(self) -> Documents:
        return Documents(self.project)

    @cached_property
    def rules(self) -> list[RuleFile]:
        top = self.project.worktree
        names = [*loaded_documents(top), *(name for name in document_names(top) if name.startswith(f"{RULES}/"))]
        rules, room = [], MOST_CHARACTERS
        for name in dict.fromkeys(names):
            if name != WHITELIST and room > 0:
                text = read_document(top, name)
                rules.append(RuleFile(name, list((scope_of(name, text) or Scope()).globs), text))
                room -= len(text)
        return rules

    @cached_property
    def instructions(self) -> str:
        """The file for rules that hold everywhere. A new CLAUDE.md would stop the client from loading AGENTS.md."""
        loaded = loaded_documents(self.project.worktree)
        return next((name for name in ("AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md") if name in loaded), "CLAUDE.md")

    def review_skill(self, preferred: frozenset[str] = frozenset()) -> str:
        """The project's review skill or command, or "". One that wrote the findings comes first."""
        skills = {name.split("/")[2]: name for name in self.names(".claude/skills/*/SKILL.md")}
        commands = {name.split("/")[2].removesuffix(".md"): name for name in self.names(".claude/commands/*.md")}
        found = commands | skills
        fitting = [name for name in found if name in preferred or "review" in name.lower().split("-")]
        best = min(fitting, key=lambda name: (name not in preferred, not name.endswith("review"), name), default="")
        return found.get(best, "")
