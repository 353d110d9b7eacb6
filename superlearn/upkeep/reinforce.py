"""Marks a page as having helped."""

from superlearn.live.base.text import digest
from superlearn.memory.editing import editing
from superlearn.pages.confidence import with_evidence
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.evidence import Evidence
from superlearn.pages.lookup import page_named
from superlearn.pages.page import Page
from superlearn.pages.project import Project


def reinforce(project: Project, topic: str, author: str = "reinforce") -> Page:
    """Raises the page's rank and freshens it. Confidence stays, since that comes from events alone."""
    with editing(project, author) as memory:
        page = page_named(memory.pages, topic)
        if page.status == "deprecated":
            successor = f" by {page.superseded_by}" if page.superseded_by else ""
            raise SuperlearnError(f"{page.topic} has been retired{successor}; teach it again if it holds")
        ref = digest("reinforced", page.topic, project.timestamp(), str(page.reinforcements))
        helped = with_evidence(page, Evidence(date=project.today(), kind="reinforced", ref=ref))
        return memory.save_own(helped)
