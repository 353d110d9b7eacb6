"""Gemini CLI's hook contract. A field of the wrong type reads as missing.

Its payloads have no ids, and tell neither who wrote a prompt nor that the history was compressed. Its own records do.
"""

from __future__ import annotations

import os
import time

from superlearn.live.base import event as kinds
from superlearn.live.base import fastjson
from superlearn.live.base.context import Context
from superlearn.live.base.event import EDIT, READ, RUN, TOOL, Call, Event, FileUse, Reply
from superlearn.live.base.fastjson import field_of, list_of, text_of, texts_in
from superlearn.live.base.store import Store
from superlearn.live.base.text import digest
from superlearn.live.clients import gemini_records as records

NAME = "gemini"
CAN_ASK = True
# PreCompress is left out: it fires before every request, whether or not anything is compressed.
EVENTS = {
    kinds.SESSION_START: "SessionStart",
    kinds.PROMPT: "BeforeAgent",
    kinds.BEFORE_CALL: "BeforeTool",
    kinds.AFTER_CALL: "AfterTool",
    kinds.TURN_END: "AfterAgent",
    kinds.SESSION_END: "SessionEnd",
}
# The kind of each tool, and the name that checks know it by, which is Claude Code's.
_TOOLS = {
    "run_shell_command": (RUN, "Bash"),
    "write_file": (EDIT, "Write"),
    "replace": (EDIT, "Edit"),
    "read_file": (READ, "Read"),
    "read_many_files": (READ, "Read"),
    "grep_search": (READ, "Grep"),
    "glob": (TOOL, "Glob"),
    "web_fetch": (TOOL, "WebFetch"),
    "google_web_search": (TOOL, "WebSearch"),
    "write_todos": (TOOL, "TodoWrite"),
    "ask_user": (TOOL, "AskUserQuestion"),
    "enter_plan_mode": (TOOL, "EnterPlanMode"),
    "exit_plan_mode": (TOOL, "ExitPlanMode"),
    "activate_skill": (TOOL, "Skill"),
    records.STARTS_AGENT: (TOOL, "Agent"),
}
_PROVIDER = (
    *("GEMINI_API_KEY", "GEMINI_CLI_HOME", "GEMINI_CLI_CUSTOM_HEADERS", "GEMINI_CLI_USE_", "CODE_ASSIST_ENDPOINT"),
    *("GOOGLE_API_KEY", "GOOGLE_APPLICATION_CREDENTIALS", "GOOGLE_CLOUD_", "GOOGLE_GENAI_USE_"),
    *("GOOGLE_GEMINI_BASE_URL", "GOOGLE_VERTEX_BASE_URL"),
)
_LOCAL_AGENTS = ("generalist", "codebase_investigator")  # any other may be someone else's server
_CONTEXT_LIMIT = 50_000
_SHELL_FACTS = ("Process Group PGID", "Background PIDs", "Signal", "Exit Code")  # from the last line upwards
_PLAN_REFUSED = "Plan rejected. User feedback: "
_UNREAD_BYTES = 1 << 16


class GeminiEvent(Event):
    transcript = ""

    def catch_up(self, store: Store) -> None:
        """Only a prompt shows whether a person is there, so that holds for the rest of its turn."""
        os.environ.pop("CLAUDE_PROJECT_DIR", None)  # its alias, which would pass for a session of Claude Code
        notes = Context(store, self.session, NAME)
        if self.kind == kinds.SESSION_START:
            notes.mark("turn", [""])
            notes.mark("start", [self.source])
            notes.mark("restart", ["clear"] * (self.source == "clear"))
            return
        if self.kind == kinds.PROMPT:
            lines = records.latest_lines(self.transcript, self.text)
            session = "" if notes.last("start") == "clear" else self.session  # its lines keep the id from before
            turn, typed = records.line_behind(self.text, lines, session, self.at)
            self.text = typed or self.text
            notes.mark("turn", [turn])
        self.turn = notes.last("turn")
        self.attended = bool(self.turn)
        if self.kind in (kinds.PROMPT, kinds.AFTER_CALL) and not self.agent:
            self._notice_restart(notes)

    def _notice_restart(self, notes: Context) -> None:
        start = int(place) if (place := notes.last("read")).isdecimal() else 0
        was_compressed, end = records.compressed_since(self.transcript, start)
        if was_compressed or not 0 <= end - start <= _UNREAD_BYTES:
            notes.mark("read", [str(end)])
        self.restarted = notes.last("restart") or "compact" * was_compressed
        if notes.last("restart"):
            notes.mark("restart", [""])


