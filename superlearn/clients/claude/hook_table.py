"""The hooks that superlearn registers, and the command that runs each."""

import sys
from pathlib import Path
from typing import NamedTuple

import superlearn
from superlearn.live.base.system import quote_path
from superlearn.live.capture.observe import RECORDED_TOOLS

MARKER = "# superlearn"
_RECORDED = "|".join(RECORDED_TOOLS)
_GUARDED = f"^({_RECORDED}|Read|Grep|Glob|Agent|Task|WebFetch|WebSearch|mcp__.*)$"


class HookEntry(NamedTuple):
    script: str
    matcher: str = ""


HOOKS = {
    "SessionStart": HookEntry("session_start.py"),
    "UserPromptSubmit": HookEntry("user_prompt_submit.py"),
    "PreToolUse": HookEntry("pre_tool_use.py", _GUARDED),
    "PostToolUse": HookEntry("post_tool_use.py", _RECORDED),
    "PostToolUseFailure": HookEntry("post_tool_use_failure.py", _RECORDED),
    "PostToolBatch": HookEntry("post_tool_batch.py"),
    "SubagentStart": HookEntry("subagent_start.py"),
    "Stop": HookEntry("stop.py"),
    "PreCompact": HookEntry("pre_compact.py"),
    "SessionEnd": HookEntry("session_end.py"),
}


def script_path(event: str) -> Path:
    package = Path(superlearn.__file__).parent
    in_wheel = package / "hooks"
    return (in_wheel if in_wheel.is_dir() else package.parent / "hooks") / HOOKS[event].script


def interpreter() -> str:
    """This Python, under one name whether it was started as `python`, `python3` or `python3.N`."""
    plain = Path(sys.executable).with_name("python")
    return str(plain) if plain.resolve() == Path(sys.executable).resolve() else sys.executable


def hook_command(event: str) -> str:
    """Python exits 2 when its script is gone, which would block every prompt. The shell turns that into silence."""
    return f"{quote_path(interpreter())} -I -S {quote_path(str(script_path(event)))} 2>/dev/null || true {MARKER}"
