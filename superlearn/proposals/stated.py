"""Finds the rules that a project already has on a cluster of findings."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import PurePosixPath

from superlearn.proposals.cluster_draft import instruction
from superlearn.proposals.findings.clusters import Cluster
from superlearn.proposals.site import RuleFile, Site
from superlearn.wording.relation import relate_texts
from superlearn.wording.terms import terms

_SAMPLE = 20
_FAULT = terms("missing no without lack bad wrong")
_NAME = re.compile(r"(?<![\w.])[A-Za-z]\w{0,60}(?:[._]\w{2,60}){1,4}")  # such as select_related or datetime.now


@dataclass(frozen=True)
class Stated:
    rule: RuleFile
    sentence: str
    is_whole_file: bool = False


def stating(site: Site, cluster: Cluster) -> list[Stated]:
    """A sentence states it with all the slug's words, with the same advice, or with the same code and subject."""
    words, wanted = terms(cluster.category.replace("-", " ")) - _FAULT, instruction(cluster)
    said = [f"{row.message[:400]} {row.fix_proposed[:400]}" for row in cluster.findings[-_SAMPLE:]]
    names = _in_most([set(_NAME.findall(text)) for text in said])
    subject = (words | _in_most([set(terms(_NAME.sub(" ", text))) for text in said])) - _FAULT if names else set()
    wanted_words = terms(wanted)

    def states(line: str, own: frozenset[str]) -> bool:
        return bool(
            (len(words) > 1 and words <= own)
            or (subject & own and names.intersection(_NAME.findall(line)))
            or (wanted and 2 * len(own & wanted_words) >= len(wanted_words) and relate_texts(wanted, line) == "same")
        )

    found = []
    for rule in site.rules:
        if PurePosixPath(rule.name).stem == cluster.category and rule.statements:
            found.append(Stated(rule, rule.statements[0][0], is_whole_file=True))
        elif sentence := next((line for line, own in rule.statements if states(line, own)), ""):
            found.append(Stated(rule, sentence))
    return found


def _in_most(groups: list[set[str]]) -> set[str]:
    counts = Counter(member for group in groups for member in group)
    return {member for member, count in counts.items() if 2 * count > len(groups)}
