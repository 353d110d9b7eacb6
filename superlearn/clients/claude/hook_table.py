"""The hooks that superlearn registers, and the command that runs each."""

import sys
from pathlib import Path

import superlearn
from superlearn.live.base.system import quote_path
from superlearn.live.clients.claude import NAME

MARKER = "# superlearn"


# No entry has a matcher, since a check can name any tool.
HOOKS = {
    "SessionStart": "session_start.py",
    "UserPromptSubmit": "user_prompt_submit.py",
    "PreToolUse": "pre_tool_use.py",
    "PostToolUse": "post_tool_use.py",
    "PostToolUseFailure": "post_tool_use_failure.py",
    "PostToolBatch": "post_tool_batch.py",
    "SubagentStart": "subagent_start.py",
    "Stop": "stop.py",
    "PreCompact": "pre_compact.py",
    "SessionEnd": "session_end.py",
}


def script_path(event: str) -> Path:
    package = Path(superlearn.__file__).parent
    in_wheel = package / "hooks"
    return (in_wheel if in_wheel.is_dir() else package.parent / "hooks") / HOOKS[event]


def interpreter() -> str:
    """This Python, under one name whether it was started as `python`, `python3` or `python3.N`."""
    plain = Path(sys.executable).with_name("python")
    return str(plain) if plain.resolve() == Path(sys.executable).resolve() else sys.executable


def hook_command(event: str) -> str:
    """Python exits 2 when its script is gone, which would block every prompt. The shell turns that into silence."""
    return (
        f"{quote_path(interpreter())} -I -S {quote_path(str(script_path(event)))} {NAME} 2>/dev/null || true {MARKER}"
    )
