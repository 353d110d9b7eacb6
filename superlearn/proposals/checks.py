"""A preflight check for a recurring finding, where the findings give one: a linter's rule, or a literal."""

import re
from shlex import join, quote

from superlearn.live.base.redact import redact
from superlearn.live.base.text import one_line
from superlearn.proposals.cluster_draft import commonest, for_cluster, instruction
from superlearn.proposals.edit import Edit
from superlearn.proposals.findings.clusters import Cluster
from superlearn.proposals.literals import find_literal, reported_code
from superlearn.proposals.proposal import Proposal
from superlearn.proposals.scope import globs_for, where
from superlearn.proposals.site import Site

SCRIPTS = ".claude/scripts"
# A finding never names the program itself: it only picks one of these.
_LINTERS = {"ruff": "ruff check --quiet --select", "bandit": "bandit --quiet --recursive --tests"}
_RULE_CODE = re.compile(r"[A-Z]{1,6}[0-9]{3,4}")
_OPENING = '#!/bin/sh\n# Exits 1 while the code has {}.\ncd "$(dirname "$0")/../.." || exit 2\n'
_CLOSING = 'exit "$status"\n'


def new_check(site: Site, cluster: Cluster) -> Proposal | None:
    globs = globs_for(cluster.files)
    found = _by_linter(site, cluster, globs) or _by_literal(site, cluster, globs)
    if not found:
        return None
    edit, proof = found
    effect = f"`sh {edit.file.name}` fails while {where(globs)} has this. Run it before a review, or in CI."
    return for_cluster(cluster, "check", edit, reason=proof, effect=effect)


def _by_linter(site: Site, cluster: Cluster, globs: list[str]) -> tuple[Edit, str] | None:
    """A linter's rules share one script."""
    rule = commonest(f"{(row.agent or row.skill).lower()} {row.check_id}" for row in cluster.findings)
    tool, _, code = rule.partition(" ")
    fired = sum(row.check_id == code for row in cluster.findings)
    if tool not in _LINTERS or not _RULE_CODE.fullmatch(code) or fired < 0.8 * len(cluster.findings):
        return None
    folders = {glob.partition("**/")[0].rstrip("/") or "." for glob in globs}
    operands = ["."] if "." in folders or not folders else sorted(folders)
    line = f"{_LINTERS[tool]} {code} {join(operands)} || status=1  # {one_line(cluster.category)}\n"
    file = site.file(f"{SCRIPTS}/preflight-{tool}.sh")
    if not file.text.endswith(f"\n{_CLOSING}"):
        file = site.new_file(SCRIPTS, f"preflight-{tool}", ".sh")
    start = file.text.removesuffix(_CLOSING) or _OPENING.format(f"a recurring finding of {tool}") + "status=0\n"
    proof = f"{tool}'s rule {code} reported {fired} of them, so it can stop them."
    return Edit(file, start + line + _CLOSING, executable=True), proof


def _by_literal(site: Site, cluster: Cluster, globs: list[str]) -> tuple[Edit, str] | None:
    literal = find_literal(site, reported_code(site, cluster.findings), globs)
    if not literal:
        return None
    advice = instruction(cluster) or commonest(row.message for row in cluster.findings)
    places = join([*(f":(glob){glob}" for glob in globs), ":(exclude).claude"])
    script = (
        f"{_OPENING.format('a recurring review finding')}# {one_line(cluster.category)}\n"
        f"git --no-pager grep --no-index --exclude-standard -nIF -e {quote(literal.text)} -- {places}\n"
        "case $? in 0) ;; 1) exit 0 ;; *) exit 2 ;; esac\n"
        f"printf '%s\\n' {quote(one_line(redact(f'{cluster.category}: {advice}', 2000), 300))} >&2\nexit 1\n"
    )
    return Edit(
        site.new_file(SCRIPTS, f"preflight-{cluster.category}", ".sh"), script, executable=True
    ), literal.proof()
