"""Coverage-guided fuzzing of the parsers that superlearn brings along. Needs `pip install atheris`.

python benchmarks/fuzz.py shell|transcript|page|redaction [SECONDS]
"""

import contextlib
import sys
import tempfile
from pathlib import Path

import atheris  # type: ignore[import-untyped, import-not-found, unused-ignore]

with atheris.instrument_imports(include=["superlearn"]):
    from superlearn.clients.claude.transcript import ClaudeTranscript
    from superlearn.clients.transcripts import Rows
    from superlearn.live.base.redact import redact
    from superlearn.live.base.store import Store
    from superlearn.live.capture.observe import records_for
    from superlearn.live.shell.lines import commands
    from superlearn.pages.errors import SuperlearnError
    from superlearn.pages.page_reader import parse_page
    from superlearn.pages.page_writer import render

SCRATCH = Path(tempfile.mkdtemp())
TOKEN = "ghp_" + "aB3" * 12
PAGE = (
    "---\nconfidence: 0.7\nlast_seen: 2026-03-09\ntags: [a]\navoid:\n  commands: [npm]\n---\n# Title\n## Action\n"
    'Use pnpm. <!-- c -->\n```\n# x\n```\n## Evidence\n- 2026-03-02 import 3fa9c1d27c01be55 (0.7 x2) "q"\n'
)


def shell(data: bytes) -> None:
    assert all(isinstance(command.program, str) for command in commands(data.decode("utf-8", "replace")))


def transcript(data: bytes) -> None:
    path = SCRATCH / "session.jsonl"
    path.write_bytes(data)
    for event in ClaudeTranscript(Rows(path)):
        records_for(event, Store(str(SCRATCH)))


def page(data: bytes) -> None:
    """A page that can be read can be changed, and then reads as changed."""
    path, text, before = SCRATCH / "page.md", data.decode("utf-8", "replace").replace("\r", "\n"), None
    with contextlib.suppress(SuperlearnError):
        before = parse_page(text, path, "project")
    if before:
        after = parse_page(render(before.with_(confidence=0.85, why="Because."), before, text), path, "project")
        assert (after.action, after.confidence, after.why) == (before.action, 0.85, "Because.")


def redaction(data: bytes) -> None:
    text = data.decode("utf-8", "replace")
    assert TOKEN.encode() not in redact(f"{text} {TOKEN} {text}").encode()


def seeds(target: str) -> list[bytes]:
    transcripts = (Path(__file__).parent.parent / "tests/data/transcripts").glob("*.jsonl")
    rows = [line for path in transcripts for line in path.read_bytes().splitlines(keepends=True) if len(line) < 2000]
    return {
        "shell": [
            b"A=1 sudo bash -c 'a | b' && if x; then $(y `z`) >f; fi <<E\nt\nE\n",
            b'for a in "b"; do c \\\n; done',
        ],
        "transcript": [b"".join(rows[start : start + 3]) for start in range(len(rows))],
        "page": [PAGE.encode()],
        "redaction": [b'<private>a</private> password="x y" ://a:b@c curl -u a:b Authorization: Bearer'],
    }[target]


def main(target: str, seconds: str = "60") -> None:
    corpus = SCRATCH / "corpus"
    corpus.mkdir()
    for number, seed in enumerate(seeds(target)):
        (corpus / str(number)).write_bytes(seed)
    options = [f"-max_total_time={seconds}", "-timeout=10", "-seed=1", f"-artifact_prefix={SCRATCH}/", str(corpus)]
    atheris.Setup([sys.argv[0], *options], {f.__name__: f for f in (shell, transcript, page, redaction)}[target])
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
