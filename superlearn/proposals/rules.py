"""A rule for a recurring finding: a new one, or one that the project has, put where it will be read."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import PurePosixPath

from superlearn.live.base.text import one_line
from superlearn.pages.documents import RULES
from superlearn.proposals.cluster_draft import for_cluster, instruction
from superlearn.proposals.edit import Edit
from superlearn.proposals.findings.clusters import Cluster
from superlearn.proposals.findings.finding import Finding
from superlearn.proposals.markdown import at_end, below, code, plain, rule_file, sentence, title
from superlearn.proposals.proposal import Proposal, Wording
from superlearn.proposals.scope import globs_for, is_in_project, where
from superlearn.proposals.site import RuleFile, Site
from superlearn.wording.relation import relate_texts
from superlearn.wording.terms import terms

_SAMPLE = 20
_FAULT = terms("missing no without lack bad wrong")
_NAME = re.compile(r"(?<![\w.])[A-Za-z]\w{0,60}(?:[._]\w{2,60}){1,4}")  # such as select_related or datetime.now
_EXAMPLES = 3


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


def restated_rule(site: Site, cluster: Cluster, stated: list[Stated]) -> Proposal | None:
    """For a rule whose `paths:` miss most of the files where it is broken."""
    files = list(filter(is_in_project, cluster.files))
    unreached = [file for file in files if not any(found.rule.loads_for(file) for found in stated)]
    if not stated or 2 * len(unreached) < max(len(files), 1):
        return None
    rule, globs = stated[0].rule, globs_for(unreached)
    body = f"{sentence(stated[0].sentence)}\n\nThe source of this rule is {code(rule.name)}; change it there first."
    edit = Edit(site.new_file(RULES, cluster.category, ".md"), rule_file(title(cluster.category), globs, body))
    cause = (
        f"The rule already exists in {rule.name}, but its `paths:` ({where(rule.paths)}) never match "
        f"{len(unreached)} of these {len(files)} files, so it doesn't load where it is broken."
    )
    return for_cluster(cluster, "restated-rule", edit, reason=cause, effect=f"The rule also loads for {where(globs)}.")


def new_rule(site: Site, cluster: Cluster) -> Proposal:
    file, globs = site.new_file(RULES, cluster.category, ".md"), globs_for(cluster.files)
    told = instruction(cluster)
    cases = (_case(row, with_fix=not told) for row in _newest(cluster.findings) if row.message)
    examples = "".join(f"\n- {case}" for case in cases)

    def edit(text: str) -> Edit:
        body = f"{text}\n\nReviews keep finding this:\n{examples}" if examples else text
        return Edit(file, rule_file(title(cluster.category), globs, body))

    draft = told or f"Don't repeat this mistake: {plain(cluster.category.replace('-', ' '))}."
    purpose = "a rule for a coding agent, in the imperative, that prevents what these review findings report"
    return for_cluster(
        cluster,
        "rule",
        edit(draft),
        reason="No rule on it was found, and a rule prevents what a review can only catch.",
        effect=f"The agent reads this rule when it works on {where(globs)}, so reviews should stop finding it there.",
        wording=Wording(purpose, draft, lambda text: edit(sentence(text))),
    )


def reinforced_rule(site: Site, cluster: Cluster, stated: list[Stated]) -> Proposal | None:
    """The rule loads and is broken all the same, so the cases that it didn't prevent go right below it."""
    found = max(stated, key=lambda found: sum(map(found.rule.loads_for, cluster.files)))
    file = site.file(found.rule.name)
    cases = (f"- Missed on {row.date}, {_case(row)}" for row in _newest(cluster.findings))
    if not (examples := "\n".join(case for case in cases if case not in file.text)):
        return None
    text = at_end(file.text, examples) if found.is_whole_file else below(file.text, found.sentence, examples)
    reason = f'{file.name} loads for these files and says "{found.sentence}" It needs examples, not a second rule.'
    effect = "The rule shows the cases that got past it."
    return for_cluster(cluster, "rule-examples", Edit(file, text), reason=reason, effect=effect)


def _newest(findings: list[Finding]) -> list[Finding]:
    """A few that differ in their words."""
    distinct = {one_line(row.message).casefold(): row for row in findings}
    return sorted(distinct.values(), key=lambda row: row.date, reverse=True)[:_EXAMPLES]


def _case(row: Finding, *, with_fix: bool = False) -> str:
    place = f"{code(row.file)}: " if is_in_project(row.file) else ""
    fix = f" (fix: {row.fix_proposed[:200]})" if with_fix and row.fix_proposed else ""
    return place + plain(one_line(row.message or row.category, 200) + fix, 420)
