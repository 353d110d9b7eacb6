"""A person edits a copy of a page, so that no lock is held meanwhile and a slip never reaches the page."""

from dataclasses import dataclass
from pathlib import Path

from superlearn.compiler.avoid import with_plain_ban
from superlearn.memory.editing import DRAFTS, editing
from superlearn.memory.journal import text_at
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import read_text, refuse_links, write_file
from superlearn.pages.lookup import page_named, topic_meant
from superlearn.pages.page import Avoid, Page, Shelf
from superlearn.pages.page_reader import PAGE_LIMIT, parse_page
from superlearn.pages.page_writer import render
from superlearn.pages.project import Project
from superlearn.pages.shelves import SHELVES, load_shelves


class BrokenDraftError(SuperlearnError):
    pass


@dataclass(frozen=True)
class Draft:
    path: Path  # the copy
    shelf: Shelf
    is_resumed: bool  # it was left by an edit that could not be saved

    @property
    def base(self) -> Path:
        """Holds the page as it was when the copy was made."""
        return self.path.with_suffix(".base")

    def discard(self) -> None:
        self.base.unlink(missing_ok=True)
        self.path.unlink(missing_ok=True)


def open_draft(project: Project, name: str) -> Draft:
    """A page that can't be read may be opened too, to mend it."""
    original, shelf = _file_named(project, name)
    path = refuse_links(project.make(*DRAFTS) / original.name, project.root)
    kept = text_at(path.with_suffix(".base"))
    is_resumed = kept is not None and text_at(path) not in (None, kept) and not project.tracked_records
    draft = Draft(path, shelf, is_resumed)
    if not is_resumed:
        text = read_text(original, PAGE_LIMIT)
        write_file(draft.path, text, mode=0o600)
        write_file(draft.base, text, mode=0o600)
    return draft


def save_draft(project: Project, draft: Draft) -> Page | None:
    """None if nothing was changed. After any error the page is as it was, and the draft is kept."""
    base = text_at(draft.base)
    if base is None:
        draft.discard()
        raise SuperlearnError(f"{draft.path.stem} was forgotten while you edited it, so nothing was saved")
    try:
        text = read_text(draft.path, PAGE_LIMIT)
        edited = None if text == base else parse_page(text, draft.path, draft.shelf)
    except SuperlearnError as error:
        raise BrokenDraftError(str(error)) from error
    if edited is None:
        draft.discard()
        return None
    if edited.flaws:
        raise BrokenDraftError(f"{draft.path}: {edited.flaws[0]}")
    with editing(project, "edit") as memory:
        original = project.shelf(draft.shelf) / draft.path.name
        if not original.is_file():
            raise SuperlearnError(f"{original}: was deleted while you edited it; your text is in {draft.path}")
        before, present = _readable(base, draft), memory.shelves.on[draft.shelf].get(edited.topic)
        if before and present and text_at(original) != base:
            text = _with_changes_since(before, edited, present, text)
        if before and (following := _with_ban_of_new_words(before, edited)) != edited:
            text = render(following, edited, text)
        page = parse_page(text, original, draft.shelf)
        memory.put(draft.shelf, page.topic, text, page.action)
    draft.discard()
    return page


def _file_named(project: Project, name: str) -> tuple[Path, Shelf]:
    shelves = load_shelves(project)
    for shelf in SHELVES:
        for path in shelves.broken:
            if path.parent == Path(project.store.shelves[shelf]) and path.stem.lower() == topic_meant(name):
                return (path if shelf == "personal" else refuse_links(path, path.parent)), shelf
    page = page_named(shelves, name)
    return page.path, page.shelf


def _readable(text: str, draft: Draft) -> Page | None:
    try:
        return parse_page(text, draft.path, draft.shelf)
    except SuperlearnError:
        return None


def _with_changes_since(before: Page, edited: Page, present: Page, text: str) -> str:
    """What was learned while the editor was open is added. Where both changed a part, the person's stands."""
    theirs = [name for name in Page.model_fields if getattr(before, name) != getattr(edited, name)]
    untouched = {name: getattr(before, name) for name in theirs if name != "evidence"}
    deleted = {item.ref for item in before.evidence} - {item.ref for item in edited.evidence}
    evidence = [item for item in present.evidence if item.ref not in deleted]
    return render(present.with_(**untouched, evidence=evidence), before, text)


def _with_ban_of_new_words(before: Page, edited: Page) -> Page:
    """A ban that was read from the old Action would go on stopping what the new one may allow."""
    on_any_branch = {"avoid": Avoid(), "only": before.only.model_copy(update={"branch": []})}
    read = with_plain_ban(before.with_(**on_any_branch))
    if edited.action == before.action or not read.avoid == before.avoid == edited.avoid:  # else a person wrote it
        return edited
    has_own_scope = not read.only == before.only == edited.only
    return with_plain_ban(edited.with_(avoid=Avoid()) if has_own_scope else edited.with_(**on_any_branch))
