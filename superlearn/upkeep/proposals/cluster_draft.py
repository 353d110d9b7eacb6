"""What every proposal for a cluster of findings shares."""

import re
from collections import Counter
from collections.abc import Iterable

from superlearn.live.text import one_line
from superlearn.upkeep.findings.analysis import tally
from superlearn.upkeep.findings.clusters import Cluster
from superlearn.upkeep.findings.finding import Finding
from superlearn.upkeep.proposals.edit import Edit
from superlearn.upkeep.proposals.markdown import plain, sentence
from superlearn.upkeep.proposals.proposal import Item, Proposal, Wording

_INSTRUCTION = re.compile(r"(?:do not|don['’]t|never|always|avoid|use|prefer)\b", re.IGNORECASE)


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
    """What to do, in the reviews' own words where they say."""
    told = commonest(row.message for row in cluster.findings if _INSTRUCTION.match(row.message))
    fix = commonest(row.fix_proposed for row in cluster.findings)
    if fix and told and not _INSTRUCTION.match(fix):
        return f"{sentence(told)} {sentence(fix)}"
    name = plain(cluster.category.replace("-", " "))
    return sentence(fix or told) or f"Check each change for this mistake, and fix it before you finish: {name}."
