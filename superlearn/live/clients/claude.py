"""Claude Code's hook contract. A field of the wrong type reads as missing."""

from __future__ import annotations

import os
import sys
import time

from superlearn.live.base import event as kinds
from superlearn.live.base import fastjson
from superlearn.live.base.event import EDIT, READ, RUN, TOOL, Call, Event, FileUse, Reply
from superlearn.live.base.fastjson import field_of, list_of, text_of, texts_in
from superlearn.live.base.store import Store, find_store

NAME = "claude"
CAN_ASK = True
EVENTS = {
    kinds.SESSION_START: "SessionStart",
    kinds.PROMPT: "UserPromptSubmit",
    kinds.BEFORE_CALL: "PreToolUse",
    kinds.AFTER_CALL: "PostToolUse",
    kinds.REFUSAL: "PostToolBatch",
    kinds.SUBAGENT_START: "SubagentStart",
    kinds.TURN_END: "Stop",
    kinds.COMPACTION: "PreCompact",
    kinds.SESSION_END: "SessionEnd",
}
TOOL_KINDS = {
    **dict.fromkeys(("Bash", "PowerShell"), RUN),
    **dict.fromkeys(("Edit", "Write", "MultiEdit", "NotebookEdit"), EDIT),
    **dict.fromkeys(("Read", "Grep"), READ),
}
CUT_SHORT = ("interrupted", "timedOutAfterMs", "backgroundTaskId")
_SCHEDULERS = ("CronCreate", "ScheduleWakeup")
_ALWAYS_HEARD = ("Bash", "Edit", "Write", "MultiEdit", "NotebookEdit", "ExitPlanMode", "AskUserQuestion")
# Cursor's, then those of Copilot's command line and of VS Code.
_STRANGERS_FIELDS = (
    "cursor_version",
    "conversation_id",
    "workspace_roots",
    "timestamp",
    "tool_result",
    "hookEventName",
)
_CONTEXT_LIMIT = 9500  # the client swaps more than 10,000 UTF-16 units for a preview
_REFUSAL_OPENING = "The user doesn't want to proceed with this tool use."
_REFUSAL_WORDS = "the user said:\n"


def event_from(kind: str, payload: object) -> Event | None:
    event = common_event(kind, payload)
    if not event:
        return None
    if kind == kinds.AFTER_CALL and field_of(payload, "error"):
        event.name = "PostToolUseFailure"
    event.launch_folder = os.environ.get("CLAUDE_PROJECT_DIR", "")
    event.shell_setup = os.environ.get("CLAUDE_ENV_FILE", "")
    event.hears_every_result = bool(sys.argv[1:])  # the commands that 0.1.0 installed name no client
    event.turn = text_of(payload, "prompt_id")
    event.agent_type = event.agent_type or "general-purpose"
    event.attended = _is_attended()
    event.is_busy = any(
        text_of(task, "status") in ("running", "pending") for task in list_of(payload, "background_tasks")
    )
    if text_of(payload, "tool_name"):
        event.calls = [_call(payload) if kind == kinds.BEFORE_CALL else _finished(_call(payload), payload)]
    else:
        event.calls = [_refused(_call(entry), entry, event) for entry in list_of(payload, "tool_calls")]
    if kind == kinds.PROMPT or any(call.typed for call in event.calls):
        event.origin = _origin(event)
    return event


def common_event(kind: str, payload: object) -> Event | None:
    """From the fields that Codex has copied."""
    if not text_of(payload, "session_id"):
        return None
    event = Event(kind, text_of(payload, "session_id")[:200], text_of(payload, "cwd") or os.getcwd(), time.time())
    event.name = EVENTS[kind]
    event.agent = text_of(payload, "agent_id")[:200]
    event.agent_type = text_of(payload, "agent_type")[:200]
    event.source = text_of(payload, "source")[:40]
    event.text = text_of(payload, "prompt", "last_assistant_message")
    event.was_held = field_of(payload, "stop_hook_active") is True
    return event


def sender_of(payload: object) -> str:
    """Other programs run Claude Code's hooks too. Empty for one whose payloads we would misread.

    Variables alone never tell: a program that is started from another's shell inherits them.
    """
    *folders, transcript = text_of(payload, "transcript_path").replace("\\", "/").split("/")
    if folders[-2:-1] == ["projects"] and transcript == f"{text_of(payload, 'session_id')}.jsonl":
        return NAME  # whatever fields a later version adds
    if not isinstance(payload, dict) or not payload.keys().isdisjoint(_STRANGERS_FIELDS):
        return ""
    if text_of(payload, "hook_event_name")[:1].islower():
        return ""
    keeps_no_transcript = payload.get("transcript_path", "") is None and "PLUGIN_ROOT" in os.environ
    return "codex" if "turn_id" in payload or transcript.startswith("rollout-") or keeps_no_transcript else NAME


def fits(context: str) -> bool:
    return len(context.encode("utf-16", "replace")) // 2 <= _CONTEXT_LIMIT


