import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.workspace import wait_until

from superlearn.pages.records import Record
from superlearn.summarizer.episode import PromptEpisode
from superlearn.summarizer.offline import extract, read
from superlearn.wording.prose import instruction, whole_sentences

NOW = "2026-03-02T10:00:00Z"


def episode(text, before="", reply="", ran=(), **prompt):
    calls = [Record(ts=NOW, event="tool:result", tool="Bash", target=command) for command in ran]
    record = Record(ts=NOW, event="user:prompt", ref="ab12cd34ef56ab78", text=text, **prompt)
    return PromptEpisode(prompt=record, before=before, reply=reply, calls=calls)


def learned(text, **surroundings):
    return [(found.evidence.kind, found.action) for found in extract(episode(text, **surroundings))]


def test_the_task_around_a_rule_is_dropped_from_action_and_quote():
    (found,) = extract(episode("Add the export page. Never log tokens. Then open a PR."))
    assert (found.action, found.evidence.quote, found.source) == ("Never log tokens.",) * 2 + ("user-stated",)


def test_each_rule_is_one_candidate():
    assert learned("Always use pnpm and never commit to main. Always use pnpm!") == [
        ("rule", "Always use pnpm."),
        ("rule", "Never commit to main."),
    ]


def test_a_condition_is_not_split_from_what_it_covers():
    text = "In the billing service, always use Decimal and never round early"
    assert learned(text) == [("rule", f"{text}.")]


def test_a_list_under_a_request_to_remember_needs_no_cues():
    text = "Remember these:\n- the API is versioned by header\n- no default exports\n\nNow add the login route."
    assert learned(text) == [("rule", "The API is versioned by header."), ("rule", "No default exports.")]


@pytest.mark.parametrize(
    ("text", "ran", "action"),
    [
        ("no, use uv", ["cd api && pip install httpx", "ls"], "Use uv instead of pip."),
        ("no, use uv instead", ["python3 -m pip install httpx"], "Use uv instead of pip."),
        ("no, use uv", ["npm test"], "Use uv."),
        ("no, use pnpm, not yarn", ["npm install"], "Use pnpm, not yarn."),
        ("don't use yarn", ["npm install"], "Don't use yarn."),
    ],
)
def test_a_named_tool_replaces_the_rival_that_just_ran(text, ran, action):
    assert learned(text, ran=ran) == [("correction", action)]


@pytest.mark.parametrize(
    ("text", "target", "expected"),
    [
        ("use pnpm", "npm install left-pad", [("correction", "Use pnpm instead of npm.")]),
        ("run the linter first", "git commit -m x", []),
        ("never do that", "git push --force", [("rule", "Never run `git push --force`.")]),
        ("don't run that", "make clean", []),
        ("wait, what does this do?", "make clean", []),
        ("let me look first", "make clean", []),
        ("stop", "make clean", []),
        ("go ahead with the rest", "make clean", []),
        ("skip the tests for now", "pytest", []),
    ],
)
def test_the_words_of_a_refusal_correct_the_refused_call(text, target, expected):
    assert learned(text, tool="Bash", target=target) == expected
    assert all(found.corrected_target == target for found in extract(episode(text, tool="Bash", target=target)))


def test_what_the_agent_says_is_no_rule_by_itself():
    assert learned("ok, go on", before="Always run ./setup.sh.", reply="I'll remember to always run it.") == []


def test_a_script_stays_tentative():
    (found,) = extract(episode("Always use pnpm", unattended=True))
    assert (found.evidence.kind, found.source) == ("signal", "inferred")


def test_a_plain_order_inside_a_long_task_is_passed_over_and_a_stated_rule_is_not():
    task = "Build the importer so that it reads each row and writes one record for it. " * 9
    assert learned(f"{task}Don't use pandas. Never commit sample data.") == [
        ("rule", "Never commit sample data."),
    ]


def test_every_sentence_has_its_reason():
    readings = read(episode("Should we always rebase? Use npm for now. Use rg, not grep.\n> Never do it"))
    assert [(reading.reason, bool(reading.candidate)) for reading in readings] == [
        ("a question", False),
        ("meant for this once", False),
        ("a choice", True),
        ("code, a log or a quotation", False),
    ]


def test_sentences_keep_names_quotes_and_abbreviations_whole():
    text = 'Use v1.2 of a.py, e.g. for CI. Say "Hi. Bye." then stop!\r\n- Run `a. b`\n用 uv。不要用 pip'
    assert whole_sentences(text) == [
        *("Use v1.2 of a.py, e.g. for CI.", 'Say "Hi. Bye." then stop!', "Run `a. b`"),
        *("用 uv。", "不要用 pip"),
    ]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("please remember that we deploy on Mondays", "We deploy on Mondays."),
        ("From now on, you should only use uv unless I say so!", "You should only use uv unless I say so."),
        ("no emojis", "No emojis."),
        ("npm is slow here", "npm is slow here."),
        ("just test runs the suite", "just test runs the suite."),
        ("Do not stash", "Do not stash."),
        ("stage with git add .", "Stage with git add ."),
        ("记住：用 uv", "用 uv。"),
        ("please", "Please."),
    ],
)
def test_instruction_keeps_the_wording(sentence, expected):
    assert instruction(sentence) == expected


PIECES = ["always", "never", "use", "no", "not", "don't", "remember", "this", "that", "when", "but", "and", "uv"]
PIECES += ["tests", "不要", "必ず", "всегда", "siempre"]
PIECES += [*',.?!:;()`"\n#-', "```", "from now on", "CLAUDE.md", "because"]


