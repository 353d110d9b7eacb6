"""Keeps the calls that checks are backtested on, and picks out those that the user asked for or approved."""

from operator import attrgetter
from typing import NamedTuple

from superlearn.compiler import history
from superlearn.compiler.history import WantedCall
from superlearn.compiler.outcomes import asked_about
from superlearn.live.base.event import RUN
from superlearn.live.base.sentences import sentences
from superlearn.live.base.store import Store
from superlearn.live.guard.done import past_steps
from superlearn.live.guard.requests import ORDERED, stance
from superlearn.pages.records import Record
from superlearn.pages.state import State

REQUEST_LIMIT = 400
CALLS_READ = 1000  # a backtest keeps only the latest few hundred, so a long batch is read for requests only at its end
_TIME = attrgetter("ts")


class _Prompt(NamedTuple):
    ts: str
    ref: str
    text: str


def keep_calls(store: Store, state: State, records: list[Record]) -> list[WantedCall]:
    """Returns the wanted ones. A turn can outlast a batch, so its prompt is kept until the session's next one."""
    history.keep_calls(state, records)
    stored = {session: _Prompt(*fields) for session, *fields in history.open_prompts(state)}
    prompts, wanted = dict(stored), []
    results_left = sum(record.event == "tool:result" for record in records)
    for record in records:
        if record.event == "user:prompt":
            prompts[record.session] = _Prompt(record.ts, record.ref, "" if record.unattended else record.text)
        elif record.event == "session:end":
            prompts.pop(record.session, None)
        elif record.event == "tool:result":
            results_left -= 1
            prompt = prompts.get(record.session) if results_left < CALLS_READ else None
            wanted += _wanted(store, record, prompt, asked_about(state, record.ref))
    # A backfilled prompt doesn't displace the one that a session is working on now.
    latest = [(session, *max(each, stored.get(session, each), key=_TIME)) for session, each in prompts.items()]
    history.keep_prompts(state, [(session, ts, ref, text[: 4 * REQUEST_LIMIT]) for session, ts, ref, text in latest])
    history.keep_wanted(state, wanted)
    return wanted


def _wanted(store: Store, record: Record, prompt: _Prompt | None, overrode: list[str]) -> list[WantedCall]:
    request = _order_for(store, record, prompt.text) if prompt and prompt.ts <= record.ts else ""
    if not (overrode or request):
        return []
    occasion = prompt.ref if prompt and not overrode else record.ref
    fields = record.model_dump(include={"ref", "ts", "kind", "tool", "target", "dir", "branch"})
    return [WantedCall(**fields, occasion=occasion, request=request, overrode=overrode)]


def _order_for(store: Store, record: Record, prompt: str) -> str:
    """The sentence of the prompt that orders this call, if one does."""
    words = {word.rpartition("/")[2] for word in record.target[:300].lower().split()}
    if not any(word in prompt.lower() for word in words if len(word) > 1):
        return ""
    for step in past_steps(store, record.model_dump(exclude_defaults=True)):
        if record.kind == RUN:
            started = [each for each in (step.command.started if step.command else ()) if each.program.strip()]
            things = [{"run": " ".join([each.program, *each.operands[:count]])} for each in started for count in (0, 1)]
        else:
            things = [{"edit": step.path}]
        for thing in things:
            if stance(prompt, thing, step, []) == ORDERED:
                ordering = (each for each in sentences(prompt) if stance(each, thing, step, []) == ORDERED)
                return next(ordering, prompt)[:REQUEST_LIMIT]
    return ""
