"""One shell call and its outcome. It is parsed only if something asks."""

import re
from functools import cached_property, lru_cache

from superlearn.live.shell.lines import commands
from superlearn.summarizer.fixes import programs
from superlearn.summarizer.fixes.causes import Cause, causes_of
from superlearn.summarizer.fixes.steps import Step
from superlearn.summarizer.records import Record

STEP_LIMIT = 24


class Run:
    def __init__(self, record: Record) -> None:
        self.record = record

    @property
    def steps(self) -> list[Step]:
        return _steps_of(self.record.target)

    @cached_property
    def work(self) -> list[Step]:
        return [step for step in self.steps if step.is_work]

    @cached_property
    def causes(self) -> list[Cause]:
        return causes_of(self.record.error) if self.record.error else []

    @cached_property
    def subjects(self) -> set[str]:
        """The words that say what the line is about. Those that any line could have are left out."""
        line = re.sub(r"\bcd \S+|/dev/null|(?<!\S)--?[\w-]+", " ", self.record.target)
        return {word.strip("./") for word in re.findall(r"[\w./-]{3,}", line)} - programs.IDLE - {""}

    @property
    def only_looks(self) -> bool:
        return not any(step.has_effects or step.changes_files for step in self.steps)

    @property
    def went_wrong(self) -> bool:
        return self.record.outcome == "failed" or (self.record.outcome == "ok" and bool(self.record.error))


@lru_cache(maxsize=512)  # agents repeat their commands, and a session's last ones come again with each batch
def _steps_of(line: str) -> list[Step]:
    steps, exported = [], dict[str, str]()
    for command in commands(line)[:STEP_LIMIT]:
        if command.program == "export":
            exported |= {name: value for name, _, value in (word.partition("=") for word in command.arguments)}
        if command.program:
            steps.append(Step(command, exported))
    return steps
