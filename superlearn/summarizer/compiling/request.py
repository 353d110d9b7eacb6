"""The request to compile some pages, and the shape of its answer. `prompt.md` explains each field."""

from importlib import resources
from typing import Any

from pydantic import BaseModel

from superlearn.live.base.text import one_line
from superlearn.model.calling import as_json, schema_of
from superlearn.model.interface import Request
from superlearn.pages.candidate import Verdict
from superlearn.pages.checks import Check
from superlearn.pages.compiled import Compiled, Example
from superlearn.pages.page import Page, Phrases

_TOKENS_A_RULE = 700
_RULE_LIMIT = 1200


class CheckWithExamples(Check):
    breaks: list[Example]
    spares: list[Example]


class Recall(BaseModel):
    id: str
    fix: Example = []
    cues: Phrases = []
    requests: Phrases = []
    commands: Phrases = []
    files: Phrases = []


class _WantedRule(Recall):
    checks: list[CheckWithExamples] = []


class _Wanted(BaseModel):
    rules: list[_WantedRule]


class CompiledRules(BaseModel):
    """As it came. Each rule and each check is validated alone, so that a bad one doesn't cost the rest."""

    rules: list[Any]


def request_for(outline: dict[str, list[str]], rules: list[dict[str, Any]]) -> Request:
    """Each rule's id is its place, from 1."""
    system = resources.files(__package__).joinpath("prompt.md").read_text(encoding="utf-8")
    lines = ",".join(f"\n{as_json({'id': str(number), **rule})}" for number, rule in enumerate(rules, 1))
    text = f'{{"project": {as_json(outline)},\n"rules": [{lines}]}}'
    return Request(system, text, schema_of(_Wanted), task="compile", answer_tokens=_TOKENS_A_RULE * len(rules))


def shown(page: Page, earlier: Compiled | None, verdicts: list[Verdict], *, has_checks: bool) -> dict[str, Any]:
    quotes = [item.quote for item in page.evidence if item.kind in ("rule", "correction", "confirmation", "exception")]
    fields = {
        "rule": one_line(page.action, _RULE_LIMIT),
        "trigger": one_line(page.trigger, 200),
        "why": one_line(page.why.partition("See [[")[0], 300),
        "said": [quote for quote in quotes[-3:] if quote and quote != page.action],
        "corrected": next((verdict.corrected for verdict in reversed(verdicts) if verdict.corrected), ""),
        "files": page.files[:12],
        "only": page.only.model_dump(exclude_defaults=True),
        "has_checks": has_checks,
        "earlier_checks": [check.as_written() for check in earlier.provisional[:8]] if earlier else [],
        "feedback": _feedback(earlier) if earlier else [],
    }
    return {key: value for key, value in fields.items() if value}


def _feedback(earlier: Compiled) -> list[object]:
    failed = [proof for proof in earlier.proofs if proof.problem]
    told = [{"check": proof.check.as_written(), "problem": proof.problem, "hit": proof.hit_calls} for proof in failed]
    return [*told, *earlier.malformed]
