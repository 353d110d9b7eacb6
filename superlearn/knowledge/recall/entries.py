"""The cache entries that recall reads."""

from __future__ import annotations

from typing import TYPE_CHECKING

from superlearn.knowledge.page import Page
from superlearn.knowledge.recall.commands import post_commands
from superlearn.knowledge.recall.errors import post_errors
from superlearn.knowledge.recall.files import post_files
from superlearn.knowledge.recall.mentions import mentions
from superlearn.knowledge.recall.postings import Postings
from superlearn.knowledge.recall.situation import situation_of
from superlearn.knowledge.recall.stacks import stack_entries, stacks_of
from superlearn.knowledge.recall.wording import post_wordings, wording_of
from superlearn.live.recall.index import key

if TYPE_CHECKING:
    from superlearn.knowledge.project import Project


def entries(project: Project, pages: list[Page]) -> dict[str, object]:
    """A page's position in `pages` is its card number."""
    if not pages:
        return {}
    postings, wordings = Postings(pages), [wording_of(page) for page in pages]
    found: dict[str, object] = {key("size"): len(pages), **stack_entries(), **post_wordings(postings, wordings)}
    for card, (page, wording) in enumerate(zip(pages, wordings, strict=True)):
        in_trigger, in_action = list(mentions(page.trigger[:600])), list(mentions(page.action[:1200]))
        situation = situation_of(page, wording)
        post_commands(postings, card, page, in_trigger, in_action, situation.activities)
        post_files(postings, card, page, in_trigger, in_action, situation.kinds_of_file)
        if post_errors(postings, card, page):
            found[key("has errors")] = True
        if stacks := stacks_of(page):
            found[key(f"stacks {card}")] = stacks
        if situation.is_about_code and not page.files:
            found[key(f"about code {card}")] = True
    return found | postings.entries()
