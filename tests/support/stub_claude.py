"""A fake `claude` that notes how it was called. Run as a script, this file is that program."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

ENVELOPES = Path(__file__).parent.parent / "data" / "envelopes"


class StubClaude:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir(exist_ok=True)
        self.program = folder / "claude"
        self.program.write_text(f"#!/bin/sh\nexec '{sys.executable}' -I -S '{__file__}' '{folder}' \"$@\"\n")
        self.program.chmod(0o755)
        self.answers()
        self.compiles({})

    def answers(self, *lessons, **behaviour):
        """A lesson with no `ref` gets that of the episode that holds its `quote`, and is left out if none does.

        `envelope` names a recorded answer, `held` waits for `release`, `needs` is a variable without which there is no
        login, and `runs` is a shell command to run first.
        """
        (self.folder / "script.json").write_text(json.dumps({"lessons": lessons, **behaviour}))

    def release(self):
        (self.folder / "released").touch()

    @property
    def calls(self):
        log = self.folder / "calls.jsonl"
        return [json.loads(line) for line in log.read_text().split("\n")[:-1]] if log.exists() else []

    def compiles(self, by_words):
        """What to answer for each rule that holds these words. A list gives one answer for each time it is asked."""
        (self.folder / "compiled.json").write_text(json.dumps(by_words))

    @property
    def compile_calls(self):
        log = self.folder / "compile-calls.jsonl"
        return [json.loads(line) for line in log.read_text().split("\n")[:-1]] if log.exists() else []

    @property
    def batches(self):
        return [json.loads(call["stdin"]) for call in self.calls]


def lesson(quote, action=None, **fields):
    return {"quote": quote, "action": quote if action is None else action, "kind": "rule", **fields}


def check(when, breaks, spares, **keys):
    """As a model writes one. Each example is a shell line."""
    examples = {"breaks": [[{"run": line}] for line in breaks], "spares": [[{"run": line}] for line in spares]}
    return {"when": when, **keys, **examples}


def _with_refs(lessons, text):
    episodes = json.loads(text)["episodes"] if lessons else []
    for item in lessons:
        holding = (each["ref"] for each in episodes if item["quote"] in json.dumps(each, ensure_ascii=False))
        if ref := item.get("ref") or next(holding, ""):
            yield {**item, "ref": ref}


def _with_parts(lessons, text):
    """As rules of an instruction file. `near` stands in for the quote in finding the part."""
    for item in lessons:
        for part in json.loads(text)["parts"]:
            if item.get("near", item["quote"]) in part["text"]:
                yield {**item, "part": part["id"], "rule": item["action"]}


def _compile(folder, call):
    scripted, rules = json.loads((folder / "compiled.json").read_text()), []
    with (folder / "compile-calls.jsonl").open("a") as log:
        log.write(json.dumps(call) + "\n")
    for rule in json.loads(call["stdin"])["rules"]:
        answer = next((answer for words, answer in scripted.items() if words in rule["rule"]), {})
        answer = answer["feedback" in rule] if isinstance(answer, list) else answer
        rules.append({"id": rule["id"], "cues": ["placeholder"], **answer})
    envelope = json.loads((ENVELOPES / "success.json").read_text())
    envelope["modelUsage"] = {"claude-sonnet": envelope["modelUsage"].popitem()[1]}
    print(json.dumps(envelope | {"structured_output": {"rules": rules}, "total_cost_usd": 0.001}))
    return 0


def _main(folder, arguments):
    if arguments == ["--version"]:
        print(json.loads((folder / "script.json").read_text()).get("version", "2.1.358"), "(Claude Code)")
        return 0
    script, text = json.loads((folder / "script.json").read_text()), sys.stdin.read()
    call = {"arguments": arguments, "stdin": text, "env": dict(os.environ), "cwd": os.getcwd(), "pid": os.getpid()}
    if '"rules"' in text and text.startswith('{"project"'):
        return _compile(folder, call)
    with (folder / "calls.jsonl").open("a") as log:
        log.write(json.dumps(call) + "\n")
    if text.startswith('{"parts"'):
        script.setdefault("output", {"rules": list(_with_parts(script["lessons"], text))})
    if "runs" in script:
        subprocess.run(script["runs"], shell=True, check=True, stdout=subprocess.DEVNULL)
    give_up = time.monotonic() + 40
    while script.get("held") and not (folder / "released").exists() and time.monotonic() < give_up:
        time.sleep(0.02)
    name = "not-logged-in" if "needs" in script and script["needs"] not in os.environ else script.get("envelope")
    envelope = json.loads((ENVELOPES / f"{name or 'success'}.json").read_text())
    if not name:
        envelope["structured_output"] = script.get("output") or {"lessons": list(_with_refs(script["lessons"], text))}
        envelope["total_cost_usd"] = script.get("dollars", 0.001)
    print(json.dumps(envelope))
    return envelope["is_error"]


if __name__ == "__main__":
    sys.exit(_main(Path(sys.argv[1]), sys.argv[2:]))
