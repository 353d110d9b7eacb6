"""Reads the review comments of GitHub pull requests. Each pull request counts as one review."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from superlearn.live.base.text import digest
from superlearn.pages.project import Project
from superlearn.proposals.findings.comment_text import read_remark, telling_words
from superlearn.proposals.findings.finding import Finding, new_finding
from superlearn.wording.lexicon import CHOOSING, NEGATORS
from superlearn.wording.naming import plain_words, topic_name
from superlearn.wording.terms import terms

SKILL = "github-review"
_COMPARED = 50  # comments that share a word with a new one, at most, for each word
_SIDES = {word.replace("'", "") for word in NEGATORS} | CHOOSING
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
        categories.add(telling_words(row.message), row.category)
    for comment in sorted(map(_Comment.model_validate, comments), key=lambda comment: comment.id):
        if comment.in_reply_to_id or not (remark := read_remark(comment.body)):
            continue
        words = telling_words(remark.text)
        category = remark.category or categories.like(words) or _category(remark.text)
        categories.add(words, category)
        number = (comment.pull_request_url or "").rpartition("/")[2]
        yield new_finding(
            date=comment.created_at,
            project=project.root.name,
            skill=SKILL,
            run_id=f"pr-{number}" if number else f"review-{comment.pull_request_review_id or comment.id}",
            finding_id=digest(SKILL, str(comment.id)),
            dimension=next((name for name, hints in _DIMENSION_HINTS.items() if hints & words), "quality"),
            severity=remark.severity,
            category=category,
            file=comment.path,
            line=comment.line or comment.original_line or 0,
            message=remark.text,
            evidence=(comment.diff_hunk or "").rpartition("\n")[2][1:],  # the hunk ends at the comment's line
        )


def _category(text: str) -> str:
    """A question may be for its subject or against it, so its category takes no side."""
    if "?" not in text:
        return topic_name(text)
    return topic_name(" ".join(word for word in plain_words(text) if word not in _SIDES))
