"""Sessions of earlier days, through the real handlers, trace and summarizer, but in this process."""

import dataclasses
import datetime
import importlib
import itertools

from superlearn.live.base.cache import open_cache
from superlearn.live.base.context import Context
from superlearn.live.clients import claude
from superlearn.live.hooks.hook import Hook
from superlearn.live.hooks.standing import tell_standing_rules
from superlearn.summarizer.run import summarize

KINDS = {name: kind for kind, name in claude.EVENTS.items()} | {"PostToolUseFailure": "after_call"}
_ids = map(str, itertools.count())


class PastSession:
    def __init__(self, workspace, days_ago=0):
        self.time = datetime.datetime.now().astimezone() - datetime.timedelta(days=days_ago, seconds=2)
        self.project = dataclasses.replace(workspace.project, now=lambda: self.time)
        self.id, self.turn = next(_ids), ""
        hook, store = self._hook("SessionStart"), self.project.store
        tell_standing_rules(hook, open_cache(store), Context(store, self.id))

    def say(self, prompt):
        self.turn = next(_ids)
        self._fire("UserPromptSubmit", prompt=prompt)
        return self

    def run(self, command, error=""):
        return self._call("Bash", {"command": command}, error)

    def edit(self, path):
        return self._call("Edit", {"file_path": str(self.project.root / path), "old_string": "a", "new_string": "b"})

    def end(self):
        self._hook("SessionEnd").observe()
        summarize(self.project)

    def _call(self, tool, arguments, error=""):
        call = {"tool_name": tool, "tool_input": arguments, "tool_use_id": next(_ids)}
        if '"permissionDecision":"deny"' not in self._fire("PreToolUse", **call):
            failure = {"error": f"Exit code 1\n{error}"} if error else {}
            self._fire("PostToolUseFailure" if error else "PostToolUse", **call, **failure)
        return self

    def _hook(self, name, **fields):
        self.time += datetime.timedelta(milliseconds=10)
        payload = {"session_id": self.id, "cwd": str(self.project.root), "prompt_id": self.turn, **fields}
        event = claude.event_from(KINDS[name], payload)
        event.at = self.time.timestamp()
        return Hook(claude, event, self.project.store)

    def _fire(self, name, **fields):
        hook = self._hook(name, **fields)
        importlib.import_module(f"superlearn.live.hooks.{KINDS[name]}").handle(hook)
        return claude.render(hook.event, hook.reply)


def correct_then_repeat(workspace):
    """One rule, stated three days ago, then caught twice and said again once."""
    PastSession(workspace, 3).say("Always use pnpm, never npm.").end()
    PastSession(workspace, 2).say("Add zod.").run("npm install zod").say("I said: always use pnpm, never npm.").end()
    PastSession(workspace, 1).say("Add vite.").run("npm install vite").end()
