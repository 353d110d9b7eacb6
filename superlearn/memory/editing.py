"""The one way to write a page: `with editing(project, author) as memory`."""

import datetime
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property

from superlearn.compiler.outcomes import note_remedies
from superlearn.compiler.rebuild import rebuild
from superlearn.memory import journal
from superlearn.memory.backup import sync_backup
from superlearn.memory.change_log import change_line
from superlearn.memory.coverage import Documents
from superlearn.memory.names import free_name, names_on_disk
from superlearn.memory.tracking import sync_ignore_rules
from superlearn.memory.versions import drop_all_versions
from superlearn.pages.candidate import Verdict
from superlearn.pages.confidence import TENTATIVE, with_evidence
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.evidence import Evidence
from superlearn.pages.files import locked, refuse_links
from superlearn.pages.forgotten import Tombstone, load_tombstones, tombstone_for
from superlearn.pages.page import Lesson, Page, Shelf
from superlearn.pages.page_writer import render
from superlearn.pages.project import Project
from superlearn.pages.shelves import SHELF_LIMIT, load_shelves
from superlearn.pages.state import State, open_state
from superlearn.pages.verdicts import find_verdicts
from superlearn.wording.neighbours import Neighbours

LOCK_FILE = "pages.lock"
DRAFTS = ("local", "drafts")  # the copies that `edit` opens


