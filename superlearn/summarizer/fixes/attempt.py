"""A failure with a later call that may have fixed it, and the lesson that such a pair gives."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from superlearn.live.shell import programs
from superlearn.summarizer.fixes.causes import Cause, Nature, nature_of
from superlearn.summarizer.fixes.forms import CommandForm, ShellCall

SHOWN_LIMIT = 80
SHELL_TRIGGER = "Writing a shell command."

_PLAIN = re.compile(r"[\w@.,/:=+*?~$%#\[\]!<>()' -]+")
_PRIVATE = re.compile(r"://|(?:^|[ =:])(?:[A-Za-z]:)?/(?:Users|home|root|tmp|private|var)/|REDACTED", re.IGNORECASE)


class Unfit(Exception):
    """The lesson would have to show something that is long, private or no plain command."""


@dataclass(frozen=True)
class Attempt:
    failure: ShellCall
    cause: Cause | None  # None when the error is of no known kind, as a failing test is
    between: list[ShellCall]
    retry: ShellCall
    edited: bool  # files changed between the two

    @property
    def kind(self) -> str:
        return self.cause.kind if self.cause else ""

    @property
    def blamed(self) -> str:
        return self.cause.name if self.cause else ""

    @property
    def lines(self) -> tuple[str, str]:
        return self.failure.record.target, self.retry.record.target

    @property
    def nature(self) -> Nature:
        return nature_of(self.failure.record.error)

    @property
    def is_refusal(self) -> bool:
        """Whether the error is about the way in which the command was given."""
        return self.kind in ("usage", "option") or (not self.kind and self.nature == "refusal")

    @property
    def condition(self) -> str:
        """Limits an Action to one known error, where its phrase is plain enough to show."""
        phrase = self.cause.phrase if self.cause and self.kind == "setup" and not self.blamed else ""
        return f" when it fails with {code(phrase)}" if re.fullmatch(r"[\w .-]+", phrase) else ""

    @property
    def edit_may_explain(self) -> bool:
        """Whether the change to the files could be the whole fix."""
        return self.edited and (self.kind in ("", "path") or self.blamed.startswith((".", "@/", "~/")))

    def error_names(self, word: str) -> bool:
        pattern = rf"(?<![\w-]){re.escape(word)}(?![\w-])"
        return len(word) > 1 and bool(re.search(pattern, self.failure.record.error, re.IGNORECASE))

    def is_signed_by(self, step: CommandForm) -> bool:
        """Whether the error is this step's: it names the program, or no other step owns up to it."""
        silent = programs.SCAFFOLDING | {"head", "tail"}
        others = [each for each in self.failure.steps if each is not step and each.program not in silent]
        speaker = self.failure.record.error.partition(":")[0]
        if any(each.program == speaker != step.program for each in self.failure.steps):
            return False
        return self.error_names(step.program) or not others or step.is_work

    def did_more_than(self, step: CommandForm) -> bool:
        """Whether other work came before `step` of the retry, and could be the real fix."""
        tried = {each.name for each in self.failure.steps}
        earlier = [each for run in self.between if not run.went_wrong for each in run.steps]
        earlier += self.retry.steps[: self.retry.steps.index(step)]
        return any(each.name not in tried and each.has_effects for each in earlier)

    def is_related(self) -> bool:
        """Whether the retry is the next thing done, after looking around, and is about the same thing."""
        only_looked = all(run.went_wrong or run.only_looks for run in self.between)
        return only_looked and bool(self.failure.subjects & self.retry.subjects)

    def is_rewrite(self) -> bool:
        """Whether it is related, and names the same file or shares many words."""
        old, new = self.failure.subjects, self.retry.subjects
        same_file = any(re.search(r"\w\.[a-z]{1,5}$", word) for word in old & new)
        return self.is_related() and (same_file or len(old & new) >= max(2, min(len(old), len(new)) / 2))

    def is_same_job(self) -> bool:
        old, new = ({step.program for step in run.steps} - {"echo", "cd"} for run in (self.failure, self.retry))
        return bool(old & new) or self.is_rewrite()

    def changed_pairs(self) -> Iterator[tuple[CommandForm, CommandForm]]:
        """Each step that the retry gave up, with each that it brought. A call for help is neither."""
        kept = [step.typed for step in self.retry.steps]
        given_up = [step for step in self.failure.steps if step.typed not in kept and not step.is_question]
        brought = [step for step in self.new_steps() if not step.is_question]
        return ((old, new) for old in given_up for new in brought)

    def work_pairs(self) -> Iterator[tuple[CommandForm, CommandForm]]:
        return ((old, new) for old in self.failure.work for new in self.retry.work)

    def new_steps(self) -> list[CommandForm]:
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


def replacement(old: CommandForm, new: CommandForm) -> str:
    """What to do about an option that `old` was refused, going by what `new` has in its place."""
    added = [name for name in new.flag_names if name not in old.flag_names]
    is_unrelated = len(added) != 1 or (old.is_work and re.fullmatch(r"-(?:v+|q|x)|--verbose|--limit", added[0]))
    return "leave it out" if is_unrelated else f"use {code(added[0])}"


def running(step: CommandForm) -> str:
    return f"Running {code(step.name)}."
