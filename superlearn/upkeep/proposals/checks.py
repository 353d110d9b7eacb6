"""A preflight check for a recurring finding, where the findings give one: a linter's rule, or a literal."""

import re
from shlex import join, quote

from superlearn.live.redact import redact
from superlearn.live.text import one_line
from superlearn.upkeep.findings.clusters import Cluster
from superlearn.upkeep.proposals.cluster_draft import commonest, for_cluster
from superlearn.upkeep.proposals.edit import Edit
from superlearn.upkeep.proposals.literals import find_literal, reported_code
from superlearn.upkeep.proposals.proposal import Proposal
from superlearn.upkeep.proposals.scope import globs_for, where
from superlearn.upkeep.proposals.site import Site

SCRIPTS = ".claude/scripts"
# A finding never names the program itself: it only picks one of these.
_LINTERS = {"ruff": "ruff check --quiet --select", "bandit": "bandit --quiet --recursive --tests"}
_RULE_CODE = re.compile(r"[A-Z]{1,6}[0-9]{3,4}")


def new_check(site: Site, cluster: Cluster) -> Proposal | None:
    globs = globs_for(cluster.files)
    advice = commonest(row.fix_proposed for row in cluster.findings) or commonest(
        row.message for row in cluster.findings
    )
    complaint = f"printf '%s\\n' {quote(one_line(redact(f'{cluster.category}: {advice}', 2000), 300))} >&2"
    found = _by_linter(cluster, globs) or _by_literal(site, cluster, globs, complaint)
    if not found:
        return None
    (body, proof), file = found, site.new_file(SCRIPTS, f"preflight-{cluster.category}", ".sh")
    about = f"# Check {one_line(cluster.category)}: exits 1 while the code has this recurring review finding."
    script = f'#!/bin/sh\n{about}\ncd "$(dirname "$0")/../.." || exit 2\n{body}\n'
    effect = f"`sh {file.name}` fails while {where(globs)} has this. Run it before a review, or in CI."
    return for_cluster(cluster, "check", Edit(file, script, executable=True), reason=proof, effect=effect)


def _by_linter(cluster: Cluster, globs: list[str]) -> tuple[str, str] | None:
    rule = commonest(f"{(row.agent or row.skill).lower()} {row.check_id}" for row in cluster.findings)
    (tool, _, code), rows = rule.partition(" "), cluster.findings
    fired = sum(row.check_id == code for row in rows)
    if tool not in _LINTERS or not _RULE_CODE.fullmatch(code) or fired < 0.8 * len(rows):
        return None
    folders = {glob.partition("**/")[0].rstrip("/") or "." for glob in globs}
    operands = ["."] if "." in folders or not folders else sorted(folders)
    return (
        f"{_LINTERS[tool]} {code} {join(operands)}",
        f"{tool}'s rule {code} reported {fired} of them, so it can stop them.",
    )


def _by_literal(site: Site, cluster: Cluster, globs: list[str], complaint: str) -> tuple[str, str] | None:
    literal = find_literal(site, reported_code(site, cluster.findings), globs)
    if not literal:
        return None
    places = join([*(f":(glob){glob}" for glob in globs), ":(exclude).claude"])
    search = f"git --no-pager grep --no-index --exclude-standard -nIF -e {quote(literal.text)} -- {places}"
    return f"{search}\ncase $? in 0) ;; 1) exit 0 ;; *) exit 2 ;; esac\n{complaint}\nexit 1", literal.proof()