class Memory:
    """The pages under their lock. Changes show in `pages` at once, and reach the disk together at the end."""

    def __init__(self, project: Project, state: State, author: str) -> None:
        self.project = project
        self.state = state
        self.author = author  # the source that the change log names
        self.shelves = load_shelves(project, remember=True)
        self.pages: Mapping[str, Page] = self.shelves
        self.journal = journal.Journal(worktree=project.worktree)
        self._new_verdicts: dict[tuple[str, str], dict[str, Verdict]] = {}

    @cached_property
    def documents(self) -> Documents:
        return Documents(self.project)

    @cached_property
    def tombstones(self) -> list[Tombstone]:
        return load_tombstones(self.state)

    def near(self, lesson: Lesson) -> list[Page]:
        """The few pages, of any status, that could be about the same thing."""
        return [self.pages[topic] for topic in dict.fromkeys(self._neighbours.near(lesson)) if topic in self.pages]

    def create(
        self, lesson: Lesson, *evidence: Evidence, topic: str = "", shelf: Shelf = "project", **keys: object
    ) -> Page:
        """A new page under a free name. `keys` are further fields of `Page`, such as `status`."""
        topic = self.name_for(lesson, topic)
        page = Page(
            **lesson.model_dump(include=set(Lesson.model_fields)),
            topic=topic,
            shelf=shelf,
            path=self.project.shelf(shelf) / f"{topic}.md",
            confidence=TENTATIVE,
            evidence_count=0,
            last_seen=datetime.date.min if any(item.date for item in evidence) else self.project.today(),
        )
        return self.save(with_evidence(page, *evidence).with_(**keys), shelf)

    def save(self, page: Page, shelf: Shelf = "project", *, text: str = "") -> Page:
        """Write a changed page to `shelf`. `text` is its file, where that comes whole from elsewhere.

        Only the project shelf is written unasked, so by default a team or personal page gets a copy there, which wins.
        """
        before = self.shelves.on[shelf].get(page.topic)
        page = page.with_(shelf=shelf, path=before.path if before else self.project.shelf(shelf) / f"{page.topic}.md")
        if not before and len(self.shelves.on[shelf]) >= SHELF_LIMIT:  # one more, and none of them would load
            raise SuperlearnError(f"{page.path.parent}: is full at {SHELF_LIMIT:,} pages; run `superlearn prune`")
        if page != before:
            retired = page.status == "deprecated" and (not before or before.status != "deprecated")
            self._log("deprecated" if retired else "updated" if before else "created", page)
            self._stage(page, page, text)
            if "_neighbours" in self.__dict__:
                self._neighbours.add(page.topic, page)
        return page

    def save_own(self, page: Page) -> Page:
        """For a change that the user asked for: a personal page is changed in place, and the team's gets a copy."""
        return self.save(page, "personal" if page.shelf == "personal" else "project")

    def put(self, shelf: Shelf, topic: str, text: str | None, action: str) -> None:
        """Write a page's file whole, or with None delete it. Unlike `save`, this doesn't show in `pages`."""
        verb = "deleted" if text is None else "updated"
        self.journal.log_lines.append(change_line(self.project, verb, topic, shelf, self.author, action))
        change = journal.Change(shelf=shelf, file_name=f"{topic}.md", before=None, after=None, text=text or "")
        self.journal.changes[f"{shelf}/{topic}"] = change

    def name_for(self, lesson: Lesson, wanted: str = "") -> str:
        return free_name(lesson, wanted, self._taken_names)

    def discard(self) -> None:
        """Write none of the changes made so far."""
        self.journal = journal.Journal(worktree=self.project.worktree)

    def delete(self, page: Page) -> None:
        """Delete this one file. The lesson may be learned again."""
        self._log("deleted", page)
        self._stage(page, None)

    def drop_earlier_texts(self, topic: str) -> None:
        """Those that `undo` and `edit` keep."""
        drop_all_versions(self.state)
        for suffix in (".md", ".base"):
            refuse_links(self.project.folder.joinpath(*DRAFTS), self.project.root).joinpath(topic + suffix).unlink(
                missing_ok=True
            )

    def remove(self, topic: str) -> None:
        """Forget a topic for good: its project and personal files go, and a team page is hidden from this user."""
        self.drop_earlier_texts(topic)
        stone = tombstone_for(self.pages[topic], self.project.timestamp())
        self.journal.tombstones[topic] = stone
        self.tombstones.append(stone)
        self.journal.log_lines.append(
            change_line(self.project, "forgot", "a page", self.pages[topic].shelf, self.author)
        )
        self.shelves.on["team"].pop(topic, None)
        for pages in self.shelves.on.values():
            if topic in pages:
                self._stage(pages[topic], None)

    def record(self, verdict: Verdict) -> Verdict:
        self.journal.verdicts.append(verdict)
        for column in ("ref", "topic", "covered_by"):
            self._new_verdicts.setdefault((column, getattr(verdict, column)), {})[verdict.key] = verdict
        return verdict

    def verdicts(self, column: str, value: str) -> list[Verdict]:
        """Those with this `ref`, `topic` or `covered_by`, including the ones of this edit."""
        stored = {verdict.key: verdict for verdict in find_verdicts(self.state, **{column: value})}
        return list((stored | self._new_verdicts.get((column, value), {})).values())

    @cached_property
    def _neighbours(self) -> Neighbours:
        neighbours = Neighbours()
        for topic, words in self.shelves.terms().items():
            neighbours.add_terms(topic, words)
        return neighbours

    @cached_property
    def _taken_names(self) -> set[str]:
        return names_on_disk(self.project)

    def _stage(self, page: Page, after: Page | None, text: str = "") -> None:
        on_shelf, key = self.shelves.on[page.shelf], f"{page.shelf}/{page.topic}"
        earlier = self.journal.changes.get(key)
        before = (earlier.before if earlier.after else None) if earlier else on_shelf.get(page.topic)
        if earlier and earlier.text and after and not text:
            text = render(after, earlier.after, earlier.text)
        self.journal.changes[key] = journal.Change(
            shelf=page.shelf, file_name=page.path.name, before=before, after=after, text=text
        )
        if after:
            on_shelf[page.topic] = after
            self._taken_names.add(page.topic.lower())
        else:
            on_shelf.pop(page.topic, None)
        if page.topic not in self.shelves:
            self._taken_names.discard(page.topic.lower())

    def _log(self, verb: str, page: Page) -> None:
        self.journal.log_lines.append(change_line(self.project, verb, page.topic, page.shelf, self.author, page.action))


@contextmanager
def editing(project: Project, author: str, *, always_rebuild: bool = False, undoable: bool = True) -> Iterator[Memory]:
    """Never wait for a model or a person inside this. An exception discards the edit.

    An edit that isn't `undoable` is taken back together with the one before it.
    """
    with locked(project.make("local") / LOCK_FILE, 60), open_state(project) as state:
        journal.recover(project, state)
        memory = Memory(project, state, author)
        note_remedies(state, memory.pages)
        sync_backup(project, memory.shelves.on["project"].changed_files if author == "learn" else None)
        yield memory
        memory.journal.undoable = undoable
        journal.commit(project, state, memory.journal, author)
        with suppress(SuperlearnError):  # a broken config file is for `doctor` to name
            sync_ignore_rules(project)
        rebuild(project, state, force=always_rebuild or bool(memory.journal.tombstones))


def finish_interrupted(project: Project) -> None:
    """For one who reads pages outside the lock, and must not see half of an edit that was killed."""
    if journal.is_unfinished(project):
        refresh(project, whole=False)


def refresh(project: Project, *, whole: bool = True) -> None:
    """Rebuild the index and the caches; without `whole`, only for the pages that changed."""
    with editing(project, "index", always_rebuild=whole):
        pass