def sender_of(payload: object) -> str:
    return NAME


def event_from(kind: str, payload: object) -> Event | None:
    if not text_of(payload, "session_id") or kind not in EVENTS:
        return None
    event = GeminiEvent(kind, text_of(payload, "session_id")[:200], text_of(payload, "cwd") or os.getcwd(), time.time())
    event.name, event.launch_folder = EVENTS[kind], event.cwd
    event.transcript = text_of(payload, "transcript_path").replace("\0", "")
    event.recalls_late = True
    event.source, event.was_held = text_of(payload, "source")[:40], field_of(payload, "stop_hook_active") is True
    event.text = text_of(payload, "prompt_response").replace("[no response text]", "")
    if kind == kinds.SESSION_START:
        event.attended, event.is_heard = _has_terminal(), event.source != "clear"
    elif kind != kinds.TURN_END and (prompt := text_of(payload, "prompt")):
        event.text = without_context(prompt)
        if event.text.startswith("[superlearn]"):  # the reason for a held turn comes back as a prompt
            return None
    elif tool := text_of(payload, "tool_name"):
        arguments, response = field_of(payload, "tool_input"), field_of(payload, "tool_response")
        id, event.agent = records.ids_of_call(event.transcript, tool, arguments)
        call = call_from(tool, id, arguments)
        if server := text_of(mcp := field_of(payload, "mcp_context"), "server_name"):
            call.names = [f"mcp__{server}__{text_of(mcp, 'tool_name')}"[:200]]
        if kind == kinds.AFTER_CALL:
            error, said = text_of(field_of(response, "error"), "message"), text_of(response, "llmContent")
            set_result(call, arguments, said, error, field_of(response, "returnDisplay"))
        event.cwd, event.calls = folder_of(call, arguments, event.cwd), [call]
    if kind == kinds.PROMPT or any(call.typed for call in event.calls):
        event.origin = origin_of(dict(os.environ))
    return event


def fits(context: str) -> bool:
    return len(context) <= _CONTEXT_LIMIT


def render(event: Event, reply: Reply) -> str:
    """A question shows only the message for the user."""
    output: dict[str, object] = {}
    notices = [reply.reason, *reply.notices] if reply.decision == "ask" else reply.notices
    if reply.decision:
        output |= {"decision": "block" if reply.decision == "hold" else reply.decision, "reason": reply.reason}
    if reply.context and event.kind == kinds.BEFORE_CALL:  # a subagent hears only its task
        task = "\n\n".join([event.calls[0].text, *reply.context])
        output["hookSpecificOutput"] = {"tool_input": {"agent_name": event.calls[0].starts_agent, "prompt": task}}
    elif reply.context:
        output["hookSpecificOutput"] = {"hookEventName": event.name, "additionalContext": "\n\n".join(reply.context)}
    if notices:
        output["systemMessage"] = "\n".join(notices)
    return fastjson.dumps(output) if output else ""


def settings_files(store: Store) -> list[str]:
    return [os.path.join(client_folder(), "settings.json"), os.path.join(store.worktree, ".gemini", "settings.json")]


def trusts(path: str, event: str, group: int, place: int) -> bool:
    return True


def client_folder() -> str:
    return os.path.join(os.path.abspath(os.environ.get("GEMINI_CLI_HOME") or os.path.expanduser("~")), ".gemini")


def provider_variables(environment: dict[str, str]) -> dict[str, str]:
    """Those that name an endpoint, a credential or an account."""
    return {name: value for name, value in sorted(environment.items()) if value and name.startswith(_PROVIDER)}


