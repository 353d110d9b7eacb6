"""A failure with a later call that may have fixed it, and the lesson that such a pair gives."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from superlearn.summarizer.fixes.causes import Cause
from superlearn.summarizer.fixes.steps import Run, Step

SHOWN_LIMIT = 80

_PLAIN = re.compile(r"[\w@.,/:=+*?~$%\[\]!<>() -]+")
_PRIVATE = re.compile(r"://|(?:^|[ =:])(?:[A-Za-z]:)?/(?:Users|home|root|tmp|private|var)/|REDACTED", re.IGNORECASE)


class Unfit(Exception):
    """The lesson would have to show something that is long, private or no plain command."""


@dataclass(frozen=True)
class Attempt:
    failure: Run
    cause: Cause | None  # None when the error is of no known kind, as a failing test is
    between: list[Run]
    retry: Run
    edited: bool  # files changed between the two

    @property
    def kind(self) -> str:
        return self.cause.kind if self.cause else ""

    @property
    def blamed(self) -> str:
        return self.cause.name if self.cause else ""

    @property
    def edit_may_explain(self) -> bool:
        """Whether the change to the files could be the whole fix."""
        return self.edited and (self.kind in ("", "path") or self.blamed.startswith((".", "@/", "~/")))

    def error_names(self, word: str) -> bool:
        pattern = rf"(?<![\w-]){re.escape(word)}(?![\w-])"
        return len(word) > 1 and bool(re.search(pattern, self.failure.record.error, re.IGNORECASE))

    def is_rewrite(self) -> bool:
        """Whether the retry comes at once and shares many words with the failed line."""
        old, new = ({*re.findall(r"[\w./-]{3,}", run.record.target)} for run in (self.failure, self.retry))
        same_file = any(re.search(r"\w\.[a-z]{1,5}$", word) for word in old & new)
        return not self.between and (same_file or len(old & new) >= max(2, min(len(old), len(new)) / 2))

    def work_pairs(self) -> Iterator[tuple[Step, Step]]:
        return ((old, new) for old in self.failure.work for new in self.retry.work)

    def new_steps(self) -> list[Step]:
        """The steps of the retry that the failed line did not have."""
        tried = [step.typed for step in self.failure.steps]
        return [step for step in self.retry.steps if step.typed not in tried]


@dataclass(frozen=True)
class Fix:
    topic: str
    trigger: str
    action: str
    commands: list[str] = field(default_factory=list)
    domain: str = "tooling"
    error: str = ""  # the phrase to recall it by, where the cause's own is too particular


def is_plain(text: str) -> bool:
    return len(text) <= SHOWN_LIMIT and bool(_PLAIN.fullmatch(text)) and not _PRIVATE.search(text)


def code(*words: str) -> str:
    """Words of a command as inline code."""
    text = " ".join(words)
    if not is_plain(text):
        raise Unfit
    return f"`{text}`"


def running(step: Step) -> str:
    return f"Running {code(step.name)}."
