"""Proves what a model wrote, by its examples and by the project's history. The rule's words play no part."""

from functools import cached_property
from typing import Any

from pydantic import ValidationError

from superlearn.compiler.avoid import avoid_checks, with_plain_ban
from superlearn.compiler.backtest import PastCall, breaches_in, fires_on, past_calls
from superlearn.compiler.history import History
from superlearn.live.base.redact import redact
from superlearn.live.base.text import one_line
from superlearn.pages.checks import Check, first_problem
from superlearn.pages.compiled import Compiled, Example, ExampleStep, Proof
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.records import Record
from superlearn.pages.state import State
from superlearn.summarizer.compiling.request import CheckWithExamples, Recall
from superlearn.wording.bans import recommended

_MOST_CHECKS = 8
_MOST_EXAMPLES = 6
_HITS_KEPT = 8
# So many hits, and such a share of the calls, are ordinary work. Before the rule was given, breaking it was no fault.
_TOO_WIDE_EVER, _TOO_WIDE_SINCE = (8, 0.10), (5, 0.03)
# What any project does, for one with no history yet. A rule may object to one of these, but not to several.
_EVERYDAY = [
    *(ExampleStep(run=line) for line in ("git status", "git diff", "git log -3", "ls -la src", "pwd", "mkdir -p out")),
    *(
        ExampleStep(edit=path, text="The total is 1")
        for path in ("README.md", "src/one.py", "lib/two.ts", "three.toml")
    ),
    *(ExampleStep(read=path) for path in ("README.md", "src/one.py", "lib/two.ts")),
]
_MOST_EVERYDAY_HITS = {"run": 1, "edit": 3, "read": 2}


class Prover:
    def __init__(self, project: Project, state: State) -> None:
        self._store, self._history = project.store, History(state)

    def compiled(self, page: Page, answer: dict[str, Any] | None, *, has_checks: bool) -> Compiled:
        try:
            recall = Recall.model_validate(answer)
        except ValidationError as error:
            return Compiled(malformed=[first_problem(error) if answer else "the answer left this rule out"])
        compiled = Compiled(
            cues=_short(recall.cues, 30, 60),
            requests=_short(recall.requests, 6, 200),
            commands=[command for command in _short(recall.commands, 16, 120) if command.strip("* ")],
            files=[glob for glob in _short(recall.files, 12, 120) if glob.strip("*/.")],
        )
        written = (answer or {}).get("checks") or []
        for fields in [] if has_checks else (written if isinstance(written, list) else [written])[:_MOST_CHECKS]:
            try:
                compiled.proofs.append(self._prove(page, CheckWithExamples.model_validate(fields), recall.fix))
            except ValidationError as error:
                compiled.malformed.append(f"a check is malformed: {first_problem(error)}")
        return compiled

    @cached_property
    def _calls(self) -> list[PastCall]:
        return past_calls(self._store, self._history.calls())

    def _prove(self, page: Page, written: CheckWithExamples, fix: Example) -> Proof:
        check = Check.model_validate(written.model_dump(include=set(Check.model_fields), exclude_defaults=True))
        proof = Proof(check=check, breaks=written.breaks[:_MOST_EXAMPLES], spares=written.spares[:_MOST_EXAMPLES])
        proof.problem = self._against_examples(page, proof, fix) or self._against_history(page, proof)
        return proof

    def _against_examples(self, page: Page, proof: Proof, fix: Example) -> str:
        def fires(example: Example) -> bool:
            return fires_on(proof.check, page, self._store, example)

        if not (any(proof.breaks) and any(proof.spares)):
            return "it needs an example that breaks it, and one that doesn't"
        if missed := next((example for example in proof.breaks if not fires(example)), None):
            return f"it doesn't fire on its own example: {_in_words(missed)}"
        advised = [[ExampleStep(run=line)] for line in recommended(page.action)] if not proof.check.asked else []
        if hit := next(filter(fires, [*proof.spares, *([fix, *advised] if proof.check.is_ban else [])]), None):
            return f"it fires on what it should spare: {_in_words(hit)}"
        is_scoped = page.only.branch or page.only.dir
        for kind, most in {} if proof.check.then or is_scoped else _MOST_EVERYDAY_HITS.items():
            hits = [step for step in _EVERYDAY if getattr(step, kind) and fires([step])]
            if len(hits) > most and (proof.check.is_ban or kind != "edit"):
                return f"it fires on everyday work: {_in_words(hits)}"
        return ""

    def _against_history(self, page: Page, proof: Proof) -> str:
        approved = [
            Record.model_validate(call.as_record())
            for call in self._history.calls_since_stated(page)
            if page.topic in call.overrode
        ]
        if proof.check.is_ban and (hits := list(breaches_in(proof.check, page, past_calls(self._store, approved)))):
            proof.hit_calls = _targets(hits)
            return "it would stop a call that the user approved"
        calls, hits = (
            [call.record for call in self._calls if call.steps],
            list(breaches_in(proof.check, page, self._calls)),
        )
        proof.calls, proof.hits, proof.hit_calls = len(calls), len(hits), _targets(hits)
        # What the rule bans by name is no sign of a check that is too wide, however common it was.
        plain = with_plain_ban(page)
        named = (
            {id(hit) for check in avoid_checks(plain) for hit in breaches_in(check, plain, self._calls)} if hits else ()
        )
        hits = [hit for hit in hits if id(hit) not in named]
        stated = self._history.stated_at(page)
        for since, (count, share) in (("", _TOO_WIDE_EVER), (stated, _TOO_WIDE_SINCE)):
            fired, among = sum(hit.ts >= since for hit in hits), sum(call.ts >= since for call in calls)
            if fired >= count and fired > share * among and not (since and proof.check.asked):
                return f"it would have fired on {fired} of {among} recorded calls"
        return ""


def _targets(hits: list[Record]) -> list[str]:
    return list(dict.fromkeys(one_line(hit.target or hit.tool, 160) for hit in reversed(hits)))[:_HITS_KEPT]


def _in_words(example: Example) -> str:
    return "; ".join(one_line(step.in_words(), 120) for step in example[:4])


def _short(values: list[str], most: int, limit: int) -> list[str]:
    return [redact(line) for line in map(one_line, values) if 0 < len(line) <= limit][:most]
