"""`recurring-patterns.md`: the clusters as they stand, for people to read."""

from superlearn.pages.project import Project
from superlearn.proposals.findings.analysis import Analysis, tally
from superlearn.proposals.findings.clusters import ONE_OFF, Cluster
from superlearn.proposals.findings.project_file import REVIEWS, ProjectFile
from superlearn.proposals.markdown import code, plain

PATTERNS = f"{REVIEWS}/recurring-patterns.md"
_EXAMPLES = 5


def write_patterns(project: Project, analysis: Analysis) -> None:
    clusters = [cluster for cluster in analysis.clusters if cluster.evidence]
    shown = [cluster for cluster in clusters if cluster.class_ != ONE_OFF]
    opening = (
        f"Written by `superlearn propose`; edits are lost. One-off clusters left out: {len(clusters) - len(shown):,}."
    )
    blocks = ["# Recurring patterns", opening, *map(_section, shown)]
    if analysis.families:
        lines = (", ".join(code(member.category) for member in family) for family in analysis.families)
        blocks += ["## Slugs that look alike", "\n".join(f"- {line}" for line in lines)]
    if history := analysis.feedback.review_history:
        blocks += [
            "## Review history, from MEMORY.md",
            "\n".join(f"> {plain(line.lstrip('-* '))}  " for line in history.split("\n")[:40] if line),
        ]
    file = ProjectFile.read(project, PATTERNS, 1 << 27)
    file.write(file.with_text("\n\n".join(blocks) + "\n"))


def _section(cluster: Cluster) -> str:
    facts = {"Class": cluster.class_, "Dimension": plain(cluster.dimension), "Evidence": tally(cluster.evidence)}
    newest = (f"\n  - {row.date} {code(row.place)}: {plain(row.message, 200)}" for row in cluster.evidence[-_EXAMPLES:])
    lines = "".join(f"\n- **{label}:** {value}" for label, value in facts.items())
    return f"## [cluster {cluster.id}] {plain(cluster.category)}\n{lines}{''.join(newest)}"
