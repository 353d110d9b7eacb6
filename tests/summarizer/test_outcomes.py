import datetime
import itertools

import pytest
from support.guards import decision, guarded
from support.workspace import Workspace, candidate

from superlearn.compiler import history, outcome_totals
from superlearn.compiler.outcomes import forget_outcomes, load_outcomes
from superlearn.live.base import notices
from superlearn.live.base.trace import timestamp
from superlearn.pages.records import Record
from superlearn.pages.state import open_state
from superlearn.summarizer.outcomes import record_outcomes

RULE = "Use pnpm, not yarn."
_ticks = itertools.count(1)


def soon():
    return timestamp(datetime.datetime.now().timestamp() + 60 + next(_ticks))


def record(event, **fields):
    return Record(**{"ts": soon(), "event": event, "session": "s", "ref": f"{next(_ticks):016x}", **fields})


def ran(command, **fields):
    return record("tool:result", tool="Bash", target=command, outcome="ok", **fields)


def override():
    asked = record("guard:asked", topics=["rule"], tool="Bash", target="yarn add a")
    return [asked, ran("yarn add a", ref=asked.ref)]


def request(**fields):
    return [record("user:prompt", text="run yarn install", **fields), ran("yarn install", **fields)]


def count(workspace, *records, verdicts=()):
    record_outcomes(workspace.project, list(records), list(verdicts))
    return load_outcomes(workspace.project, workspace.pages().values())


@pytest.fixture
def app(workspace):
    return guarded(workspace, RULE, commands=["yarn"])


def test_a_batch_counts_once_however_often_it_is_given(app):
    shown = [
        record("recall:shown", topics=["rule"], characters=size, session=name)
        for name, size in (("a", 100), ("b", 300))
    ]
    batch = [*shown, record("guard:denied", topics=["rule"]), *override()]
    outcomes = count(app, *batch)
    assert outcomes == count(app, *batch)
    assert outcomes.total.model_dump() == {"shown": 2, "caught": 1, "overridden": 1, "corrected_again": 0}
    assert sum(day.shown for day in outcomes.by_day.values()) == outcomes.by_topic["rule"].shown == 2
    assert (outcomes.sessions, outcomes.characters_per_session) == (2, 200)


def test_old_rows_become_totals_and_no_figure_changes(app, home, monkeypatch):
    def day_of_work(day):
        fields = {"topics": ["rule", "other"], "session": f"s{day}", "ts": f"2020-01-{day:02}T10:00:00.000Z"}
        return [*(record("recall:shown", characters=day, **fields) for _ in range(3)), record("guard:denied", **fields)]

    batches = [day_of_work(day) for day in range(1, 9)]
    unbounded = guarded(Workspace.create(home / "twin"), RULE, commands=["yarn"])
    expected = count(unbounded, *itertools.chain(*batches))
    monkeypatch.setattr(outcome_totals, "ROWS_KEPT", 5)
    for batch in batches:
        assert count(app, *batch) == count(app, *batch)
    assert count(app) == expected
    with open_state(app.project) as state:
        assert [state.rows(f"SELECT count(*) FROM {table}") for table in ("outcomes", "injections")] == [[(8,)], [(1,)]]
        forget_outcomes(state, "rule")
    assert count(app).by_topic["rule"].shown == 0


def test_an_approval_can_arrive_in_a_later_batch(app):
    asked, result = override()
    assert count(app, asked).total.overridden == 0
    assert count(app, result).total.overridden == 1


def test_an_agent_cannot_wear_a_guard_down(app):
    for _ in range(5):
        refused, _ = override()
        count(app, record("guard:denied", topics=["rule"]), refused, ran("yarn add a"))
        count(app, record("user:prompt", text="run yarn", unattended=True), ran("yarn"))
    assert count(app).total.overridden == 0
    assert decision(app, "yarn") == "deny"


@pytest.mark.parametrize("setting_aside", [override, request])
def test_a_guard_that_the_user_keeps_setting_aside_turns_off_and_says_so(app, setting_aside):
    page = (app.shelf / "rule.md").read_bytes()
    count(app, *setting_aside(), *setting_aside())
    assert decision(app, "yarn") == "deny"
    for each in setting_aside():
        outcomes = count(app, each)
    assert outcomes.by_topic["rule"].guard_turned_off
    assert decision(app, "yarn") is None
    assert "the guard of rule is off" in "".join(notices.take_news(app.project.store))
    count(app, *override())
    assert notices.take_news(app.project.store) == []
    assert (app.shelf / "rule.md").read_bytes() == page


def test_saying_the_rule_again_turns_its_guard_back_on(app):
    count(app, *override(), *override(), *override())
    app.admit(candidate(RULE, "rule", ts=soon()))
    assert decision(app, "yarn") == "deny"


def test_a_guard_that_the_user_set_stays_on(workspace):
    guarded(workspace, RULE, commands=["yarn"], guard="remind")
    count(workspace, *override(), *override(), *override())
    assert decision(workspace, "yarn") == "deny"


def test_requests_do_not_count_against_a_rule_that_allows_them(workspace):
    guarded(workspace, "Never run yarn unless I ask.", commands=["yarn"])
    count(workspace, *request(), *request(), *request())
    assert decision(workspace, "yarn") == "deny"


@pytest.mark.parametrize(("asked_on", "expected"), [("2020-01-01", "deny"), ("2020-01-03", None)])
def test_an_old_rule_is_backtested_on_what_the_user_has_asked_for_since(workspace, asked_on, expected):
    verdicts = workspace.admit(candidate(RULE, "rule", ts="2020-01-02T10:00:00.000Z"))
    count(workspace, *request(ts=f"{asked_on}T10:00:00.000Z"), verdicts=verdicts)
    assert decision(workspace, "yarn") == expected


def test_a_page_that_must_be_repeated_after_it_was_shown_is_not_working(app):
    def repeat(session):
        return count(app, verdicts=app.admit(candidate(RULE, session=session, ts=soon()))).by_topic["rule"]

    count(app, record("recall:shown", topics=["rule"]))
    assert repeat("never shown").corrected_again == 0
    assert not repeat("s").not_working
    assert repeat("s").not_working
    assert "isn't working" in "".join(notices.take_news(app.project.store))


def test_only_the_latest_wanted_calls_are_kept(app, monkeypatch):
    monkeypatch.setattr(history, "CALL_LIMIT", 2)
    count(app, record("user:prompt", text="run pytest"), ran("ls"), *(ran("pytest -x") for _ in range(5)))
    assert app.json("guard", "rule")["backtest"] == {"calls_tried": 2, "matched_calls": [], "matched_fixes": []}


def test_forgetting_a_topic_clears_its_counts(app):
    count(app, *override(), *override(), *override())
    with open_state(app.project) as state:
        forget_outcomes(state, "rule")
    outcome = count(app).by_topic["rule"]
    assert (outcome.overridden, outcome.guard_turned_off) == (0, False)


def test_real_hooks_leave_the_records_that_are_counted(app):
    session = app.session()
    assert session.about_to_run("yarn").decision == "deny"
    assert session.about_to_run("yarn", tool_use_id="again").decision == "ask"
    session.ran("yarn", tool_use_id="again")
    app.learned()
    outcome = app.json("guard", "rule")["outcomes"]
    assert (outcome["caught"], outcome["overridden"]) == (0, 1)
