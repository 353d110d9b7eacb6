"""What the gate did with the candidates that it saw."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from superlearn.pages.candidate import Verdict

_EXAMPLES = 5


@dataclass
class Refusal:
    reason: str
    count: int
    examples: list[str]  # newest first


@dataclass
class GateLog:
    saved: int
    merged: int
    covered: int  # a document already said so
    dropped: int
    reasons: list[Refusal]  # for the covered and the dropped, commonest first


def gate_log(verdicts: list[Verdict]) -> GateLog:
    outcomes = Counter("covered" if verdict.covered_by else verdict.outcome for verdict in verdicts)
    by_reason: defaultdict[str, list[str]] = defaultdict(list)
    for verdict in reversed(verdicts):
        if verdict.outcome == "drop" or verdict.covered_by:
            by_reason[verdict.reason].append(verdict.action)
    reasons = [
        Refusal(reason, len(actions), list(dict.fromkeys(filter(None, actions)))[:_EXAMPLES])
        for reason, actions in by_reason.items()
    ]
    reasons.sort(key=lambda refusal: -refusal.count)
    saved = outcomes["save"] + outcomes["improve"]
    return GateLog(saved, outcomes["absorb"], outcomes["covered"], outcomes["drop"], reasons)
