"""Picks the remedy for each cluster of findings, and offers to merge slugs that look alike."""

from collections.abc import Iterator
from functools import partial

from superlearn.live.base.text import digest
from superlearn.proposals import rules
from superlearn.proposals.check_repair import existing_check, repaired_check
from superlearn.proposals.checks import new_check
from superlearn.proposals.cluster_draft import commonest, for_cluster, item
from superlearn.proposals.edit import Edit
from superlearn.proposals.findings.analysis import Analysis, tally
from superlearn.proposals.findings.clusters import FALSE_POSITIVE, ONE_OFF, Cluster, recurrence
from superlearn.proposals.findings.families import ALIASES
from superlearn.proposals.findings.finding import Finding
from superlearn.proposals.markdown import at_end, code, for_skill, plain, under_heading
from superlearn.proposals.proposal import Lead, Proposal
from superlearn.proposals.rules import stating
from superlearn.proposals.site import WHITELIST, Site

FAMILY = "Family"
_ALIASES_TITLE = "# Slug aliases\n\nFindings under the slug on the left count towards the one on the right.\n"
_HEADING = "Known correct patterns (do not flag)"


def finding_leads(site: Site, analysis: Analysis, threshold: int) -> Iterator[Lead]:
    for cluster in analysis.clusters:
        if cluster.class_ != ONE_OFF and cluster.evidence:
            draft = partial(whitelist_entry if cluster.class_ == FALSE_POSITIVE else _remedy, site, cluster)
            dates = [row.date for row in cluster.evidence]
            yield Lead(cluster.id, cluster.class_, draft, cluster.weight, dates, may_return=True)
    for family in analysis.families:
        rows = [row for member in family for row in member.findings]
        if (together := recurrence(rows, threshold)) != ONE_OFF:
            name = digest(FAMILY, *sorted(member.category for member in family))[:8]
            weight = sum(member.weight for member in family)
            yield Lead(name, FAMILY, partial(_merge, site, name, family, rows, together), weight)


def _remedy(site: Site, cluster: Cluster) -> Proposal | None:
    """What is in place is mended first, and nothing is proposed twice."""
    stated, check = stating(site, cluster), existing_check(site, cluster)
    return (
        rules.restated_rule(site, cluster, stated)
        or (repaired_check(site, cluster, check) if check else new_check(site, cluster))
        or (rules.reinforced_rule(site, cluster, stated) if stated else rules.new_rule(site, cluster))
    )


def _merge(site: Site, name: str, family: list[Cluster], rows: list[Finding], together: str) -> Proposal:
    file, (kept, *others) = site.file(ALIASES), [member.category for member in family]
    lines = "\n".join(f"- {code(other)} -> {code(kept)}" for other in others)
    return Proposal(
        cluster_id=name,
        class_=FAMILY,
        kind="merge",
        pattern=f"One pattern under {len(family)} slugs? {', '.join([kept, *others[:5]])}",
        evidence=[item(row) | {"category": row.category} for row in rows],
        rationale=f"The slugs look alike, and together they are {together.lower()}: {tally(rows)}.",
        edits=[Edit(file, at_end(file.text or _ALIASES_TITLE, lines))],
        expected_effect=f"They count as one cluster, {kept}. The log itself is not rewritten.",
        weight=sum(member.weight for member in family),
    )


def whitelist_entry(site: Site, cluster: Cluster) -> Proposal | None:
    skill = site.review_skill(frozenset(row.skill for row in cluster.evidence))
    file, name = site.file(skill or WHITELIST), plain(cluster.category)
    if f"- {name}:" in file.text.lower().partition("known correct patterns")[2].replace("`", ""):
        return None
    words = cluster.note or commonest(row.dismiss_reason for row in cluster.dismissals)
    example = (cluster.dismissals or cluster.findings)[-1]
    line = f"- {name}: {plain(words, 1500) or 'dismissed in reviews as correct here.'}"
    line += f" (see {code(example.place)})" * bool(example.file)
    text = under_heading(file.text, _HEADING, for_skill(line) if skill else line, known_as="known correct patterns")
    times = len(cluster.dismissals)
    reason = "Your notes call it a false positive." if cluster.note or times < 2 else f"It was dismissed {times} times."
    if times and cluster.findings:
        reason += f" {len(cluster.findings)} of these were not dismissed, and a yes closes them too."
    effect = f"Reviews stop reporting {cluster.category}."
    return for_cluster(cluster, "whitelist", Edit(file, text), reason=reason, effect=effect)
