"""Asks the compiled guards about a call, in this process."""

import uuid

from superlearn.live.base.cache import Cache
from superlearn.live.base.context import Context
from superlearn.live.base.event import Event
from superlearn.live.clients.claude import call_from
from superlearn.live.guard.objections import check


def objection(workspace, tool, *, prompt="", session="", agent="", attended=True, folder="", **arguments):
    store = workspace.project.store
    event = Event("PreToolUse", session or uuid.uuid4().hex, str(workspace.path / folder), 0)
    event.calls, event.agent, event.attended = [call_from(tool, "id", arguments)], agent, attended
    context = Context(store, event.session, agent)
    if prompt:
        context.set_latest_prompt(prompt)
    return check(Cache(store), store, event, context)


def decision(workspace, command, **details):
    found = objection(workspace, "Bash", command=command, **details)
    return found and found.decision


def guarded(workspace, action="Follow the rule.", topic="rule", *, only=None, guard=None, **avoid):
    header = {key: value for key, value in {"only": only, "guard": guard}.items() if value}
    workspace.write_page(topic, action, avoid=avoid, **header)
    workspace.index()
    return workspace
