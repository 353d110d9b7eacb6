"""Asks recall about a moment, in this process."""

from superlearn.live.base.cache import Cache
from superlearn.live.clients.claude import call_from
from superlearn.live.guard.steps import Place, steps_of
from superlearn.live.recall.by_step import for_steps
from superlearn.live.recall.by_words import for_error, for_prompt
from superlearn.live.recall.ranking import Situation


def recalled(workspace, kind, text, seen=(), *, tool="Edit", command="", dir="", branch="", agent=""):
    store = workspace.project.store
    situation, seen = Situation(Cache(store), dir, branch, agent), set(seen)
    if kind == "prompt":
        matches = for_prompt(situation, text, seen)
    elif kind == "error":
        matches = for_error(situation, text, command, seen)
    else:
        call = call_from("Bash", "", {"command": text}) if kind == "command" else call_from(tool, "", {"path": text})
        matches = for_steps(situation, steps_of(call, Place(store, dir, branch)), seen)
    return [match.card.topic for match in matches]
