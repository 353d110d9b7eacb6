"""Picks out the calls that the user asked for or approved, which guards are backtested on."""

from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from superlearn.compiler.guards.history import SESSION_LIMIT, WantedCall, keep_prompts, open_prompts
from superlearn.compiler.outcomes import asked_about
from superlearn.live.base.event import SHELL_TOOLS
from superlearn.live.guard.arguments import Arguments
from superlearn.live.guard.objections import filing_words
from superlearn.live.guard.patterns import invocations
from superlearn.live.guard.requests import Request
from superlearn.live.guard.rules import Breach
from superlearn.live.shell.lines import commands
from superlearn.pages.state import State
from superlearn.summarizer.records import Record

REQUEST_LIMIT = 400
CALLS_READ = 1000  # a backtest keeps only the latest few hundred, so a long batch is read for requests only at its end
_TIME = attrgetter("ts")


@dataclass
class _Prompt:
    ts: str
    ref: str
    text: str

    @cached_property
    def request(self) -> Request:
        return Request(self.text)


def wanted_calls(state: State, records: list[Record]) -> list[WantedCall]:
    """A turn can outlast a batch, so its prompt is kept until the session's next one, or its end."""
    stored = {session: _Prompt(*fields) for session, *fields in open_prompts(state)}
    prompts, calls = dict(stored), []
    results_left = sum(record.event == "tool:result" for record in records)
    for record in records:
        if record.event == "user:prompt":
            prompts[record.session] = _Prompt(record.ts, record.ref, "" if record.unattended else record.text)
        elif record.event == "session:end":
            prompts.pop(record.session, None)
        elif record.event == "tool:result":
            results_left -= 1
            prompt = prompts.get(record.session) if results_left < CALLS_READ else None
            calls += _wanted(record, prompt, asked_about(state, record.ref))
    # A backfilled prompt doesn't displace the one that a session is working on now.
    latest = [(session, max(each, stored.get(session, each), key=_TIME)) for session, each in prompts.items()]
    latest = sorted(latest, key=lambda pair: pair[1].ts)[-SESSION_LIMIT:]
    keep_prompts(state, [(session, each.ts, each.ref, each.request.about()) for session, each in latest])
    return calls


def _wanted(record: Record, prompt: _Prompt | None, overrode: list[str]) -> list[WantedCall]:
    request = _request_for(record, prompt.request) if prompt and prompt.ts <= record.ts else ""
    if not (overrode or request):
        return []
    occasion = prompt.ref if prompt and not overrode else record.ref
    fields = record.model_dump(include={"ref", "ts", "tool", "target", "dir", "branch"})
    return [WantedCall(**fields, occasion=occasion, request=request, overrode=overrode)]


def _request_for(record: Record, request: Request) -> str:
    """The words of the prompt that ask for this call, if any do."""
    if record.tool in SHELL_TOOLS:
        started = [each for command in commands(record.target) for each in invocations(command) if each.program.strip()]
        with_verbs = [" ".join([each.program, *Arguments(each.program, each.words).operands[:1]]) for each in started]
        patterns = {*with_verbs, *(each.program for each in started)}
        asked = [pattern for pattern in patterns if request.asks_for(Breach({"kind": "commands", "pattern": pattern}))]
    else:
        edit = Breach({"kind": "files", "pattern": record.target}, record.target)
        asked = [record.target] if record.target and request.asks_for(edit) else []
    return request.about(set(filing_words(" ".join(asked).lower())))[:REQUEST_LIMIT] if asked else ""
