import subprocess

from support.stub_claude import check, lesson
from support.workspace import candidate, wait_until

RULE, OTHER = "Always deploy through the zanzibar gateway.", "Never push to main."


def files_holding(workspace, word):
    paths = (path for top in (workspace.store, workspace.project.home) for path in top.rglob("*") if path.is_file())
    return [path for path in paths if word.encode() in path.read_bytes().lower()]


def forget_it(workspace):
    workspace.cli("forget", next(topic for topic in workspace.pages() if "zanzibar" in topic))


def test_forget_waits_for_no_call_and_the_answer_in_flight_brings_nothing_back(workspace, stub):
    stub.answers(lesson(RULE, "Route each release via Zanzibar."), lesson(OTHER), held=True)
    workspace.session().say(f"{RULE} {OTHER}")
    with subprocess.Popen(workspace.command_line("summarize", "--wait"), stdout=subprocess.DEVNULL) as run:
        wait_until(lambda: stub.calls)
        forget_it(workspace)
        assert run.poll() is None
        stub.release()
    assert run.returncode == 0 and files_holding(workspace, "zanzibar") == []
    assert [page.action for page in workspace.learned()] == [OTHER]


def test_what_was_compiled_for_it_goes_too(workspace, stub):
    ban = check({"run": ["quokka ship"]}, ["quokka ship"], ["quokka help"])
    stub.compiles({"zanzibar": {"checks": [ban], "cues": ["quokka rollout"]}})
    workspace.admit(candidate(RULE, "rule"))
    workspace.learned()
    assert files_holding(workspace, "quokka")
    forget_it(workspace)
    assert files_holding(workspace, "quokka") == []
