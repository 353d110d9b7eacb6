"""Backfill's time against orjson's bare parse, and its peak memory, on generated transcripts. Exits 1 over 200 MB.

python benchmarks/backfill.py [MEGABYTES]
"""

import datetime
import os
import random
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from pathlib import Path

import orjson

MOST_MEGABYTES = 200
NOUNS = ("cart", "invoice", "session", "parser", "router", "cache", "profile", "export", "queue", "search", "report")
PROMPTS = (
    "Why does the {0} page flicker when the {1} list is empty? Have a look at {0}_{2}.ts first.",
    "Add pagination to the {0} endpoint, {2} rows a page, and update the {1} tests.",
    "That works. Now do the same for {0} and commit.",
    "The {0} job failed in run {2}. Find out what changed in {1}.",
)
RULES = (
    "No, use pnpm here, not npm.",
    "Never edit the generated {0} client by hand.",
    "Always log {0} errors as JSON.",
)
COMMANDS = (
    "pnpm test src/{0}/{1}_{2}.test.ts 2>&1 | tail -20",
    "grep -rn '{0}{2}' src/{1} | head",
    "git add src/{0} && git commit -m 'Handle {1} case {2}'",
    "pnpm lint && pnpm build",
    "git diff HEAD~{2} --stat",
)
Row = dict[str, object]


def session_rows(chance: random.Random, start: datetime.datetime, folder: Path) -> Iterator[Row]:
    """About 2 KB a row, a shell call or an edit in every 10 KB, and a prompt in every 70 KB."""
    session, clock = str(uuid.UUID(int=chance.getrandbits(128))), iter(range(10**6))

    def filled(patterns: tuple[str, ...]) -> str:
        return chance.choice(patterns).format(*chance.sample(NOUNS, 2), chance.randrange(5000))

    def row(kind: str, content: object, **fields: object) -> Row:
        usage = {"input_tokens": 9, "cache_read_input_tokens": 52_000, "output_tokens": 180, "service_tier": "standard"}
        at = start + datetime.timedelta(seconds=5 * next(clock))
        where = {"cwd": str(folder), "sessionId": session, "version": "2.1.200", "gitBranch": "main"}
        ids = {"uuid": f"{chance.getrandbits(128):x}", "parentUuid": session, "timestamp": at.isoformat()}
        return {"type": kind, "message": {"role": kind, "content": content, "usage": usage}, **where, **ids, **fields}

    def call(tool: str, arguments: Row, output: str, failed: bool = False) -> Iterator[Row]:
        name = f"toolu_{chance.getrandbits(96):x}"
        yield row("assistant", [{"type": "thinking", "thinking": filled(PROMPTS) * 4, "signature": "x" * 600}])
        yield row("assistant", [{"type": "tool_use", "id": name, "name": tool, "input": arguments}])
        yield row("progress", "", data={"type": "hook_progress", "hookEvent": "PostToolUse"})
        result = {"type": "tool_result", "tool_use_id": name, "content": output, "is_error": failed}
        yield row("user", [result], toolUseResult={"stdout": output, "interrupted": False})

    for _ in range(20):
        yield row("user", filled(RULES if chance.random() < 0.04 else PROMPTS), promptId=f"{chance.getrandbits(128):x}")
        for _ in range(10):
            kind, path = chance.random(), f"{folder}/src/{chance.choice(NOUNS)}.ts"
            text = f'  const {chance.choice(NOUNS)} = await load("item", options);\n' * chance.randrange(5, 70)
            if kind < 0.005:
                yield from call("Bash", {"command": "python a.py"}, "Exit code 127\npython: command not found", True)
                yield from call("Bash", {"command": "python3 a.py"}, "done")
            elif kind < 0.04:
                yield from call("Bash", {"command": "pnpm test"}, f"Exit code 1\n{text}Error: expected 2", True)
            elif kind < 0.45:
                yield from call("Bash", {"command": filled(COMMANDS)}, text)
            elif kind < 0.7:
                yield from call("Edit", {"file_path": path, "old_string": "a", "new_string": text}, "Updated.")
            else:
                yield from call("Read", {"file_path": path}, text * 2)
        yield row("assistant", [{"type": "text", "text": "I changed the code and the tests pass. " * 10}])


def generate(folder: Path, project: Path, megabytes: int) -> None:
    chance, size, start = random.Random(1), 0, datetime.datetime(2025, 1, 1, tzinfo=datetime.UTC)
    while size < megabytes * 10**6:
        start += datetime.timedelta(hours=5)
        lines = b"".join(orjson.dumps(row) + b"\n" for row in session_rows(chance, start, project))
        size += (folder / f"{size}.jsonl").write_bytes(lines)


def parse_seconds(folder: Path) -> float:
    started = time.process_time()
    for path in folder.iterdir():
        with path.open("rb") as file:
            for line in file:
                orjson.loads(line)
    return time.process_time() - started


def main(megabytes: int) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch).resolve()
        project, folder = home / "project", home / "transcripts"
        (project / ".git").mkdir(parents=True)
        folder.mkdir()
        generate(folder, project, megabytes)
        bare = parse_seconds(folder)
        command = [sys.executable, "-I", "-m", "superlearn", "-C", str(project), "backfill", str(folder), "--json"]
        environment = {"HOME": str(home), "PATH": os.defpath, "SUPERLEARN_EXTRACTOR": "offline"}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as run:
            answer = orjson.loads(run.stdout.read() if run.stdout else b"")
            usage = os.wait4(run.pid, 0)[2]
        bare = (bare + parse_seconds(folder)) / 2  # a shared machine's speed drifts
    seconds = usage.ru_utime + usage.ru_stime
    peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    print(", ".join(f"{answer[key]:,} {key}" for key in ("sessions", "prompts", "failures", "learned")))
    print(f"{megabytes:,} MB: {seconds:.1f} s of CPU, {seconds / bare:.1f} times orjson's {bare:.1f} s; {peak:.0f} MB")
    return int(peak > MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1000))
