import re

from support.plugin import copy_checkout, offline_pip, put_python
from support.workspace import wait_until

from superlearn.clients.claude.adapter import CLAUDE
from superlearn.clients.wiring import find_wiring

PERSON = {"SUPERLEARN_LEARN_UNATTENDED": "1"}


def shown_command(client, verb):
    """The command that a skill showed the model in the last run, as the client filled it in."""
    return re.search(rf"\\n((?:sh |'/)(?:(?!\\n).)*? {verb} .*?)\\n", client.api.turns[0].text)[1].replace('\\"', '"')


def use(client, prompt, *commands):
    """Has the agent run the commands inside the skill. Returns what the model reads after each."""
    replies = [{"tool": "Bash", "input": {"command": command}} for command in commands]
    client.run("-p", prompt, replies=replies, environment=PERSON)
    return [turn.text.rpartition("tool_result")[2] for turn in client.api.turns[1:]]


def check_skills(client, prefix):
    teach = f"/{prefix}learn we use pnpm here, not npm"
    client.run("-p", teach)
    learn = shown_command(client, "learn")
    assert "use-pnpm" in use(client, teach, learn)[0]
    (page,) = [page for page in client.workspace.pages().values() if "not npm" in page.action]
    assert page.confidence == 0.9

    program = learn.partition(" learn --")[0]
    found, _ = use(client, f"/{prefix}learnings pnpm", f"{program} search pnpm", f"{program} forget {page.topic}")
    assert page.topic in found
    assert shown_command(client, "search").startswith(f"{program} search ")
    assert shown_command(client, "forget") == f"{program} forget TOPIC"
    assert page.topic in client.workspace.pages(), "forgetting needs the user's permission"


def test_installed_skills_work_without_superlearn_on_path(real_client, workspace):
    workspace.cli("install")
    check_skills(real_client, "")


def test_the_plugin_runs_the_whole_loop_and_leaves_the_pages(real_client, workspace, home):
    source = copy_checkout(home / "a clone")
    put_python(home / "bin")
    for manifest in ("plugin.json", "marketplace.json"):
        real_client.run("plugin", "validate", "--strict", source / ".claude-plugin" / manifest)
    real_client.run("plugin", "marketplace", "add", source)
    real_client.run("plugin", "install", "superlearn@superlearn")

    real_client.run(
        "-p", "Always write commit subjects in the imperative.", environment=PERSON | offline_pip(home / "w")
    )
    index = workspace.shelf / "index.md"
    wait_until(lambda: index.exists() and "imperative" in index.read_text(), 120)
    version = {"tool": "Bash", "input": {"command": "superlearn --version"}}
    real_client.run("-p", "Hello.", "--allowedTools", "Bash", replies=[version])
    assert "imperative" in real_client.api.turns[0].text
    assert re.search(r"superlearn \d+\.\d+", real_client.api.turns[-1].text)
    assert find_wiring(CLAUDE, workspace.path).plugin.data.is_dir()
    assert workspace.json("doctor")["wired"] == ["plugin superlearn@superlearn"]
    check_skills(real_client, "superlearn:")

    workspace.cli("install")
    real_client.run("-p", "Is anything said twice?")
    assert real_client.api.turns[0].text.count("[superlearn] Rules learned") == 1
    workspace.learned()
    assert sum(record.get("text") == "Is anything said twice?" for record in workspace.trace()) == 1

    real_client.run("plugin", "uninstall", "superlearn@superlearn")
    assert any("imperative" in page.action for page in workspace.pages().values())
