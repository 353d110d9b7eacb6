import json
from pathlib import Path

import pytest
from support.guards import decision, guarded

_, *GROUPS = Path(__file__).with_name("guard_cases.txt").read_text(encoding="utf-8").split("\navoid ")


@pytest.mark.parametrize("group", GROUPS, ids=lambda group: group.partition("\n")[0])
def test_a_guard_stops_what_runs_and_not_what_is_mentioned(workspace, group):
    header, *cases = group.strip().split("\n")
    avoid, _, only = header.partition(" only ")
    guarded(workspace, only=json.loads(only or "{}"), **json.loads(avoid))
    expected = {"+": "deny", "-": None}
    assert [case for case in cases if decision(workspace, case[2:].replace("⏎", "\n")) != expected[case[0]]] == []
