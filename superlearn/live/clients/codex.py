"""Codex's hook contract. It copies Claude Code's, but leaves out what only its transcript tells."""

from __future__ import annotations

import os

from superlearn.live.base import event as kinds
from superlearn.live.base import fastjson, files
from superlearn.live.base.event import EDIT, READ, RUN, TOOL, Call, Event, FileUse, Reply
from superlearn.live.base.fastjson import field_of, text_of, texts_in
from superlearn.live.base.store import Store
from superlearn.live.base.text import digest
from superlearn.live.clients import claude

NAME = "codex"
CAN_ASK = False  # it takes "ask" for a broken hook, and runs the call
EVENTS = {kind: name for kind, name in claude.EVENTS.items() if kind != kinds.REFUSAL}
SHELL_TOOL, PATCH_TOOL = "Bash", "apply_patch"
_CONTEXT_BYTES = 9500  # past 10,000 the client cuts the middle out
_TAILS = (1 << 17, 1 << 22)  # of a transcript. Calls that finish together can each write a long line.
_ROUTE_VARIABLES = ("OPENAI_BASE_URL", "CODEX_API_KEY", "CODEX_ACCESS_TOKEN")
_DEFAULT_AGENT = "default"
_INIT_PROMPT = "Generate a file named AGENTS.md that serves as a contributor guide for this repository."
_OUR_SKILLS = ("$learn", "$learnings", "$superlearn:learn", "$superlearn:learnings")


def sender_of(payload: object) -> str:
    return NAME


def event_from(kind: str, payload: object) -> Event | None:
    event = claude.common_event(kind, payload) if kind in EVENTS else None
    if not event:
        return None
    transcript = text_of(payload, "transcript_path")
    event.turn = text_of(payload, "turn_id")
    event.agent_type = event.agent_type or _DEFAULT_AGENT
    event.attended = event.fills_in_skills = False
    if kind in (kinds.SESSION_START, kinds.PROMPT):
        opening = _record(files.read(transcript, _TAILS[0], follow=True).partition(b"\n")[0])
        event.attended = is_attended(opening, _latest(transcript, '"type":"task_started"'))
        settings = field_of(_latest(transcript, '"type":"thread_settings_applied"'), "thread_settings")
        event.origin = origin_of(text_of(settings, "model_provider_id") or text_of(opening, "model_provider"))
    if kind == kinds.PROMPT:
        event.text = prompt_from(event.text)
    if tool := text_of(payload, "tool_name"):
        event.launch_folder = os.getcwd()  # the payload's is that of this one call, which may lie anywhere
        event.calls = [call_from(tool, text_of(payload, "tool_use_id"), field_of(payload, "tool_input"))]
        if kind == kinds.AFTER_CALL:
            _finish(event.calls[0], field_of(payload, "tool_response"), transcript)
    if kind == kinds.SUBAGENT_START or any(call.starts_agent for call in event.calls):
        event.turn = ""  # a subagent's turn has an id of its own, under which its brief would not be found
    return event


def fits(context: str) -> bool:
    return len(context.encode("utf-8", "replace")) <= _CONTEXT_BYTES


def render(event: Event, reply: Reply) -> str:
    """A denial is thrown into the agent's script, which may swallow it. Context always arrives."""
    if reply.decision == "deny":
        reply.context = [reply.reason]
    return claude.render(event, reply)


def settings_files(store: Store) -> list[str]:
    """A worktree runs the main checkout's hooks, but only if it has a `.codex` of its own."""
    paths = [os.path.join(client_folder(), "hooks.json"), config_file()]
    has_folder = os.path.isdir(os.path.join(store.worktree, ".codex"))
    return [*paths, os.path.join(store.root, ".codex", "hooks.json")] if has_folder else paths


def trusts(path: str, event: str, group: int, place: int) -> bool:
    return os.fsencode(trust_key(path, event, group, place)) in files.read(config_file(), follow=True)


def client_folder() -> str:
    return os.path.abspath(os.path.expanduser(os.environ.get("CODEX_HOME") or "~/.codex"))


def config_file() -> str:
    return os.path.join(client_folder(), "config.toml")


def origin_of(provider: str) -> str:
    """A session on another provider, home or key than the summarizer would use keeps its words to itself."""
    return f"{NAME}:{digest(provider, client_folder(), *(os.environ.get(name, '') for name in _ROUTE_VARIABLES))}"


def trust_key(path: str, event: str, group: int, place: int) -> str:
    """Under which the user's `config.toml` records that they trust one hook."""
    return f"{path}:{event_key(event)}:{group}:{place}"


def event_key(event: str) -> str:
    return "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in event)[1:]


def is_attended(session: object, turn: object) -> bool:
    """From the transcript's records of how each began. A script can resume a person's session, so the turn decides."""
    if trigger := text_of(field_of(turn, "turn_attribution"), "turn_trigger"):
        return trigger == "user"
    return text_of(session, "source") == "cli" or text_of(session, "originator") in ("codex-tui", "codex_vscode")


def prompt_from(text: str) -> str:
    """Commands as the rest of us knows them: `/init` arrives expanded, and a skill is called with `$`."""
    if text.startswith(_INIT_PROMPT):
        return "/init"
    return f"/{text[1:]}" if "".join(text.split(None, 1)[:1]) in _OUR_SKILLS else text


def call_from(tool: str, id: str, arguments: object) -> Call:
    call = Call(TOOL, tool[:200], id)
    if tool == SHELL_TOOL:
        call.kind, call.command = RUN, text_of(arguments, "command")
    elif tool == PATCH_TOOL:
        from superlearn.live.shell.patches import patched_files

        # Refs go by the order of files, which a transcript doesn't keep.
        call.files = sorted(patched_files(text_of(arguments, "command")), key=lambda file: file.path)
        call.kind = EDIT if call.files else TOOL
    elif tool == "view_image" and (path := text_of(arguments, "path")):
        call.kind, call.files = READ, [FileUse(path)]
    elif tool.endswith("spawn_agent") and not tool.startswith("mcp__"):
        call.starts_agent = text_of(arguments, "agent_type") or _DEFAULT_AGENT
        call.text, call.names = text_of(arguments, "message"), ["Agent", "Task", call.starts_agent]
    else:
        call.text = "\n".join(texts_in(arguments))
    return call


def set_outcome(call: Call, item: object) -> None:
    """From the transcript's item for a command. One that the client ended has a negative status."""
    status = field_of(item, "exit_code")
    call.output = text_of(item, "aggregated_output") or call.output
    if isinstance(status, int) and status >= 0:
        call.exit, call.failed = status, status > 0
    else:
        call.unfinished = True


def _finish(call: Call, response: object, transcript: str) -> None:
    call.failed = field_of(response, "isError") is True
    for file in call.files:
        file.whole = False  # the file itself now holds the new text
    if call.kind == RUN:
        call.output = response if isinstance(response, str) else ""
        ended = _latest(transcript, f'"type":"CommandExecution","id":{fastjson.dumps(call.id)}')
        if item := field_of(ended, "item"):
            set_outcome(call, item)
        else:
            call.has_status = False


def _latest(transcript: str, fields: str) -> object:
    """The last record with these fields. Output can't imitate them, since its quotes are escaped."""
    for size in _TAILS:
        tail = files.read(transcript, size, follow=True, from_end=True)
        at = tail.rfind(fields.encode())
        if at >= 0 and (record := _record(tail[tail.rfind(b"\n", 0, at) + 1 :].partition(b"\n")[0])):
            return record
        if len(tail) < size:
            break
    return None


def _record(line: bytes) -> object:
    return field_of(fastjson.parsed(line), "payload")
