import subprocess
import sys
from pathlib import Path

import pytest

import superlearn
from superlearn.live.capture.signals import SCAN_LIMIT, detect


@pytest.mark.parametrize(
    ("text", "strength"),
    [
        ("No. Always use pnpm in this repo, never yarn.", "strong"),
        ("No, use uv", "strong"),
        ("ok, please never amend", "strong"),
        ("FROM NOW ON keep commits small", "strong"),
        ("Remember: the API is versioned", "strong"),
        ("记住：用 uv", "strong"),
        ("今後はuvを使って", "strong"),
        ("no, use npm this time", "weak"),
        ("it always crashes on save", "weak"),
        ("don’t add comments", "weak"),
        ("no idea", ""),
        ("Never mind", ""),
        ("commit and push", ""),
        ("what is this?\n```\nalways use yarn\n```\n> never use npm", ""),
        ("x" * SCAN_LIMIT + ". Always use pnpm", ""),
        ("", ""),
    ],
    ids=lambda value: value[:30],
)
def test_strength(text, strength):
    assert detect(text) == strength


def test_a_hook_reads_a_prompt_without_slow_imports():
    script = (
        f"import sys; sys.path.append({str(Path(superlearn.__file__).parent.parent)!r})\n"
        "from superlearn.live.capture import signals, speech\n"
        "signals.detect(speech.own_words('<ide_selection>a</ide_selection> use uv'))\n"
        "print(sorted({'re', 'typing', 'collections'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-I", "-S", "-c", script], text=True).strip() == "[]"
