"""Tells reviews to stop reporting a false positive, in the words of whoever dismissed it."""

from superlearn.proposals.cluster_draft import commonest, for_cluster
from superlearn.proposals.edit import Edit
from superlearn.proposals.findings.clusters import Cluster
from superlearn.proposals.markdown import code, for_skill, plain, under_heading
from superlearn.proposals.proposal import Proposal
from superlearn.proposals.site import WHITELIST, Site

_HEADING = "Known correct patterns (do not flag)"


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
