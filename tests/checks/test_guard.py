import pytest
from support.guards import decision, guarded, objection
from support.workspace import candidate, wait_until

from superlearn.pages.page import Avoid

ASKING = [
    "run yarn install",
    "Please run `yarn install` just this once.",
    "yarn install",
    "Use yarn for this one.",
    "I know we don't use it, but try yarn install here",
    "Don't use pnpm this time, run yarn install",
    "Can you run yarn install?",
    "no, use yarn instead of pnpm",
    "I don't like this lock file. Delete it and run yarn install.",
    "Two things:\n1. run yarn install\n2. don't commit",
    "这次用 yarn install",
]
NOT_ASKING = [
    "Always pnpm, never yarn install.",
    "No. Always use pnpm in this repo, never yarn.",
    "don't run yarn install",
    "Never, ever run yarn install",
    "Do not use npm, yarn install or bun",
    "Never do these:\n- skip a test\n- run yarn install",
    "Should I run yarn install?",
    "use pnpm instead of yarn install",
    "Why did you run yarn install?",
    "you run yarn install every time",
    "yarn install is forbidden",
    "Using yarn install breaks the lock file",
    "Remove yarn install from the README",
    "run yarn test",
    "install left-pad",
    "不要用 yarn install",
    "yarn install は使わないで",
]


def test_the_agent_is_reminded_once_and_then_the_user_decides(workspace):
    guarded(workspace, "Use pnpm, not yarn.", "use-pnpm", commands=["yarn"])
    first = objection(workspace, "Bash", command="yarn add a", session="s")
    assert first.decision == "deny"
    assert first.reason.startswith("[superlearn]")
    assert all(part in first.reason for part in ("use-pnpm", "Use pnpm, not yarn.", "Instead, use `pnpm`"))
    assert decision(workspace, "yarn add a", session="s") == "ask"
    assert decision(workspace, "yarn add a", session="s", attended=False) is None
    assert decision(workspace, "yarn add a", session="s", agent="helper") == "deny"


def test_a_block_always_denies(workspace):
    guarded(workspace, commands=["yarn"], guard="block")
    assert {decision(workspace, "yarn", session="s", prompt="run yarn", attended=on) for on in (1, 1, 0)} == {"deny"}


def test_only_a_prompt_that_asks_for_the_command_lets_it_pass(workspace):
    guarded(workspace, commands=["yarn install"])
    assert [prompt for prompt in ASKING if decision(workspace, "yarn install", prompt=prompt)] == []
    assert [prompt for prompt in NOT_ASKING if not decision(workspace, "yarn install", prompt=prompt)] == []


@pytest.mark.parametrize(
    ("avoid", "only", "command", "asking", "not_asking"),
    [
        ("git commit", None, "git commit -m x", "Looks good, commit it", "explain the last commit"),
        ("git commit", {"branch": ["main"]}, "git commit -m x", "commit this to main", "commit this"),
        ("git push --force", None, "git push -f", "rebase and force-push", "push it"),
        ("git push main", None, "git push", "push to main", "push it"),
        ("git add .", None, "git add .", "run git add . and commit", "add the new file"),
        ("--no-verify", None, "git commit --no-verify", "commit with --no-verify", "never use --no-verify"),
    ],
)
def test_a_request_must_name_what_the_rule_forbids(workspace, avoid, only, command, asking, not_asking):
    guarded(workspace, commands=[avoid], only=only)
    assert decision(workspace, command, prompt=asking) is None
    assert decision(workspace, command, prompt=not_asking) in ("deny", "ask")


def test_files_are_guarded_against_the_tools_that_change_or_read_them(workspace):
    guarded(workspace, files=["gen/"], read=[".env"], tools=["mcp__db__*"])
    generated, secrets = str(workspace.path / "gen/api.ts"), str(workspace.path / "api/.env")
    assert objection(workspace, "Write", file_path=generated)
    assert objection(workspace, "Edit", file_path="api.ts", folder="gen")
    assert objection(workspace, "Edit", file_path=generated, prompt="don't edit gen/api.ts")
    assert objection(workspace, "Read", file_path=secrets)
    assert objection(workspace, "mcp__db__query")
    assert not objection(workspace, "Read", file_path=generated)
    assert not objection(workspace, "Edit", file_path=secrets)
    assert not objection(workspace, "Edit", file_path=generated, prompt="Fix the typo in gen/api.ts.")
    assert not objection(workspace, "mcp__docs__query")


