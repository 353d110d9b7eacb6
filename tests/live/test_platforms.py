import ast
import re
from pathlib import Path

import superlearn
from superlearn.claude_code.hook_table import HOOKS


def test_pitfall_40_background_children_ask_for_no_window():
    """Read from the source, because only Windows could show it."""
    package = Path(superlearn.__file__).parent
    files = [file for layer in ("live", "knowledge", "summarizer") for file in (package / layer).rglob("*.py")]
    calls = [
        (file, node) for file in files for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Call)
    ]
    starts = [(file, call) for file, call in calls if ast.unparse(call.func) in ("subprocess.run", "subprocess.Popen")]
    assert starts
    assert [file.name for file, call in starts if "creationflags" not in {word.arg for word in call.keywords}] == []


def test_pitfall_40_tool_hooks_start_only_for_tools_that_matter():
    for event in ("PreToolUse", "PostToolUse", "PostToolUseFailure"):
        assert re.fullmatch(HOOKS[event].matcher, "Bash")
        assert not re.fullmatch(HOOKS[event].matcher, "TodoWrite")
    assert not re.fullmatch(HOOKS["PostToolUse"].matcher, "Read")
