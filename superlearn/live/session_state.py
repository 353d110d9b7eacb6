"""Each session's state file, folded from its trace records with no model.

Our lines open with one of a few labels. Every other line was added by the agent or the user, and stays.
"""

from __future__ import annotations

from superlearn.live.text import one_line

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
_ONLY_LOOKS = ("ls", "cat", "cd", "pwd", "echo", "grep", "rg", "find", "head", "tail", "wc", "which", "sed -n", "tree")
_GIT_LOOKS = ("git status", "git diff", "git log", "git show", "git branch")
_ONE_OFF = ("this once", "this time", "for now", "temporarily")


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
                self._prompt(record.get("text", ""), strengths.get(record.get("ref")))
            elif record["event"] == "tool:result":
                self._result(record)
            elif record["event"] == "agent:stop" and record.get("text"):
                self.put(PROGRESS, ANSWER, _ending(record["text"]), kept=1)

    def put(self, section: str, label: str, text: str, kept: int = _LINES_KEPT) -> None:
        lines = [line for line in self.sections[section] if line != label + text] + [label + text]
        surplus = [line for line in lines if line.startswith(label)][:-kept]
        self.sections[section] = [line for line in lines if line not in surplus]

    def _prompt(self, text: str, strength: str | None) -> None:
        """A rule travels on its page, where it can be reversed, and a one-off remark doesn't travel at all."""
        sentences = one_line(text).split(". ")
        request = one_line(
            ". ".join(part for part in sentences if not any(cue in part.lower() for cue in _ONE_OFF)), 200
        )
        if strength == "strong":
            self.put(DECISIONS, SAID, one_line(text, 200))
        elif len(request.encode()) >= (40 if strength else 12):
            started = any(line.startswith(STARTED) for line in self.sections[TASK])
            self.put(TASK, LATEST if started else STARTED, request, kept=1)

    def _result(self, record: dict[str, Any]) -> None:
        target = one_line(record.get("target", ""), 120)
        failed = record.get("outcome") == "failed" or record.get("error")
        if record.get("tool") != "Bash":
            if not failed:
                self.put(PROGRESS, EDITED, target)
        elif record.get("outcome") != "unfinished" and not f"{target} ".startswith(_LOOKS):
            for section, label in ((VERIFIED, WORKED), (FAILED, DID_NOT_WORK)):
                self.sections[section] = [line for line in self.sections[section] if line != f"{label}`{target}`"]
            self.put(*((FAILED, DID_NOT_WORK) if failed else (VERIFIED, WORKED)), f"`{target}`")


_LOOKS = tuple(f"{command} " for command in (*_ONLY_LOOKS, *_GIT_LOOKS))


def _ending(answer: str) -> str:
    line = one_line(answer)
    return line if len(line) <= 240 else "…" + line[-240:].partition(" ")[2]
