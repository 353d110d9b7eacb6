import ast
import subprocess
import sys
from pathlib import Path

import superlearn


def test_background_children_ask_for_no_window():
    """Read from the source, because only Windows could show it."""
    package = Path(superlearn.__file__).parent
    in_the_background = ("live", "pages", "memory", "model", "summarizer")
    files = [file for layer in in_the_background for file in (package / layer).rglob("*.py")]
    calls = [
        (file, node) for file in files for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Call)
    ]
    starts = [(file, call) for file, call in calls if ast.unparse(call.func) in ("subprocess.run", "subprocess.Popen")]
    assert starts
    assert [file.name for file, call in starts if "creationflags" not in {word.arg for word in call.keywords}] == []


def test_json_is_still_read_when_the_private_scanner_is_gone():
    code = "import sys; sys.modules['_json'] = None\n"
    code += "from superlearn.live.base.fastjson import *; print(dumps(loads(b'[1, {}] x')))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[1,{}]\n"
