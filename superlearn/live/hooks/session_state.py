"""Each session's state file, folded from its trace records with no model.

Our lines open with one of a few labels. Every other line was added by the agent or the user, and stays.
"""

from __future__ import annotations

from superlearn.live.base.event import EDIT, RUN
from superlearn.live.base.sentences import clauses, sentences
from superlearn.live.base.text import digest, one_line
from superlearn.live.capture.signals import ONE_OFF, STANDING, has, outline
from superlearn.live.shell.lines import Command, commands
from superlearn.live.shell.programs import FILE_TOOLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

TASK, PROGRESS, VERIFIED, FAILED, DECISIONS, DISCOVERIES = SECTIONS = (
    *("Current Task", "Progress", "Verified Approaches"),
    *("Failed Approaches", "Key Decisions", "Discoveries"),
)
STARTED, LATEST, ANSWER = "- Started with: ", "- Latest request: ", "- Last answer: "
EDITED, WORKED, DID_NOT_WORK, SAID, LEARNED = (
    "- [x] Edited ",
    "- Worked: ",
    "- Failed: ",
    "- The user said: ",
    "- Learned: ",
)
_LINES_KEPT = 12
_CHORES = FILE_TOOLS | {"git"}  # no approach to anything
_REBUKES = ("no", "nope", "wrong", "stop", "wait", "don't", "dont", "why", "not")
_GO_AHEAD = "yes yeah yep ok okay sure go ahead on please do it that continue proceed thanks looks sounds good"


class SessionState:
    def __init__(self, text: str = "") -> None:
        self.header: dict[str, str] = {}
        self.sections: dict[str, list[str]] = {name: [] for name in SECTIONS}
        self.include(text)

    def include(self, text: str) -> None:
        """Add the lines of a state file that aren't here yet."""
        if text.startswith("---\n"):
            header, _, text = text[4:].partition("\n---\n")
            self.header = {
                key: value for key, _, value in (line.partition(": ") for line in header.split("\n"))
            } | self.header
        names, section = {name.lower(): name for name in self.sections}, DISCOVERIES
        known = {line for lines in self.sections.values() for line in lines}
        for line in text.split("\n"):
            if line.startswith("## "):
                section = names.get(line[3:].strip().lower(), line[3:].strip())
            elif line.strip() and not line.lower().startswith("# session state") and line not in known:
                self.sections.setdefault(section, []).append(line)

    def text(self) -> str:
        header = "".join(f"{key}: {value}\n" for key, value in {"v": "1", **self.header}.items())
        blocks = ("\n".join([f"## {name}", *lines]) for name, lines in self.sections.items())
        return (
            f"---\n{header}---\n# Session state, {self.header.get('updated', '')[:10]}\n\n" + "\n\n".join(blocks) + "\n"
        )

    def fold(self, records: list[dict[str, Any]]) -> None:
        """Records that were folded before change nothing."""
        strengths = {
            record.get("ref"): record.get("strength") for record in records if record["event"] == "learn:signal"
        }
        folded_until = self.header.get("updated", "")
        for record in sorted(records, key=lambda record: record["ts"]):
            if record["ts"] <= folded_until:
                continue
            self.header |= {"updated": record["ts"], "branch": record.get("branch") or self.header.get("branch", "")}
            if record["event"] == "user:prompt" and not record.get("unattended"):
                self._withdraw_corrected(record.get("text", ""), strengths.get(record.get("ref")))
                self._prompt(record.get("text", ""), strengths.get(record.get("ref")))
            elif record["event"] == "tool:result":
                self._result(record)
            elif record["event"] == "agent:stop" and record.get("text"):
                self.put(PROGRESS, ANSWER, _ending(record["text"]), kept=1)

    def put(self, section: str, label: str, text: str, kept: int = _LINES_KEPT) -> None:
        lines = [line for line in self.sections[section] if line != label + text] + [label + text]
        surplus = [line for line in lines if line.startswith(label)][:-kept]
        self.sections[section] = [line for line in lines if line not in surplus]

    def worked(self) -> list[str]:
        """The commands that are listed as verified, oldest first."""
        return [line[len(WORKED) + 1 : -1] for line in self.sections[VERIFIED] if line.startswith(f"{WORKED}`")]

    def withdraw(self, worked: list[str]) -> None:
        lines = [f"{WORKED}`{command}`" for command in worked]
        self.sections[VERIFIED] = [line for line in self.sections[VERIFIED] if line not in lines]

    def _withdraw_corrected(self, text: str, strength: str | None) -> None:
        """A command that exits 0 can still be the mistake. In doubt it goes, since the agent can find it again."""
        since_last_prompt = self.header.pop("turn", "")
        if not strength:
            return
        turn = [command for command in self.worked() if digest(command)[:6] in since_last_prompt.split()]
        said, is_rule = clauses(text[:400]), has(outline(text), STANDING)
        if (said and said[0].words[0] in _REBUKES) or (strength == "strong" and not is_rule):
            self.withdraw(turn)
        elif not is_rule:
            self.withdraw(turn[-1:])
        refused = {word for clause in said if clause.negated for word in clause.words[:4]}
        self.withdraw([line for line in self.worked() if any(each.program in refused for each in _acting(line))])

    def _prompt(self, text: str, strength: str | None) -> None:
        """A rule travels on its page, where it can be reversed, and a one-off remark doesn't travel at all."""
        request = one_line(" ".join(part for part in sentences(text) if not has(part.lower(), ONE_OFF)), 200)
        words = {word for clause in clauses(request) for word in clause.words}
        if strength == "strong":
            self.put(DECISIONS, SAID, one_line(text, 200))
        elif len(request.encode()) >= (40 if strength else 12) and words - set(_GO_AHEAD.split()):
            started = any(line.startswith(STARTED) for line in self.sections[TASK])
            self.put(TASK, LATEST if started else STARTED, request, kept=1)

    def _result(self, record: dict[str, Any]) -> None:
        target = one_line(record.get("target", ""), 120)
        failed = record.get("outcome") == "failed" or record.get("error")
        if record.get("kind") != RUN:
            if record.get("kind") == EDIT and not failed:
                self.put(PROGRESS, EDITED, target)
        elif record.get("outcome") != "unfinished" and (acting := _acting(target)):
            for section, label in ((VERIFIED, WORKED), (FAILED, DID_NOT_WORK)):
                self.sections[section] = [line for line in self.sections[section] if line != f"{label}`{target}`"]
            if failed:
                self.put(FAILED, DID_NOT_WORK, f"`{target}`")
            elif any(command.program not in _CHORES for command in acting):
                self.put(VERIFIED, WORKED, f"`{target}`")
                turn = [*self.header.get("turn", "").split(), digest(target)[:6]]
                self.header["turn"] = " ".join(list(dict.fromkeys(reversed(turn)))[:_LINES_KEPT][::-1])


def _acting(line: str) -> list[Command]:
    """The commands of a line that do more than look."""
    return [command for command in commands(line) if command.program and not command.invocation.only_looks]


def _ending(answer: str) -> str:
    line = one_line(answer)
    return line if len(line) <= 240 else "…" + line[-240:].partition(" ")[2]
