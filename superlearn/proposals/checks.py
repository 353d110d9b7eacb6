"""A preflight check for a recurring finding, where a piece of text marks the faulty lines and few others."""

import re
from collections import Counter
from dataclasses import dataclass
from shlex import join, quote

from superlearn.live.base.globs import matches
from superlearn.live.base.redact import redact
from superlearn.live.base.text import one_line, printable
from superlearn.proposals.cluster_draft import commonest, for_cluster, instruction
from superlearn.proposals.edit import Edit
from superlearn.proposals.findings.clusters import Cluster
from superlearn.proposals.findings.finding import Finding
from superlearn.proposals.proposal import Proposal
from superlearn.proposals.scope import globs_for, where
from superlearn.proposals.site import Site

_SAMPLE = 200
_MOST_FILES = 2000
_TRIED = 5
_IN_BACKTICKS = re.compile(r"`([^`\n]{4,80})`")
_ABSENCE = re.compile(r"\b(?:no|without|missing|lacks?|lacking|needs?|add|pass|(?:is|are|does)(?: not|n.t))\b", re.I)
_CODE = re.compile(r"(?<![\w.])[A-Za-z_][\w.]{2,60}(?:\(\)?|=(?:True|False|true|false)\b)")
_NOT_A_WORD = re.compile(r"\w[^\w\s]|[^\w\s]\w|\w_|[a-z][A-Z]")
SCRIPTS = ".claude/scripts"
# A finding never names the program itself: it only picks one of these.
_LINTERS = {"ruff": "ruff check --quiet --select", "bandit": "bandit --quiet --recursive --tests"}
_RULE_CODE = re.compile(r"[A-Z]{1,6}[0-9]{3,4}")
_OPENING = '#!/bin/sh\n# Exits 1 while the code has {}.\ncd "$(dirname "$0")/../.." || exit 2\n'
_CLOSING = 'exit "$status"\n'


@dataclass(frozen=True)
class Literal:
    text: str
    fired: int
    tried: int  # findings whose code could be read
    others: int  # lines that it marks and no review reported

    def proof(self) -> str:
        reported = f"{self.fired} of the {self.tried} reported lines that could be read"
        return f"The text `{self.text}` is on {reported}, and on {self.others or 'no'} other{'s' * (self.others != 1)}."


def reported_code(site: Site, findings: list[Finding]) -> list[tuple[Finding, str]]:
    """The newest findings with their code: as quoted, or else as the line reads now."""
    lines = (
        (row, row.evidence or "".join(site.source(row.file)[row.line - 1 : row.line])) for row in findings[-_SAMPLE:]
    )
    return [(row, line[:2000]) for row, line in lines if line.strip()]


def find_literal(site: Site, reported: list[tuple[Finding, str]], globs: list[str]) -> Literal | None:
    """The reviews must name it themselves: that faulty lines share some text doesn't make it the fault."""
    named = Counter(text for row, _ in reported for text in dict.fromkeys(_named_in(row)))
    for text, _ in named.most_common(_TRIED):
        if any(text in row.fix_proposed for row, _ in reported):
            continue  # the check would fail on the fixed code too
        fired = sum(text in line for _, line in reported)
        if fired >= max(2, 0.8 * len(reported)):
            places = {(row.file, row.line) for row, _ in reported}
            others = _unreported_lines(site, text, globs, Counter(file for file, _ in places))
            if others is not None and 2 * others <= fired:
                return Literal(text, fired, len(reported), others)
    return None


def _named_in(row: Finding) -> list[str]:
    """A call that lacks something is still there once it is fixed, so only its form with no arguments is at fault."""
    message = row.message[:2000]
    texts = [*_IN_BACKTICKS.findall(message), *_CODE.findall(message)]
    if _ABSENCE.search(f"{row.category} {message}"):
        texts = [text for text in texts if text.endswith("()") or "=" in text]
    else:
        texts = [text.removesuffix(")") if text.endswith("()") else text for text in texts]
    return [text for text in texts if _NOT_A_WORD.search(text) and text == printable(redact(text)).strip()]


def _unreported_lines(site: Site, text: str, globs: list[str], reported: Counter[str]) -> int | None:
    """None where there are too many files to tell."""
    endings = tuple(glob.rpartition("/")[2].lstrip("*") for glob in globs)
    fitting = (name for name in site.repository.files if name.endswith(endings) and not name.startswith(".claude/"))
    names = [name for name in fitting if any(matches(glob, name) for glob in globs)]
    if not globs or len(names) > _MOST_FILES:
        return None
    return sum(max(sum(text in line for line in site.source(name)) - reported[name], 0) for name in names)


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
