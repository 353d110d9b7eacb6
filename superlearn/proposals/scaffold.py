"""Sets a project up to record findings: the two ledgers, and a step in its review skill."""

from collections.abc import Iterator
from functools import partial
from shlex import quote

from superlearn.live.base.text import digest
from superlearn.proposals.edit import Edit
from superlearn.proposals.findings.ledgers import TITLES
from superlearn.proposals.findings.log import LOG
from superlearn.proposals.markdown import at_end
from superlearn.proposals.proposal import Lead, Proposal
from superlearn.proposals.site import Site
from superlearn.wording.naming import slug

SCAFFOLD = "Scaffold"
_STEP = """\
## Record the findings

Before the review, run each `.claude/scripts/preflight*.sh` that exists. After it, run this once for each finding:

```sh
superlearn finding add --project {project} --skill {skill} --run-id RUN \\
  --dimension DIMENSION --severity SEVERITY --category SLUG \\
  --file PATH --line LINE --message 'what is wrong' --fix 'what to do instead'
```

- RUN is the date and time at which this review began, the same for all its findings.
- DIMENSION is security, architecture, quality, performance or other.
- SEVERITY is critical, high, medium, low or info.
- SLUG names the pattern, not the place: one pattern, one slug. Reuse those in `{log}`.
- If the user says that a finding is wrong, add `--dismissed 'their reason'`."""


def scaffold_leads(site: Site) -> Iterator[Lead]:
    for draft in (_ledgers, _wiring):
        name = digest(SCAFFOLD, "ledgers" if draft is _ledgers else "wiring")[:8]
        yield Lead(name, SCAFFOLD, partial(draft, site, name), may_return=True)


def _ledgers(site: Site, name: str) -> Proposal | None:
    edits = [Edit(file, text) for ledger, text in TITLES.items() if (file := site.file(ledger)).data is None]
    if not edits:
        return None
    return Proposal(
        cluster_id=name,
        class_=SCAFFOLD,
        kind="ledgers",
        pattern="Start the ledgers of applied and rejected proposals",
        evidence=[{"file": edit.file.name, "message": "does not exist"} for edit in edits],
        rationale="They record how the project's rules and checks came about, and belong in git.",
        edits=edits,
        expected_effect="Each decision on a proposal is written down for the team.",
    )


def _wiring(site: Site, name: str) -> Proposal | None:
    skill = site.review_skill()
    file = site.file(skill) if skill else None
    if not file or "superlearn finding add" in file.text or "capture-finding.sh" in file.text:
        return None
    names = {"project": site.project.root.name, "skill": skill.split("/")[2].removesuffix(".md")}
    step = _STEP.format(log=LOG, **{key: quote(slug(value) or key) for key, value in names.items()})
    return Proposal(
        cluster_id=name,
        class_=SCAFFOLD,
        kind="wiring",
        pattern=f"Make {names['skill']} record its findings",
        evidence=[{"file": file.name, "message": "never calls `superlearn finding add`"}],
        rationale="A finding that isn't recorded can't be seen to recur.",
        edits=[Edit(file, at_end(file.text, step))],
        expected_effect=f"Each review adds its findings to {LOG}.",
    )