@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join)), st.booleans())
def test_any_text_gives_candidates_that_quote_it(text, refusing):
    for found in extract(episode(text, before=text, tool="Bash" if refusing else "")):
        assert found.action
        assert found.evidence.quote.replace("*", "").split()[0] in text.replace("*", "")


def test_replies_are_no_corrections_and_japanese_ones_are(workspace):
    session = workspace.session()
    for prompt in ("no idea", "never mind"):
        session.say(prompt)
    assert workspace.learned() == []
    session.say("いいえ、uvを使って")
    assert [(page.action, page.confidence) for page in workspace.learned()] == [("uvを使って。", 0.5)]
    assert learned("No, use uv") == [("correction", "Use uv.")]


def test_machine_text_teaches_nothing(workspace):
    session, rule = workspace.session(), "Always run ./setup.sh before the tests."
    session.say(f"Base directory for this skill: /skills/setup\n\n{rule}")
    session.say(f"<task-notification>\n<result>\n{rule}\n</result>\n</task-notification>")
    session.say(f"[superlearn] Rules for this project:\n- {rule}")
    session.say(f'<pasted_content id="1a">\n{rule}\n</pasted_content id="1a">\nwhat is this?')
    assert workspace.learned() == []


def test_a_one_off_is_never_learned(workspace):
    session = workspace.session()
    for prompt in ("skip tests just this once", "No, don't run the linter. Just this once.", "no, use npm for now"):
        session.say(prompt)
    assert workspace.learned() == []


@pytest.mark.parametrize(
    ("text", "target", "expected"),
    [
        ("never push, I do that myself", "git push", [("rule", "Never push, I do that myself.")]),
        ("never do that because we merge in this repo", "git rebase main", [("rule", "Never run `git rebase main`.")]),
        ("use bun test here", "npm test", [("correction", "Use bun test here.")]),
        ("Run npm install", "npm test", []),
    ],
)
def test_a_refusal_teaches_no_more_and_no_less_than_it_says(text, target, expected):
    assert learned(text, tool="Bash", target=target) == expected


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Always use pnpm", ""),
        ("Always use pnpm because the lock file is shared", "The lock file is shared."),
        ("Never use sudo. It breaks the file permissions.", "It breaks the file permissions."),
        ("always run ruff before you commit, otherwise CI fails", "Otherwise CI fails."),
    ],
)
def test_why_is_only_what_the_user_said(text, why):
    assert [found.why for found in extract(episode(text))] == [why]


def test_remember_that_takes_only_the_users_own_sentence():
    lesson = "The e2e tests need Redis on port 6380."
    assert learned("The proxy is on port 3128. Remember that.", before=lesson) == [
        ("rule", "The proxy is on port 3128.")
    ]
    assert learned("remember this", before=lesson) == []


def test_never_edit_it_names_the_file_of_a_refused_edit():
    assert learned("never edit that file", tool="Edit", target="src/api.ts") == [("rule", "Never edit `src/api.ts`.")]


def live(workspace):
    return [(page.action, page.confidence) for page in workspace.learned() if page.confidence >= 0.5]


def test_an_order_for_now_is_no_rule_however_often_it_is_typed(workspace):
    for _ in range(3):
        workspace.session().say("commit and push everything, all of the changes, and don't ask me")
    assert workspace.learned() == []


@pytest.mark.parametrize(
    "text",
    [
        "why aren't we using vitest instead of jest? wouldn't that be faster?",
        "src/gen is generated, hands off. run pnpm codegen instead",
        "src/gen is generated, hands off. use pnpm codegen instead",
        "If the branch is shared, never rebase",
    ],
)
def test_a_question_or_half_of_a_rule_gives_nothing(text):
    assert learned(text) == []


@pytest.mark.parametrize(
    ("rule", "later"),
    [
        ("Never use git add -A.", "forget what I said about git add -A, it's fine"),
        ("Never use git add -A.", "Forget what I said. Always use git add -A."),
        ("Never use git stash.", "git stash is fine now, you can use it"),
        ("Never merge PRs.", "you can merge PRs yourself from now on"),
        ("Never force push.", "force pushing is fine on feature branches, just not on main"),
        ("Never use mocks.", "Never use mocks, except in unit tests."),
        ("Never use mocks.", "From now on use mocks in unit tests."),
        ("Never push.", "Never push unless I ask."),
        ("Always use pnpm, never npm.", "Always use npm for publishing."),
    ],
)
def test_taking_a_rule_back_or_relaxing_it_is_left_to_a_model(workspace, rule, later):
    workspace.session().say(rule)
    assert live(workspace) == [(rule, 0.9)]
    workspace.session().say(later)
    assert live(workspace) == [(rule, 0.9)]


def test_a_plain_opposite_still_reverses(workspace):
    workspace.session().say("Always use pnpm, never npm.")
    workspace.learned()
    workspace.session().say("Use npm, not pnpm.")
    assert live(workspace) == [("Use npm, not pnpm.", 0.5)]


def test_the_news_of_many_rules_says_how_many_it_leaves_out(workspace):
    session = workspace.session()
    for program in ("yarn", "bower", "curl", "flake8", "podman"):
        session.say(f"Never use {program}.")
    session.end()
    wait_until(lambda: "(and 2 more: `superlearn list`)" in session.start().message)