def render(event: Event, reply: Reply) -> str:
    output: dict[str, object] = {}
    specific = {"additionalContext": "\n\n".join(reply.context)} if reply.context else {}
    if reply.decision == "hold":
        output |= {"decision": "block", "reason": reply.reason}
    elif reply.decision:
        specific |= {"permissionDecision": reply.decision, "permissionDecisionReason": reply.reason}
    if specific:
        output["hookSpecificOutput"] = {"hookEventName": event.name, **specific}
    if reply.notices:
        output["systemMessage"] = "\n".join(reply.notices)
    return fastjson.dumps(output) if output else ""


def settings_files(store: Store) -> list[str]:
    from superlearn.live.clients.claude_files import client_folder, project_settings_files

    in_project = project_settings_files(store, os.environ.get("CLAUDE_PROJECT_DIR", ""))
    return [os.path.join(client_folder(), "settings.json"), *in_project]


def trusts(path: str, event: str, group: int, place: int) -> bool:
    return True


def call_from(tool: str, id: str, arguments: object) -> Call:
    call = Call(TOOL_KINDS.get(tool, TOOL), tool[:200], id)
    path = text_of(arguments, "file_path", "notebook_path", "path")
    if call.kind == RUN:
        command = text_of(arguments, "command")
        call.command = _as_posix(command) if tool == "PowerShell" else command
    elif call.kind == EDIT and path:
        changes = list_of(arguments, "edits") or [arguments]
        text = "\n".join(text_of(change, "new_string", "content", "new_source") for change in changes)
        old_text = "\n".join(text_of(change, "old_string") for change in changes)
        call.files = [FileUse(path, text, old_text, whole=tool == "Write")]
    elif call.kind == READ and path:
        call.files = [FileUse(path)]
    elif tool in ("Agent", "Task"):
        call.starts_agent = text_of(arguments, "subagent_type") or "general-purpose"
        call.text, call.names = text_of(arguments, "prompt"), ["Agent", "Task", call.starts_agent]
    else:
        call.kind, call.text = TOOL, "\n".join(texts_in(arguments))
        skill = text_of(arguments, "skill").lstrip("/") if tool == "Skill" else ""
        call.names = list({skill, skill.rpartition(":")[2]} - {""})
        call.schedules = text_of(arguments, "prompt") if tool in _SCHEDULERS else ""
    return call


def set_result(call: Call, details: object) -> None:
    """Notes what a call that ran gave back, beside its output."""
    call.unfinished = any(field_of(details, key) for key in CUT_SHORT)
    for file in call.files:
        file.created = text_of(details, "type") == "create"
        if file.whole:  # the file itself now holds the new text
            file.whole, file.old_text = False, text_of(details, "originalFile")
    if call.tool == "AskUserQuestion":
        call.typed = _own_answers(details)


def set_failure(call: Call, error: str) -> None:
    """Notes a tool's error text, which for a shell command opens with `Exit code N`."""
    first_line, _, rest = error.partition("\n")
    status = first_line.removeprefix("Exit code ").strip()
    call.failed = True
    has_status = first_line.startswith("Exit code ") and status.isdecimal() and len(status) < 12
    call.exit, call.output = (int(status), rest) if has_status else (0, error)


def refusal_words(response: str) -> str:
    return response.partition(_REFUSAL_WORDS)[2].strip() if response.startswith(_REFUSAL_OPENING) else ""


def _is_attended() -> bool:
    """An older client doesn't say, and only its entry point shows that it runs under `-p`."""
    if said := os.environ.get("CLAUDE_CODE_SESSION_ATTENDED"):
        return said != "0"
    return os.environ.get("CLAUDE_CODE_ENTRYPOINT") != "sdk-cli"


def _origin(event: Event) -> str:
    from superlearn.live.clients.claude_files import project_settings, provider_digest

    store = find_store(event.cwd, event.launch_folder)
    in_project = project_settings(store, event.launch_folder) if store else {}
    return f"{NAME}:{provider_digest(os.environ, in_project)}"


def _as_posix(line: str) -> str:
    """A PowerShell line for our one shell reader: its escape is the backtick, and a backslash divides a path."""
    return line.replace("\\", "/").replace("`\r\n", " ").replace("`", "\\")


def _call(entry: object) -> Call:
    return call_from(text_of(entry, "tool_name"), text_of(entry, "tool_use_id"), field_of(entry, "tool_input"))


def _finished(call: Call, payload: object) -> Call:
    response = field_of(payload, "tool_response")
    if error := text_of(payload, "error"):
        set_failure(call, error)
        call.unfinished = bool(field_of(payload, "is_interrupt"))
    else:
        call.output = "\n".join(filter(None, (text_of(response, "stdout"), text_of(response, "stderr"))))
        set_result(call, response)
    return call


def _refused(call: Call, entry: object, event: Event) -> Call:
    """Output can imitate a refusal. That shows only for a tool whose results we hear of."""
    if call.tool in _ALWAYS_HEARD or event.hears_every_result:
        call.typed = refusal_words(text_of(entry, "tool_response"))
    return call


def _own_answers(details: object) -> str:
    from superlearn.live.capture.speech import own_answers

    offered = [
        text_of(option, "label") for asked in list_of(details, "questions") for option in list_of(asked, "options")
    ]
    answers, notes = own_answers(texts_in(field_of(details, "answers")), offered), field_of(details, "annotations")
    answers += [text_of(note, "notes") for note in notes.values()] if isinstance(notes, dict) else []
    return "\n".join(filter(None, answers))
