"""Takes in a page file from elsewhere, as it is written."""

import re

from superlearn.memory.editing import Memory
from superlearn.memory.relation import relate
from superlearn.pages.confidence import with_evidence
from superlearn.pages.page import Page


def adopt(memory: Memory, page: Page, text: str) -> Page:
    """A page of that name and meaning only gets its evidence."""
    known = _twin(memory, page)
    if known and (known.shelf != "team" or page.shelf == "team"):
        refs = {item.ref for item in known.evidence}
        new = [item for item in page.evidence if item.ref not in refs]
        both_personal = known.shelf == page.shelf == "personal"
        return memory.save(with_evidence(known, *new), "personal" if both_personal else "project") if new else known
    topic = known.topic if known else memory.name_for(page, page.topic)
    return memory.save(page.with_(topic=topic), "personal" if page.shelf == "personal" else "project", text=text)


def _twin(memory: Memory, page: Page) -> Page | None:
    namesake = re.compile(rf"{re.escape(page.topic)}(-\d\d+)?")
    namesakes = (known for topic, known in memory.pages.items() if namesake.fullmatch(topic))
    return next((known for known in namesakes if relate(page, known) == "same"), None)
