"""The extractor that needs no model: the plainest rules of a prompt, read against the call that it answers."""

import re
from typing import NamedTuple

from superlearn.live.base.event import EDIT, RUN
from superlearn.live.shell.lines import commands
from superlearn.live.shell.programs import rivals
from superlearn.memory.editing import Memory
from superlearn.pages.candidate import Candidate
from superlearn.pages.records import Record
from superlearn.summarizer.episode import PromptEpisode
from superlearn.wording.bans import named
from superlearn.wording.relation import makes_exception
from superlearn.wording.rules import FoundRule, findings

_THAT = re.compile(r"Never (?:(?P<run>do|run)|edit|touch) (?:that|this|it)(?: command| file)?(?: again)?\.", re.I)
_ONE_TOOL = re.compile(r"(Use (\S+))(?: instead| here)?\.", re.I)


class Reading(NamedTuple):
    sentence: str
    reason: str  # why it was or wasn't taken
    candidate: Candidate | None


def extract(episode: PromptEpisode) -> list[Candidate]:
    """One candidate for each rule in the prompt."""
    found = {each.candidate.action.casefold(): each.candidate for each in read(episode) if each.candidate}
    return list(found.values())


def read(episode: PromptEpisode) -> list[Reading]:
    found = (_with_refused_call(finding, episode) for finding in findings(episode.prompt.text))
    return [Reading(finding.sentence, finding.reason, _candidate(finding, episode)) for finding in found]


def weighed(memory: Memory, candidate: Candidate) -> Candidate:
    """An exception to a page stays tentative: how much of the page is left is for a model or the user to say."""
    pages = (page for page in memory.near(candidate) if page.status != "deprecated")
    if candidate.source != "user-stated" or not any(makes_exception(candidate.action, page.action) for page in pages):
        return candidate
    evidence = candidate.evidence.model_copy(update={"kind": "signal"})
    return candidate.model_copy(update={"evidence": evidence, "source": "inferred"})


def _with_refused_call(finding: FoundRule, episode: PromptEpisode) -> FoundRule:
    """ "Never do that", typed to refuse a call, forbids that call."""
    call, that = episode.prompt, _THAT.fullmatch(finding.action)
    if not that or call.kind != (RUN if that["run"] else EDIT):
        return finding
    if not re.fullmatch(r"[^`\n]{1,80}", call.target):
        return finding
    action = f"Never {'run' if that['run'] else 'edit'} `{call.target}`."
    return finding._replace(reason="forbids the refused call", kind="rule", action=action)


def _candidate(finding: FoundRule, episode: PromptEpisode) -> Candidate | None:
    if not finding.kind or not (action := finding.action):
        return None
    call = _corrected_call(episode, action)
    if (choice := _ONE_TOOL.fullmatch(action)) and call and call.kind == RUN:
        replaced = rivals(choice[2].strip("`")) & _programs(call.target)
        action = f"{choice[1]} instead of {min(replaced)}." if len(replaced) == 1 else action
    evidence = episode.evidence(finding.kind, finding.sentence)
    return Candidate(
        action=action,
        why=finding.why,
        source="inferred" if evidence.kind == "signal" else "user-stated",
        evidence=evidence,
        corrected_target=call.target if call else "",
    )


def _corrected_call(episode: PromptEpisode, action: str) -> Record | None:
    """The refused call, or else the latest command that the action names or replaces."""
    if episode.prompt.tool:
        return episode.prompt
    programs = {command.split()[0] for command, _ in named(action).commands}
    concerned = programs.union(*map(rivals, programs))
    calls = (call for call in reversed(episode.calls) if call.kind == RUN and concerned & _programs(call.target))
    return next(calls, None)


def _programs(line: str) -> set[str]:
    return {command.invocation.program for command in commands(line)}
