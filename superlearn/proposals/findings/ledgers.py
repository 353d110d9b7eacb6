"""`applied-learnings.md` and `rejected-proposals.md`: what was decided, and when."""

import datetime
import re
from dataclasses import dataclass

from superlearn.pages.dates import parse_date
from superlearn.pages.project import Project
from superlearn.proposals.findings.project_file import REVIEWS, ProjectFile

APPLIED = f"{REVIEWS}/applied-learnings.md"
REJECTED = f"{REVIEWS}/rejected-proposals.md"
TITLES = {APPLIED: "# Applied learnings\n", REJECTED: "# Rejected proposals\n"}

_HEADING = re.compile(r"^ {0,3}#{1,6} *([^\[\n]{0,40})\[ *cluster +`?([0-9a-f]{8})[0-9a-f]*`? *\]", re.I | re.M)
_COUNT = re.compile(r"^\W{0,8}evidence at rejection\D{0,40}?(\d[\d,]{0,11})", re.I | re.M)
_WHITELIST = re.compile(r"^\W{0,8}(?:source|applied via)\b.{0,200}?(?:false.positive|whitelist)", re.I | re.M)


@dataclass(frozen=True)
class Decision:
    date: datetime.date
    count: int | None  # of the evidence at a rejection, where the entry gives it
    whitelisted: bool


@dataclass(frozen=True)
class Decisions:
    """The latest entry of each ledger, by id."""

    applied: dict[str, Decision]
    rejected: dict[str, Decision]

    def rejection(self, cluster_id: str) -> Decision | None:
        """A no that no later yes has overtaken."""
        no, yes = self.rejected.get(cluster_id), self.applied.get(cluster_id)
        return no if no and not (yes and yes.date > no.date) else None


def read_decisions(project: Project) -> Decisions:
    return Decisions(*(_entries(ProjectFile.read(project, name).text) for name in (APPLIED, REJECTED)))


def entry(date: datetime.date, cluster_id: str, title: str, facts: dict[str, str]) -> str:
    """Every value must be one line."""
    lines = "".join(f"- **{label}:** {value}\n" for label, value in facts.items())
    return f"\n### {date}: [cluster {cluster_id}] {title}\n\n{lines}"


def record(project: Project, ledger: str, text: str) -> None:
    """Append an entry, unless it is there."""
    file = ProjectFile.read(project, ledger)
    if text not in file.text:
        file.append(text if file.text.strip() else TITLES[ledger] + text)


def _entries(text: str) -> dict[str, Decision]:
    found: dict[str, Decision] = {}
    parts = _HEADING.split(text)
    for date, cluster_id, body in zip(parts[1::3], map(str.lower, parts[2::3]), parts[3::3], strict=True):
        count = _COUNT.search(body)
        # An entry with no clear date stays in force, whatever comes after it.
        when = parse_date(date.strip(" :*-—–")) or datetime.date.max
        if cluster_id not in found or when >= found[cluster_id].date:
            number = int(count[1].replace(",", "")) if count else None
            found[cluster_id] = Decision(when, number, bool(_WHITELIST.search(body)))
    return found
