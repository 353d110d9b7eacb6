"""Notices a sequence of commands that several sessions ran, and proposes it once as a tentative workflow."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from superlearn.live.base.event import RUN
from superlearn.live.shell.programs import LOOKING_VERBS, VERSION_CONTROL, VIEWERS
from superlearn.pages.candidate import Candidate
from superlearn.pages.evidence import Evidence
from superlearn.pages.records import Record
from superlearn.pages.state import State
from superlearn.summarizer.fixes.attempt import is_plain
from superlearn.summarizer.fixes.forms import CommandForm, ShellCall

SESSIONS_NEEDED = 3
LONGEST = 6
SIGHTING_LIMIT = 20_000
PROPOSAL_LIMIT = 1000

_SESSIONS = "SELECT DISTINCT session FROM workflow_sightings WHERE steps = ? LIMIT ?"
# Many shell lines are like this, and it spares them the parser.
_VIEWER = "|".join(sorted(VIEWERS - {"xargs"}))
_ONLY_LOOKS = re.compile(rf"(?:{_VIEWER}|git (?:{'|'.join(sorted(LOOKING_VERBS))}))(?!\S)(?:[^&;\n]|(?<=>)&)*")
_SEVERAL_STEPS = re.compile(rf"[;\n`(]|(?<!>)&|\|(?! *(?:{_VIEWER})\b)")
_CHANGES_HISTORY = frozenset(("commit", "push", "tag", "rebase", "merge", "create"))


@dataclass(frozen=True)
class _Done:
    step: CommandForm
    label: str
    record: Record


def find_workflows(state: State, session: str, records: list[Record]) -> list[Candidate]:
    """The same records give the same candidates again."""
    sequences, candidates = sorted(_sequences(records), key=len, reverse=True), []
    if not sequences:
        return []
    with state.transaction():
        for sequence in sequences:
            steps, ref = "\n".join(done.label for done in sequence), sequence[-1].record.ref
            state.rows("INSERT OR IGNORE INTO workflow_sightings VALUES (?, ?, ?)", steps, session, ref)
            seen = state.rows(_SESSIONS, steps, SESSIONS_NEEDED)
            if len(seen) == SESSIONS_NEEDED and _propose(state, steps, ref):
                candidates.append(_candidate(sequence))
        for table, limit in (("workflow_sightings", SIGHTING_LIMIT), ("workflow_proposals", PROPOSAL_LIMIT)):
            state.rows(f"DELETE FROM {table} WHERE rowid <= (SELECT max(rowid) FROM {table}) - ?", limit)
    return candidates


def _propose(state: State, steps: str, ref: str) -> bool:
    """Only the first sighting proposes a workflow, and one that shares two steps with another is no new one."""
    for known, known_ref in state.rows("SELECT steps, ref FROM workflow_proposals"):
        if len({*known.split("\n")} & {*steps.split("\n")}) >= 2:
            return bool(known == steps and known_ref == ref)
    state.rows("INSERT INTO workflow_proposals VALUES (?, ?)", steps, ref)
    return True


def _sequences(records: list[Record]) -> Iterator[list[_Done]]:
    for stretch in filter(_has_two_steps, _stretches(records)):
        done: list[_Done] = []
        for record in stretch:
            for step in ShellCall(record).work:
                if (label := _label(step)) and not (done and done[-1].label == label):
                    done.append(_Done(step, label, record))
                    endings = (done[-length:] for length in range(2, min(len(done), LONGEST) + 1))
                    yield from filter(_is_meaningful, endings)


def _stretches(records: list[Record]) -> Iterator[list[Record]]:
    """A prompt, an edit or a failure ends a sequence. Looking around in between does not."""
    by_agent: dict[str, list[Record]] = {}
    for record in records:
        if record.kind != RUN or record.outcome != "ok" or record.error:
            yield by_agent.pop(record.agent, [])
        elif not _ONLY_LOOKS.fullmatch(record.target):
            by_agent.setdefault(record.agent, []).append(record)
    yield from by_agent.values()


def _has_two_steps(stretch: list[Record]) -> bool:
    """Or may have. Most stretches are a single plain command, and this spares them the parser."""
    return len(stretch) > 1 or any(_SEVERAL_STEPS.search(record.target) for record in stretch)


def _label(step: CommandForm) -> str:
    """The step without its particulars; nothing for one that only looks or runs a throwaway script."""
    if step.program in VERSION_CONTROL and _CHANGES_HISTORY.isdisjoint(step.verbs):
        return ""
    label = step.launch
    if step.is_own_program and "/" not in step.words[0]:
        script = next(iter(step.words[1:]), "")
        label = f"{label} {script}" if re.fullmatch(r"[\w./-]+\.\w+", script) else ""
    return label if is_plain(label) else ""


def _is_meaningful(sequence: list[_Done]) -> bool:
    """Committing and pushing is nobody's special workflow, and two steps are one only if the first prepares."""
    own = [done for done in sequence if done.step.program not in VERSION_CONTROL]
    distinct = len({done.label for done in sequence}) == len(sequence)
    return distinct and len(own) >= 2 and (len(sequence) > 2 or sequence[0].step.is_setup)


def _candidate(sequence: list[_Done]) -> Candidate:
    labels, last = [done.label for done in sequence], sequence[-1].record
    return Candidate(
        topic="-".join(re.findall(r"[^\W_]+", f"from {labels[0]} to {labels[-1]}".lower())[:8]),
        trigger=f"Running `{labels[0]}`.",
        action="Run " + ", then ".join(f"`{label}`" for label in labels) + ".",
        why=f"{SESSIONS_NEEDED} sessions ran these commands in this order.",
        type="workflow",
        domain="workflow",
        source="observed",
        commands=labels[:1],
        evidence=Evidence(date=last.date, kind="signal", ref=last.ref, quote=" && ".join(labels)),
        session=last.session,
        branch=last.branch,
        ts=last.ts,
    )
