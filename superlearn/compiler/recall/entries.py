"""The cache entries that recall reads."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from superlearn.compiler.recall.commands import post_commands
from superlearn.compiler.recall.errors import is_about_trouble, post_errors
from superlearn.compiler.recall.files import post_files
from superlearn.compiler.recall.postings import Postings
from superlearn.compiler.recall.situation import Situation
from superlearn.compiler.recall.stacks import stack_entries, stacks_of
from superlearn.compiler.recall.wording import meaning_entries, post_wordings, wording_of
from superlearn.live.base.terms import terms
from superlearn.live.recall.index import key
from superlearn.pages.page import Page

if TYPE_CHECKING:
    from superlearn.pages.project import Project


def entries(project: Project, pages: list[Page]) -> dict[str, object]:
    """A page's position in `pages` is its card number."""
    if not pages:
        return {}
    own_name = frozenset(terms(Path(project.store.root).name))
    postings, wordings = Postings(pages), [wording_of(page, own_name) for page in pages]
    post_wordings(postings, wordings)
    found = stack_entries() | meaning_entries(wordings)
    for card, (page, wording) in enumerate(zip(pages, wordings, strict=True)):
        situation = Situation(page, wording)
        post_commands(postings, card, page, situation)
        post_files(postings, card, page, situation)
        if post_errors(postings, card, page):
            found[key("has errors")] = True
        if is_about_trouble(page) and not page.errors:
            found[key(f"about trouble {card}")] = True
        if stacks := stacks_of(page):
            found[key(f"stacks {card}")] = stacks
        if situation.is_about_editing and not (page.commands or page.files):
            found[key(f"about code {card}")] = True
    return found | postings.entries()
