"""Groups findings by category, and says how serious each group is."""

import datetime
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from superlearn.proposals.findings.feedback import Feedback
from superlearn.proposals.findings.finding import SEVERITIES, Finding, category_hash
from superlearn.proposals.findings.ledgers import Decisions
from superlearn.proposals.findings.log import ReviewLog

CLASSES = ("Re-emergent", "Chronic", "Recurring", "False Positive", "One-off")
RE_EMERGENT, CHRONIC, RECURRING, FALSE_POSITIVE, ONE_OFF = CLASSES


class Resolutions:
    """Those of one category."""

    def __init__(self, rows: list[Finding]) -> None:
        self.rows = sorted((row for row in rows if row.type == "resolution"), key=lambda row: row.date)
        self._by_id = {row.resolves: row for row in self.rows if row.resolves}
        self._by_file = {row.file: row for row in self.rows if not row.resolves}
        self._fixes = {row.file: row for row in self.rows if row.action == "fixed"}
        self._cover = next((row for row in reversed(self.rows) if row.action == "covered"), None)

    def closing(self, finding: Finding) -> Finding | None:
        newest = self._by_file.get(finding.file)
        return self._by_id.get(finding.finding_id) or (newest if newest and newest.date >= finding.date else None)

    def outlived_by(self, finding: Finding) -> Finding | None:
        """The fix in the same file, or the cover anywhere, that this finding came after."""
        earlier = (self._cover, self._fixes.get(finding.file))
        return next((row for row in earlier if row and row.date < finding.date), None)


@dataclass(frozen=True)
class Window:
    since: datetime.date = datetime.date.min
    threshold: int = 3


@dataclass
class Cluster:
    category: str
    class_: str = ONE_OFF
    findings: list[Finding] = field(default_factory=list)  # open, counted and in the window; oldest first
    dismissals: list[Finding] = field(default_factory=list)
    weight: int = 0  # all its undecided evidence, whatever the window
    came_back: str = ""  # after what
    note: str = ""  # the user's words on why it is a false positive
    priority: tuple[int, str] = (0, "")
    settled: list[str] = field(default_factory=list)  # the keys of the rows that belong in the archive

    @property
    def id(self) -> str:
        return category_hash(self.category)[:8]

    @property
    def evidence(self) -> list[Finding]:
        return [*self.dismissals, *self.findings] if self.class_ == FALSE_POSITIVE else self.findings

    @property
    def files(self) -> list[str]:
        return sorted({row.file for row in self.evidence} - {""})

    @property
    def dimension(self) -> str:
        counts = Counter(row.dimension for row in self.evidence)
        ranked = ((-counts[row.dimension], SEVERITIES.index(row.severity), row.dimension) for row in self.evidence)
        return min(ranked, default=(0, 0, "other"))[2]

    def rank(self) -> tuple[int, int, int, int, str]:
        worst = min((SEVERITIES.index(row.severity) for row in self.evidence), default=0)
        return CLASSES.index(self.class_), -self.priority[0], worst, -len(self.evidence), self.category


def recurrence(findings: list[Finding], threshold: int) -> str:
    dates, files = {row.date for row in findings}, {row.file for row in findings} - {""}
    if len({row.run_id or row.date for row in findings}) < 2:
        return ONE_OFF
    if len(findings) >= threshold + 2 or (max(dates) - min(dates)).days > 30 or len(files) >= 3:
        return CHRONIC
    return RECURRING if len(findings) >= threshold and len(dates) >= 2 else ONE_OFF


def find_clusters(
    history: ReviewLog, decisions: Decisions, feedback: Feedback, aliases: dict[str, str], window: Window
) -> list[Cluster]:
    """One for each category, the most pressing first."""
    # A resolution belongs with the finding that it names, whatever slug it was given.
    slug_of = {row.finding_id: row.category for row in history.rows if row.type == "finding" and row.finding_id}
    groups: defaultdict[str, list[Finding]] = defaultdict(list)
    for row in sorted(history.rows, key=lambda row: row.date):
        slug = slug_of.get(row.resolves, row.category)
        groups[aliases.get(slug, slug)].append(row)
    clusters = []
    for category, rows in groups.items():
        cluster = _gather(Cluster(category), rows, history.archived, decisions, window)
        slugs = [category, *sorted({row.category for row in rows if row.type == "finding"})]
        slugs = [slug.replace("_", "-") for slug in slugs]
        notes = [feedback.false_positives[slug] for slug in slugs if slug in feedback.false_positives]
        ranks = [feedback.priorities[name] for name in (*slugs, cluster.dimension) if name in feedback.priorities]
        cluster.note, cluster.priority = next(iter(notes), ""), next(iter(ranks), (0, ""))
        rejection = decisions.rejection(cluster.id)
        dismissed = sum(
            not rejection or row.date > rejection.date or row.key not in history.archived for row in cluster.dismissals
        )
        if notes or dismissed >= 2:
            cluster.class_ = FALSE_POSITIVE
        else:
            cluster.class_ = RE_EMERGENT if cluster.came_back else recurrence(cluster.findings, window.threshold)
        clusters.append(cluster)
    return sorted(clusters, key=Cluster.rank)


def _gather(cluster: Cluster, rows: list[Finding], archived: set[str], decisions: Decisions, window: Window) -> Cluster:
    resolutions = Resolutions(rows)
    applied, rejection = decisions.applied.get(cluster.id), decisions.rejection(cluster.id)
    # Once the day of a yes has been archived, a row of that day in the log came after the yes.
    day_is_archived = applied and any(row.processed_date == applied.date and row.type == "finding" for row in rows)
    cluster.settled = [row.key for row in resolutions.rows]
    for row in (row for row in rows if row.type == "finding"):
        closing, is_archived = resolutions.closing(row), row.key in archived
        handled = applied and (
            row.date < applied.date or (row.date == applied.date and (is_archived or not day_is_archived))
        )
        if handled or closing or row.covered_by:
            cluster.settled.append(row.key)
        if closing and closing.action == "dismissed":
            row = row.model_copy(update={"disposition": "dismissed", "dismiss_reason": closing.note or closing.message})
        if handled or (not row.is_dismissal and (closing or row.covered_by or row.severity == "info")):
            continue
        if is_archived and not (rejection or row.is_dismissal):  # after a no, the evidence goes on adding up
            continue
        cluster.weight += 1
        if row.date >= window.since:
            (cluster.dismissals if row.is_dismissal else cluster.findings).append(row)
    for row in cluster.findings:
        if applied and not applied.whitelisted:
            cluster.came_back = f"a change was applied on {applied.date}"
        elif earlier := resolutions.outlived_by(row):
            cluster.came_back = f"it was {earlier.action} on {earlier.date}"
    return cluster
