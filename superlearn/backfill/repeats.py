"""What a user's history says: which mistakes came again, and whether superlearn would have met them.

It replays the past from an empty memory. Each moment is judged only by pages that were learned before it.
"""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field

from superlearn.backfill.reach import Reach
from superlearn.memory.editing import Memory
from superlearn.memory.gate import admit
from superlearn.pages.candidate import Candidate
from superlearn.pages.confidence import INDEXED, RECALLED
from superlearn.pages.page import Page
from superlearn.pages.records import Record
from superlearn.summarizer.fixes import find_fixes, pitfall_of

_TURN_LIMIT = 200
_OPEN_SESSIONS = 50
_LOOKED_BACK = 12


@dataclass
class Repeats:
    corrections: int = 0
    corrections_repeated: int = 0
    corrections_met: int = 0  # the agent had the page before the correction, or its guard would have objected
    corrections_stopped: int = 0  # of those, by a guard
    failures_repeated: int = 0
    failures_met: int = 0  # the agent had the page before the command
    failures_answered: int = 0  # it did not, and the page would have come with the error


@dataclass
class _Turn:
    records: deque[Record] = field(default_factory=lambda: deque(maxlen=_TURN_LIMIT))
    prompt: list[Record] = field(default_factory=list)
    unsolved: dict[str, str] = field(default_factory=dict)  # pitfalls with more to learn, by the ref of the failure


class RepeatCounter:
    def __init__(self, memory: Memory, fixed: set[str]) -> None:
        """`memory` is empty and never written. Only the failures in `fixed`, which grows, are searched for a fix."""
        self.history = Repeats()
        self._memory, self._fixed = memory, fixed
        self._turns: dict[str, _Turn] = {}
        self._topics: dict[str, str] = {}  # by pitfall; empty until one is fixed
        self._versions: dict[str, list[tuple[str, Page]]] = {}  # each page, from the time that it took each form
        self._reaches: dict[tuple[str, float, str], Reach] = {}
        self._filed: dict[tuple[str, str], str] = {}  # topics by a lesson's words and kind
        self._corrected: set[str] = set()

    def follow(self, record: Record, stated: Mapping[str, list[Candidate]]) -> None:
        """`stated` has the lessons in each prompt, by its ref."""
        turn = self._turns.pop(record.session) if record.session in self._turns else _Turn()
        self._turns[record.session] = turn  # the one that was idle longest stays first
        if len(self._turns) > _OPEN_SESSIONS:
            self._learn_fixes(self._turns.pop(next(iter(self._turns))), record.ts)
        if record.event == "user:prompt":
            self._learn_fixes(turn, record.ts)
            if stated.get(record.ref) and record.ref not in self._corrected:
                self._correction(turn, record, stated[record.ref])
            turn.prompt = [record]
            turn.records.clear()
            return
        if record.error:
            self._failure(turn, record)
        turn.records.append(record)
        if record.event == "agent:stop":
            self._learn_fixes(turn, record.ts)

    def _correction(self, turn: _Turn, prompt: Record, candidates: list[Candidate]) -> None:
        candidates = [item for item in candidates if item.evidence.kind in ("rule", "correction")]
        topics = list(filter(None, map(self._file, candidates)))
        earlier = [topic for topic in topics if topic in self._versions]
        calls = [record for record in (*turn.records, prompt) if record.tool]
        moments = [*turn.prompt, *calls[-_LOOKED_BACK:-1]]
        last = calls[-1] if calls else next(iter(turn.prompt), prompt)
        reaches = [reach for topic in earlier if (reach := self._reach(topic, last.ts))]
        asked = "".join(record.text for record in turn.prompt)
        stopped = any(reach.stops_any(self._since(earlier, calls), asked) for reach in reaches)
        self.history.corrections += bool(topics)
        self.history.corrections_repeated += bool(earlier)
        self.history.corrections_stopped += stopped
        self.history.corrections_met += stopped or any(self._was_told(topic, moments) for topic in earlier)
        self._corrected.add(prompt.ref)
        self._note(topics, prompt.ts)

    def _file(self, candidate: Candidate) -> str:
        """Its topic. The gate isn't asked again about words that a page is already sure of."""
        lesson = (candidate.action, candidate.evidence.kind)
        if not self._is_settled(self._filed.get(lesson, "")):
            verdict = admit(self._memory, candidate)
            self._filed[lesson] = verdict.topic if verdict else ""
        return self._filed[lesson]

    def _is_settled(self, topic: str) -> bool:
        page = self._memory.pages.get(topic)
        return bool(page and page.status == "active" and page.evidence_count > 2 and page.confidence >= INDEXED)

    def _failure(self, turn: _Turn, record: Record) -> None:
        if not (pitfall := pitfall_of(record)):
            return
        is_repeat, topic = pitfall in self._topics, self._topics.setdefault(pitfall, "")
        if not self._is_settled(topic):
            turn.unsolved[record.ref] = pitfall
        if not is_repeat or record.outcome != "failed":
            return
        self.history.failures_repeated += 1
        earlier = [each for each in turn.records if each.tool and each.agent == record.agent][-_LOOKED_BACK:]
        if self._was_told(topic, [*turn.prompt, *earlier]):
            self.history.failures_met += 1
        elif reach := self._reach(topic, record.ts):
            self.history.failures_answered += reach.is_recalled_by(record) or reach.is_recalled_by_error(record)

    def _learn_fixes(self, turn: _Turn, now: str) -> None:
        unsolved, turn.unsolved = turn.unsolved, {}
        for candidate in find_fixes(list(turn.records)) if not self._fixed.isdisjoint(unsolved) else ():
            pitfall = unsolved.get(candidate.evidence.ref)
            if pitfall and not self._is_settled(self._topics[pitfall]):
                verdict = admit(self._memory, candidate)
                self._topics[pitfall] = verdict.topic if verdict else self._topics[pitfall]
                self._note([verdict.topic] if verdict and verdict.topic else [], now)

    def _was_told(self, topic: str, earlier: list[Record]) -> bool:
        """The index is told at a prompt. What a call recalls arrives with its result, too late for that call."""
        for moment in earlier:
            reach = self._reach(topic, moment.ts)
            if reach and ((moment.event == "user:prompt" and reach.is_standing) or reach.is_recalled_by(moment)):
                return True
        return False

    def _since(self, topics: list[str], calls: list[Record]) -> list[Record]:
        learned = max(self._versions[topic][0][0] for topic in topics)
        return [call for call in calls if call.ts > learned]

    def _note(self, topics: list[str], now: str) -> None:
        for topic in topics:
            versions, page = self._versions.get(topic, []), self._memory.pages[topic]
            if not versions or versions[-1][1] is not page:
                self._versions[topic] = [*versions[-2:], (now, page)]

    def _reach(self, topic: str, at: str) -> Reach | None:
        page = next((page for since, page in reversed(self._versions.get(topic, [])) if since <= at), None)
        if not page or page.status != "active" or page.confidence < RECALLED:
            return None
        key = (topic, page.confidence, page.action)
        if key not in self._reaches:
            near = (other for other in self._memory.near(page) if other.topic != topic and other.status == "active")
            rivals = [
                other for other in near if other.topic in self._versions and self._versions[other.topic][0][0] <= at
            ]
            self._reaches = dict(list(self._reaches.items())[-40:]) | {key: Reach(self._memory.project, page, rivals)}
        return self._reaches[key]
