"""Asks the compiled guards about a call, in this process."""

import uuid

from superlearn.live.base.cache import Cache
from superlearn.live.base.context import Context
from superlearn.live.base.event import BEFORE_CALL, Event
from superlearn.live.clients.claude import call_from
from superlearn.live.guard.done import Done
from superlearn.live.guard.objections import objection_to
from superlearn.live.guard.steps import Place, steps_of


def objection(workspace, tool, *, prompt="", session="", agent="", attended=True, folder="", **arguments):
    store = workspace.project.store
    event = Event(BEFORE_CALL, session or uuid.uuid4().hex, str(workspace.path / folder), 0)
    event.agent, event.attended = agent, attended
    context = Context(store, event.session, agent)
    if prompt:
        context.set_latest_prompt("ref", prompt)
    steps = steps_of(call_from(tool, "id", arguments), Place(store, event.cwd, store.branch()))
    found = objection_to(steps, Cache(store), event, context, Done(store, event.session))
    return found if found and found.decision else None


def decision(workspace, command, **details):
    found = objection(workspace, "Bash", command=command, **details)
    return found and found.decision


def guarded(workspace, action="Follow the rule.", topic="rule", *, only=None, guard=None, **avoid):
    header = {key: value for key, value in {"only": only, "guard": guard}.items() if value}
    workspace.write_page(topic, action, avoid=avoid, **header)
    workspace.index()
    return workspace


def checked(workspace, *checks, action="Follow the rule."):
    workspace.write_page("rule", action, checks=checks)
    workspace.index()
    return workspace
