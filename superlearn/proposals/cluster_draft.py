"""What every proposal for a cluster of findings shares."""

import re
from collections import Counter
from collections.abc import Iterable

from superlearn.live.base.text import one_line
from superlearn.proposals.edit import Edit
from superlearn.proposals.findings.analysis import tally
from superlearn.proposals.findings.clusters import Cluster
from superlearn.proposals.findings.finding import Finding
from superlearn.proposals.markdown import sentence
from superlearn.proposals.proposal import Item, Proposal, Wording

_INSTRUCTION = re.compile(r"(?:do not|don['’]t|never|always|avoid|use|prefer)\b", re.IGNORECASE)
_PARTICULAR = re.compile(r"[`(\"]|(?<!\w)'|\w[_./]\w|\bline \d")


def for_cluster(
    cluster: Cluster, kind: str, edit: Edit, *, reason: str, effect: str, wording: Wording | None = None
) -> Proposal:
    rows = cluster.evidence
    facts = [
        f"{tally(rows)}; dimension {cluster.dimension}.",
        f"It came back after {cluster.came_back}." * bool(cluster.came_back),
    ]
    priority = f'You said: "{one_line(cluster.priority[1], 200)}"' * bool(cluster.priority[0])
    return Proposal(
        cluster_id=cluster.id,
        class_=cluster.class_,
        kind=kind,
        pattern=one_line(f"{cluster.category}: {commonest(row.message for row in rows)}".removesuffix(": "), 200),
        evidence=list(map(item, rows)),
        rationale=" ".join(filter(None, [*facts, reason, priority])),
        edits=[edit],
        expected_effect=effect,
        weight=cluster.weight,
        wording=wording,
        findings=[row.key for row in rows],
    )


def item(row: Finding) -> Item:
    return {"file": row.file, "line": row.line, "date": str(row.date), "severity": row.severity, "message": row.message}


def commonest(texts: Iterable[str]) -> str:
    return next((text for text, _ in Counter(filter(None, texts)).most_common(1)), "")


def instruction(cluster: Cluster) -> str:
    """What to do, in the reviews' own words, or "" where they don't say."""
    told = _general([row.message for row in cluster.findings if _INSTRUCTION.match(row.message)])
    fix = _general([row.fix_proposed for row in cluster.findings if row.fix_proposed])
    if fix and told and not _INSTRUCTION.match(fix):
        return f"{sentence(told)} {sentence(fix)}"
    return sentence(fix or told)


def _general(advice: list[str]) -> str:
    """Advice that names some code holds for every case only if most of those who gave advice gave it."""
    counts = Counter(advice).most_common()
    return next((text for text, count in counts if 2 * count > len(advice) or not _PARTICULAR.search(text)), "")
