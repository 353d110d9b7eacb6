"""All that a project's review history says, read once."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from superlearn.pages.project import Project
from superlearn.proposals.findings.clusters import FALSE_POSITIVE, Cluster, Window, find_clusters
from superlearn.proposals.findings.families import families, read_aliases
from superlearn.proposals.findings.feedback import Feedback, read_feedback
from superlearn.proposals.findings.finding import SEVERITIES, Finding
from superlearn.proposals.findings.ledgers import Decisions, read_decisions
from superlearn.proposals.findings.log import ReviewLog, read_history


@dataclass
class Analysis:
    history: ReviewLog
    decisions: Decisions
    feedback: Feedback
    clusters: list[Cluster]

    @cached_property
    def families(self) -> list[list[Cluster]]:
        """The largest member of each comes first. A linter's rules are distinct, however alike their names."""
        named = (item for item in self.clusters if item.findings and item.class_ != FALSE_POSITIVE)
        by_hand = (item for item in named if not all(row.check_id for row in item.findings))
        ranked = sorted(by_hand, key=lambda item: (-len(item.findings), len(item.category), item.category))
        by_slug = {item.category: item for item in ranked}
        return [[by_slug[slug] for slug in family] for family in families(list(by_slug))]

    def settled(self) -> set[str]:
        """The keys of the rows in the log that need no more attention."""
        keys = {key for cluster in self.clusters for key in cluster.settled}
        return (keys - self.history.archived) | self.history.left_in_log


def analyse(project: Project, window: Window) -> Analysis:
    history, decisions = read_history(project), read_decisions(project)
    feedback = read_feedback(project, history.problems) if history.rows else Feedback()
    return Analysis(
        history, decisions, feedback, find_clusters(history, decisions, feedback, read_aliases(project), window)
    )


def tally(rows: list[Finding]) -> str:
    """Such as `4 findings in 2 files, from 2026-03-02 to 2026-03-09 (1 high, 3 low)`."""
    severities, files = Counter(row.severity for row in rows), len({row.file for row in rows})
    first, last = min(row.date for row in rows), max(row.date for row in rows)
    dates = f"on {first}" if first == last else f"from {first} to {last}"
    spread = ", ".join(f"{severities[name]:,} {name}" for name in SEVERITIES if severities[name])
    return f"{len(rows):,} finding{'s' * (len(rows) != 1)} in {files:,} file{'s' * (files != 1)}, {dates} ({spread})"
