"""A rule for a recurring finding: a new one, or an existing one put where it loads."""

from pathlib import PurePosixPath

from superlearn.knowledge.wording.relation import relate_texts
from superlearn.knowledge.wording.terms import terms
from superlearn.live.text import one_line
from superlearn.upkeep.findings.clusters import Cluster
from superlearn.upkeep.findings.finding import Finding
from superlearn.upkeep.proposals.cluster_draft import for_cluster, instruction
from superlearn.upkeep.proposals.edit import Edit
from superlearn.upkeep.proposals.markdown import at_end, code, plain, rule_file, sentence, title
from superlearn.upkeep.proposals.proposal import Proposal, Wording
from superlearn.upkeep.proposals.scope import globs_for, is_in_project, where
from superlearn.upkeep.proposals.site import RULES, RuleFile, Site

_EXAMPLES = 3
_FAULT = terms("missing no without lack bad wrong")
Stated = list[tuple[RuleFile, str]]


def stating(site: Site, cluster: Cluster) -> Stated:
    """The files that already have a rule on this, each with its sentence."""
    words, wanted, found = terms(cluster.category.replace("-", " ")) - _FAULT, instruction(cluster), []
    wanted_words = terms(wanted)
    for rule in site.rules:
        lines = (
            line
            for line, own in rule.statements
            if (len(words) > 1 and words <= own)
            or (2 * len(own & wanted_words) >= len(wanted_words) and relate_texts(wanted, line) == "same")
        )
        is_named_for_it = PurePosixPath(rule.name).stem == cluster.category and rule.statements
        if line := rule.statements[0][0] if is_named_for_it else next(lines, ""):
            found.append((rule, line))
    return found


def restated_rule(site: Site, cluster: Cluster, stated: Stated) -> Proposal | None:
    """For a rule whose `paths:` miss most of the files where it is broken."""
    files = list(filter(is_in_project, cluster.files))
    unreached = [file for file in files if not any(rule.loads_for(file) for rule, _ in stated)]
    if not stated or 2 * len(unreached) < max(len(files), 1):
        return None
    (rule, line), globs = stated[0], globs_for(unreached)
    body = f"{sentence(line)}\n\nThe source of this rule is {code(rule.name)}; change it there first."
    edit = Edit(site.new_file(RULES, cluster.category, ".md"), rule_file(title(cluster.category), globs, body))
    cause = (
        f"The rule already exists in {rule.name}, but its `paths:` ({where(rule.paths)}) never match "
        f"{len(unreached)} of these {len(files)} files, so it doesn't load where it is broken."
    )
    return for_cluster(cluster, "restated-rule", edit, reason=cause, effect=f"The rule also loads for {where(globs)}.")


def new_rule(site: Site, cluster: Cluster) -> Proposal:
    file, globs = site.new_file(RULES, cluster.category, ".md"), globs_for(cluster.files)
    examples = "".join(f"\n- {example}" for example in _examples(cluster.findings))

    def edit(text: str) -> Edit:
        body = f"{text}\n\nReviews keep finding this:\n{examples}" if examples else text
        return Edit(file, rule_file(title(cluster.category), globs, body))

    purpose = "a rule for a coding agent, in the imperative, that prevents what these review findings report"
    return for_cluster(
        cluster,
        "rule",
        edit(instruction(cluster)),
        reason="No rule covers it, and a rule prevents what a review can only catch.",
        effect=f"The agent reads this rule when it works on {where(globs)}, so reviews should stop finding it there.",
        wording=Wording(purpose, instruction(cluster), lambda text: edit(sentence(text))),
    )


def reinforced_rule(site: Site, cluster: Cluster, stated: Stated) -> Proposal | None:
    """The rule loads and is broken all the same, so it gets the cases that it didn't prevent."""
    rule = max((rule for rule, _ in stated), key=lambda rule: sum(map(rule.loads_for, cluster.files)))
    file = site.file(rule.name)
    name, latest = plain(cluster.category.replace("-", " ")), cluster.findings[-1].date
    reminder = f"Reviews still found this as of {latest}, so check for it before you finish: {name}."
    examples = "\n".join(f"- {example}" for example in _examples(cluster.findings) if example not in file.text)
    addition = "\n\n".join(filter(None, [reminder * (reminder not in file.text), examples]))
    if not addition:
        return None
    edit = Edit(file, at_end(file.text, addition))
    reason = f"{rule.name} has a rule on this and loads for these files, so it needs examples, not a second rule."
    return for_cluster(
        cluster, "rule-examples", edit, reason=reason, effect="The rule shows the cases that got past it."
    )


def _examples(findings: list[Finding]) -> list[str]:
    """The newest that differ in their words."""
    newest = {one_line(row.message).casefold(): row for row in findings if row.message}
    rows = sorted(newest.values(), key=lambda row: row.date, reverse=True)[:_EXAMPLES]
    return [f"{code(row.file)}: " * is_in_project(row.file) + plain(row.message, 200) for row in rows]