def origin_of(environment: dict[str, str]) -> str:
    return f"{NAME}:{digest(*(f'{name}={value}' for name, value in provider_variables(environment).items()))}"


def without_context(prompt: str) -> str:
    """Without what hooks put before it, and the files that it names."""
    if prompt.startswith("<hook_context>"):  # the client escapes any tag inside
        prompt = prompt.partition("</hook_context>")[2]
    return prompt.partition("\n--- Content from referenced ")[0].strip()


def call_from(tool: str, id: str, arguments: object) -> Call:
    kind, alias = _TOOLS.get(tool, (TOOL, ""))
    call = Call(kind, tool[:200], id)
    call.names = [alias] if alias else []
    paths = [path for key in ("file_path", "dir_path", "include") for path in texts_in(field_of(arguments, key))]
    if kind == RUN:
        call.command = text_of(arguments, "command")
    elif kind == EDIT and paths:
        text, old_text = text_of(arguments, "new_string", "content"), text_of(arguments, "old_string")
        call.files = [FileUse(paths[0], text, old_text, whole=tool == "write_file")]
    elif kind == READ and paths:
        call.files = [FileUse(path) for path in paths]
    else:
        call.kind, call.text = TOOL, "\n".join(texts_in(arguments))
        call.names += filter(None, [text_of(arguments, "name", "agent_name")[:200]] if alias else [])
        if tool == records.STARTS_AGENT and call.names[-1] in _LOCAL_AGENTS:
            call.starts_agent, call.text = call.names[-1], text_of(arguments, "prompt")
    return call


def folder_of(call: Call, arguments: object, cwd: str) -> str:
    folder = text_of(arguments, "dir_path").replace("\0", "") if call.kind == RUN else ""
    return os.path.join(cwd, folder) if folder else cwd


def set_result(call: Call, arguments: object, said: str, error: str, shown: object) -> None:
    """`said` is what the model was told, and `shown` what the user saw."""
    if call.kind == RUN and (said.startswith(("<untrusted_context>\nOutput: ", "Output: ")) or not error):
        _set_shell_result(call, said)
    elif error:
        call.failed, call.output = True, error
    elif call.tool == "exit_plan_mode" and said.startswith(_PLAN_REFUSED):
        call.typed = said.removeprefix(_PLAN_REFUSED).rpartition("\n\nThe plan is stored at: ")[0]
    elif call.tool == "ask_user":
        call.typed = _own_answers(arguments, said)
    for file in call.files if call.kind == EDIT else ():
        file.created = field_of(shown, "isNewFile") is True
        if file.whole:  # the file itself now holds the new text
            file.whole, file.old_text = False, text_of(shown, "originalContent")


def _set_shell_result(call: Call, said: str) -> None:
    """The status is only in the text. A command that was cancelled or sent to the background has no `Output:`."""
    text = said.removeprefix("<untrusted_context>\n").removesuffix("\n</untrusted_context>")
    facts = {}
    for name in _SHELL_FACTS:
        before, _, line = text.rpartition("\n")
        if line.startswith(f"{name}: "):
            text, facts[name] = before, line[len(name) + 2 :]
    status = facts.get("Exit Code", "")
    call.exit = int(status) if status.isdecimal() and len(status) < 12 else 0
    call.failed, call.unfinished = bool(status), "Signal" in facts or not text.startswith("Output: ")
    call.output = "" if text == "Output: (empty)" else text.removeprefix("Output: ")


def _own_answers(arguments: object, said: str) -> str:
    from superlearn.live.capture.speech import own_answers

    answers = texts_in(field_of(fastjson.parsed(said.encode("utf-8", "replace")), "answers"))
    options = [option for asked in list_of(arguments, "questions") for option in list_of(asked, "options")]
    return "\n".join(own_answers(answers, ["Yes", "No", *(text_of(option, "label") for option in options)]))


def _has_terminal() -> bool:
    """Enough to know that a notice will be read."""
    try:
        os.close(os.open("/dev/tty", os.O_RDONLY | getattr(os, "O_NONBLOCK", 0)))
    except OSError:
        return False
    return True
