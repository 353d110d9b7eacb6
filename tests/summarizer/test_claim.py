import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from superlearn.summarizer import run
from superlearn.summarizer.claim import claim, finish, single_flight

WRITER = """
import os, sys, time
from superlearn.live.base import trace
from superlearn.live.base.store import Store
for number in range(625):
    while number == 300 and not os.path.exists(Store(sys.argv[1]).path("learn-state.json")):
        time.sleep(0.01)  # so that a claim comes between the appends, however the machine schedules them
    trace.append(Store(sys.argv[1]), [{"event": "test", "ref": f"{sys.argv[2]}-{number}"}])
"""


def prompt_line(text, ref="ab" * 8):
    return (
        json.dumps(
            {"v": 1, "ts": "2026-03-02T08:00:00Z", "event": "user:prompt", "session": "a", "ref": ref, "text": text}
        )
        + "\n"
    )


def archive_names(workspace):
    return sorted(path.name.partition("-")[0] for path in (workspace.store / "trace.archive").iterdir())


def test_a_run_archives_its_batch_names_the_topics_and_unlocks(workspace):
    workspace.write(".superharness/trace.jsonl", prompt_line("Always use pnpm, never yarn."))
    workspace.write(".superharness/learn-state.json", '{"nudgedAt": "2026-03-02T08:00:00Z"}')
    assert workspace.json("summarize")["topics"] == list(workspace.pages()) != []
    state = json.loads((workspace.store / "learn-state.json").read_text())
    assert state["lastSummaryTs"] and state["nudgedAt"] is None
    assert archive_names(workspace) == ["processed"]
    assert not (workspace.store / "learn-summarizer.lock").exists()
    assert len(workspace.git("log", "--oneline").splitlines()) == 1


def test_with_no_trace_there_is_nothing_to_do(workspace):
    assert "Nothing new" in workspace.cli("summarize").stdout
    assert not (workspace.store / "learn-summarizer.lock").exists()


def test_a_second_run_says_so_and_stops_or_waits(workspace):
    trace = workspace.write(".superharness/trace.jsonl", prompt_line("Always use pnpm, never yarn."))
    with ThreadPoolExecutor() as pool, single_flight(workspace.project, 0):
        assert "already in progress" in workspace.cli("summarize").stdout
        assert trace.exists() and (workspace.store / "learn-summarizer.lock").is_dir()
        waiting = pool.submit(run.summarize, workspace.project, wait=True)
    assert len(waiting.result()) == 1


def test_the_marker_of_a_dead_run_locks_nobody_out(workspace):
    workspace.project.make("learn-summarizer.lock")
    workspace.write(".superharness/trace.jsonl", prompt_line("Always use pnpm, never yarn."))
    assert workspace.json("summarize")["topics"]


def test_left_over_snapshots_go_first_oldest_first(workspace):
    trace = workspace.write(".superharness/trace.jsonl", prompt_line("Go on."))
    left = [workspace.write(f".superharness/trace.archive/processing-{stamp}.jsonl", "") for stamp in (2, 1)]
    assert claim(workspace.project) == left[::-1]
    assert trace.exists()
    workspace.learned()
    assert archive_names(workspace) == ["processed"] * 3


def test_a_torn_line_is_passed_over_and_preserved(workspace):
    workspace.write(".superharness/trace.jsonl", '{"ts": "2026-03')
    workspace.session().say("Always use pnpm, never yarn.")
    with (workspace.store / "trace.jsonl").open("a") as trace:
        trace.write('{"torn')
    assert len(workspace.learned()) == 1
    (archived,) = (workspace.store / "trace.archive").iterdir()
    assert archived.read_text().endswith('{"torn')


def test_a_failed_write_leaves_the_snapshot_for_the_next_run(workspace):
    line = prompt_line("Always use pnpm, never yarn.")
    workspace.write(".superharness/trace.jsonl", line)
    obstacle = workspace.write(".superharness/spec", "a file where a folder belongs")
    assert "spec" in workspace.cli("summarize", exit_code=1).stderr
    (snapshot,) = (workspace.store / "trace.archive").glob("processing-*")
    assert snapshot.read_text() == line
    assert not (workspace.store / "learn-state.json").exists()
    assert not (workspace.store / "learn-summarizer.lock").exists()
    obstacle.unlink()
    assert len(workspace.learned()) == 1


def test_an_episode_survives_from_one_batch_to_the_next(workspace):
    session = workspace.session()
    session.ran("python manage.py check", 127, "sh: python: command not found")
    assert workspace.learned() == []
    session.ran("python3 manage.py check")
    assert "python3" in workspace.learned()[0].action


def test_sixteen_writers_lose_nothing_to_repeated_claims(workspace):
    project = workspace.project
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, workspace.path, str(number)]) for number in range(16)]
    refs, running = [], True
    while running:
        running = any(writer.poll() is None for writer in writers)
        for snapshot in claim(project):
            refs += [json.loads(line)["ref"] for line in snapshot.read_bytes().splitlines() if line]
            finish(project, snapshot)
    assert len(refs) == len(set(refs)) == 10_000
    assert len(archive_names(workspace)) > 1


def test_the_archive_is_capped_by_age_and_size(workspace):
    os.utime(workspace.write(".superharness/trace.archive/processed-old.jsonl", "x"), (0, 0))
    for number in range(5):
        with workspace.write(f".superharness/trace.archive/processed-{number}.jsonl", "").open("wb") as file:
            file.truncate(6 << 20)
    workspace.learned()
    assert len(archive_names(workspace)) == 3
