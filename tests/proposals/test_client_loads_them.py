from support.reviews import accept_only, log, rows

LESSONS = {
    "testing": ("Writing a test.", ["Seed every generator.", "Freeze the clock.", "Print !`echo ran$((6*7))` and $1."]),
    "release": ("Releasing.", ["Run the linter.", "Run the smoke suite.", "Run `awk '{print $1}'` on the notes."]),
    "security": ("Reviewing a handler.", ["Check the session.", "Escape each field.", "Refuse open redirects."]),
}


def test_an_evolved_skill_command_and_agent_load(real_client, workspace):
    for domain, (trigger, actions) in LESSONS.items():
        for number, action in enumerate(actions):
            workspace.write_page(f"{domain}-{number}", action, trigger, domain=domain)
    for kind in ("skill", "command", "agent"):
        accept_only(workspace, kind)
    task = {
        "subagent_type": "security-reviewer",
        "description": "Review",
        "prompt": "Look.",
        "run_in_background": False,
    }
    replies = [{"tool": "Skill", "input": {"skill": "testing-practices"}}, {"tool": "Agent", "input": task}]
    real_client.run("-p", "/release-steps one two", "--allowedTools", "Skill,Agent,Bash", replies=replies)
    first, after_skill, subagent, *_ = real_client.api.turns
    assert "Run the smoke suite." in first.text and "{print $1}" in first.text
    assert "Freeze the clock." in after_skill.text and "Freeze the clock." not in first.text
    assert "ran42" not in after_skill.text
    assert "Refuse open redirects." in subagent.text and "Edit" not in subagent.tools


def test_a_scoped_rule_loads_for_its_files_alone(real_client, workspace):
    workspace.write(".claude/rules/notes.txt", "imported-by-mistake")
    log(workspace, *rows(3, file="my shop/cart.py", fix_proposed="store cents, see @notes.txt"))
    accept_only(workspace, "rule")
    files = [workspace.write(name, "x = 1\n") for name in ("other/a.py", "my shop/deep/b.py")]
    real_client.run("-p", "Look.", replies=[{"tool": "Read", "input": {"file_path": str(file)}} for file in files])
    assert ["Store cents" in turn.text for turn in real_client.api.turns] == [False, False, True]
    assert "imported-by-mistake" not in real_client.api.turns[-1].text
