"""Finds where the user's own files still teach a rule that superlearn has dropped."""

import re

from superlearn.clients.known import CLIENTS
from superlearn.live.base.text import one_line
from superlearn.memory.coverage import Coverage, Documents, judge, statements
from superlearn.pages.candidate import Verdict
from superlearn.pages.documents import read_document
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.shelves import load_pages

_LINK_LABEL = re.compile(r"^\[[^\]]*\]\([^)]*\) *[-—–:]* *")  # how MEMORY.md opens each entry


def still_taught(project: Project, pages: list[Page]) -> dict[str, list[Coverage]]:
    """By topic, one sentence for each document or memory file of a client that states the page's rule."""
    documents = Documents(project)
    remembered = [
        (str(path), _LINK_LABEL.sub("", sentence))
        for client in (CLIENTS.values() if pages else ())
        for path in client.own_notes(project)
        for sentence in statements(read_document(path.resolve().parent, path.resolve().name))
    ]
    found = {}
    for page in pages:
        places = [*documents.mentions(page), *filter(None, (judge(page, *passage) for passage in remembered))]
        stating = [place for place in places if place.agrees and not place.path.startswith("commit ")]
        found[page.topic] = list({place.path: place for place in reversed(stating)}.values())[::-1]
    return found


def outlived(project: Project, verdicts: list[Verdict]) -> dict[str, list[Coverage]]:
    """`still_taught` for the pages that these verdicts superseded."""
    topics = {topic for verdict in verdicts for topic in verdict.superseded}
    pages = load_pages(project).values() if topics else ()
    return still_taught(project, [page for page in pages if page.topic in topics and page.status == "deprecated"])


def warning(place: Coverage) -> str:
    return f'{place.path} still teaches the old rule: "{one_line(place.line, 200)}"'