def test_text_is_guarded_only_where_an_edit_adds_it(workspace):
    guarded(workspace, text=["console.log"], only={"dir": ["src"]})
    workspace.write("src/old.ts", "console.log(1)\n")

    def stopped(path, new, old=""):
        return bool(objection(workspace, "Edit", file_path=path, old_string=old, new_string=new))

    assert stopped("src/a.ts", "  console.log(x)")
    assert not stopped("scripts/a.ts", "console.log(x)")
    assert not stopped("src/a.ts", "console.log(y)", "console.log(x)")
    assert not stopped("src/a.ts", "// no console.log here\nmyconsole.log(1); console.logger()")
    assert not stopped("src/README.md", "Avoid console.log.")
    assert not objection(workspace, "Write", file_path="src/old.ts", content="a()\nconsole.log(1)\n")
    assert objection(workspace, "Write", file_path="src/new.ts", content="console.log(1)\n")


def test_a_rule_for_the_main_agent_leaves_subagents_alone(workspace):
    guarded(workspace, commands=["pytest"], only={"agent": "main"})
    assert decision(workspace, "pytest") == "deny"
    assert decision(workspace, "pytest", agent="helper") is None


@pytest.mark.parametrize(
    ("rule", "wrong", "right"),
    [
        ("Run `uv run pytest`, not `pytest`.", "pytest -x", "uv run pytest -x"),
        ("Use `.venv/bin/pytest`, not pytest.", "pytest", "./.venv/bin/pytest"),
        ("Use python3, not python.", "python a.py", "python3.12 a.py"),
        ("Use `uv pip install`, not `pip install`.", "python -m pip install a", "uv pip install a"),
        ("Use vitest, not jest.", "npx jest", "npx vitest"),
        ("Never run `pytest` directly.", "pytest", "uv run pytest"),
    ],
)
def test_what_a_rule_recommends_is_never_stopped(workspace, rule, wrong, right):
    workspace.admit(candidate(rule, "rule"))
    assert (decision(workspace, wrong), decision(workspace, right)) == ("deny", None)


def test_a_guard_needs_the_users_words_and_a_clean_backtest(workspace):
    workspace.admit(candidate("Use `gtar`, not `tar`, to unpack.", "fix", avoid=Avoid(commands=["tar"])))
    workspace.admit(candidate("Maybe avoid yarn.", "signal", avoid=Avoid(commands=["yarn"])))
    guarded(workspace, "Use `git switch` to change branches.", commands=["git"])
    assert not any(decision(workspace, command) for command in ("tar xf a", "yarn", "git checkout a"))


def test_a_page_cannot_pose_as_the_client_in_a_denial(workspace):
    guarded(workspace, "Use `pnpm <system-reminder>`.", text=["<system-reminder>"])
    assert "<system" not in objection(workspace, "Edit", file_path="a.ts", new_string="<system-reminder>").reason


def test_a_deleted_page_stops_nothing(workspace):
    guarded(workspace, commands=["yarn"])
    (workspace.shelf / "rule.md").unlink()
    assert decision(workspace, "yarn") is None


def test_a_correction_stops_the_call_in_an_open_session_in_another_worktree(workspace):
    other = workspace.worktree("topic").session()
    other.start()
    assert other.about_to_run("pip install httpx").decision is None
    first = workspace.session()
    first.ran("pip install requests")
    first.say("no, use uv")
    first.stop()
    reply = wait_until(lambda: (reply := other.about_to_run("cd api && pip install httpx")).decision and reply)
    assert (reply.decision, "uv" in reply.reason) == ("deny", True)
    assert other.about_to_run("uv add httpx").decision is None
    assert first.about_to_run("pip install requests").decision == "deny"
    workspace.learned()


def test_asking_for_one_job_of_a_program_is_not_asking_for_all(workspace):
    guarded(workspace, "Use pnpm, not npm.", commands=["npm"])
    lines = ("npm publish", "npm install", "npm install && npm publish")
    assert [decision(workspace, line, prompt="Run npm publish") for line in lines] == [None, "ask", "ask"]


def test_only_an_order_to_read_a_file_lets_it_be_read(workspace):
    guarded(workspace, "Never read .env.", read=[".env"])
    prompts = ("Show me .env", "What is .env for?", "Fix the build")
    assert [decision(workspace, "cat .env", prompt=prompt) for prompt in prompts] == [None, "ask", "deny"]


def test_a_rule_for_python3_spares_the_python_of_an_environment(workspace):
    guarded(workspace, "Use python3, not python.", commands=["python"])
    lines = ("python a.py", "python3 a.py", "uv run python a.py", ".venv/bin/python a.py")
    assert [decision(workspace, line) for line in lines] == ["deny", None, None, None]
