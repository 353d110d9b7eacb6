"""Reads the review comments of GitHub pull requests. Each pull request counts as one review."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from superlearn.knowledge.page import Lesson
from superlearn.knowledge.project import Project
from superlearn.knowledge.wording.naming import topic_name
from superlearn.knowledge.wording.terms import terms
from superlearn.live.redact import redact
from superlearn.live.text import digest, one_line
from superlearn.upkeep.findings.finding import TEXT_LIMIT, Finding, new_finding

SKILL = "github-review"
_COMPARED = 50  # comments that share a word with a new one, at most, for each word
_NOT_PROSE = re.compile(r"```.*?(?:```|\Z)|<!--.*?(?:-->|\Z)|^>[^\n]*|(?<![\w`])@[\w-]+[,:]?", re.DOTALL | re.MULTILINE)
_LABEL = re.compile(
    r"\W*(nit(?:pick)?|minor|praise|question|suggestion|issue|blocker|blocking)(?: \([\w, -]+\))?\W*:\W*? ", re.I
)
_SEVERITY = {"nit": "low", "nitpick": "low", "minor": "low", "question": "info", "blocker": "high", "blocking": "high"}
_SLUG = re.compile(r"\[([a-z0-9]+(?:-[a-z0-9]+)+)\] *")
_CHATTER = terms(
    "lgtm nice great good thanks thank done fixed ok okay cool love looks catch work same ditto here again"
)
_POLITE = re.compile(r"^(?:please|(?:can|could|would) (?:you|we)(?: please)?|(?:i think )?we should|let's) ", re.I)
_DIMENSION_HINTS = {
    "security": terms("injection xss csrf secret password sanitize unescaped vulnerability insecure"),
    "performance": terms("slow n+1 latency quadratic performance"),
    "architecture": terms("layer coupling circular boundary architecture"),
}


class _Comment(BaseModel):
    id: int
    body: str
    path: str
    created_at: str
    line: int | None = None
    original_line: int | None = None
    in_reply_to_id: int | None = None
    pull_request_review_id: int | None = None
    pull_request_url: str | None = None
    diff_hunk: str | None = None


class _Categories:
    """A comment has no category, so it takes that of an earlier one with mostly the same words."""

    def __init__(self) -> None:
        self._by_word: dict[str, list[tuple[frozenset[str], str]]] = {}

    def add(self, words: frozenset[str], category: str) -> None:
        for word in words:
            if len(known := self._by_word.setdefault(word, [])) < _COMPARED and (words, category) not in known:
                known.append((words, category))

    def like(self, words: frozenset[str]) -> str:
        known = (item for word in words for item in self._by_word.get(word, []))
        overlap, category = max(((len(words & old) / len(words | old), name) for old, name in known), default=(0, ""))
        return category if overlap >= 0.5 else ""


def read_comments(project: Project, comments: list[Any], earlier: list[Finding]) -> Iterator[Finding]:
    """Replies, praise and comments that say nothing by themselves are left out."""
    categories = _Categories()
    for row in (row for row in earlier if row.skill == SKILL):
        categories.add(terms(row.message) - _CHATTER, row.category)
    for comment in sorted(map(_Comment.model_validate, comments), key=lambda comment: comment.id):
        text, label = one_line(_NOT_PROSE.sub(" ", redact(comment.body, TEXT_LIMIT))), ""
        if labelled := _LABEL.match(text):
            text, label = text[labelled.end() :], labelled[1].lower()
        named = _SLUG.match(text)
        text = _POLITE.sub("", text[named.end() if named else 0 :])
        words = terms(text) - _CHATTER
        if comment.in_reply_to_id or label == "praise" or not any(map(str.isalpha, "".join(words))):
            continue
        category = named[1][:80] if named else categories.like(words) or topic_name(Lesson(action=text))
        categories.add(words, category)
        number = (comment.pull_request_url or "").rpartition("/")[2]
        yield new_finding(
            date=comment.created_at,
            project=project.root.name,
            skill=SKILL,
            run_id=f"pr-{number}" if number else f"review-{comment.pull_request_review_id or comment.id}",
            finding_id=digest(SKILL, str(comment.id)),
            dimension=next((name for name, hints in _DIMENSION_HINTS.items() if hints & words), "quality"),
            severity=_SEVERITY.get(label, "medium"),
            category=category,
            file=comment.path,
            line=comment.line or comment.original_line or 0,
            message=text,
            evidence=(comment.diff_hunk or "").rpartition("\n")[2][1:],  # the hunk ends at the comment's line
        )
