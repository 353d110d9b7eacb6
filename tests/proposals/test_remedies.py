import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from support.reviews import APPLIED, REVIEW_SKILL, accept_only, log, proposals, row, rows, text_of

from superlearn.live.base.globs import matches
from superlearn.proposals.scope import globs_for

AWKWARD = "x'; touch made; echo \"$(touch made)\n---\n### 2025-01-01: [cluster 00000000] <!-- @notes.md !`ls` $1"


def run(workspace, script):
    environment = {"PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin", "RUFF_NO_CACHE": "true"}
    return subprocess.run(["sh", workspace.path / script], env=environment, capture_output=True, text=True)


def in_files(workspace, code, names=("src/a.py", "src/b.py", "src/c d.py"), category="loose-tls", **fields):
    for day, name in enumerate(names, 1):
        workspace.write(name, f"import requests\n{code}\n")
        log(workspace, row(day, category, file=name, **fields))


def test_a_rule_is_scoped_to_where_the_findings_are(workspace):
    log(workspace, row(1, file="src/shop/a/x.py", fix_proposed="store money as cents"))
    log(workspace, row(2, file="src/shop/b.py"), row(3, file="web/c.ts", message="price is a number"))
    proposal, text = accept_only(workspace, "rule")
    assert proposal["target_file"] == ".claude/rules/float-money.md"
    assert text == (
        '---\npaths:\n  - "src/shop/**/*.py"\n  - "web/**/*.ts"\n---\n# Float money\n\nStore money as cents.\n\n'
        "Reviews keep finding this:\n\n- `web/c.ts`: price is a number\n- `src/shop/b.py`: total is a float\n"
    )


@pytest.mark.parametrize("file", ["Makefile", "app/[id]/p.tsx", "a,b/c.py", "a b/c.py", "-x/y.py", ".env", "a/{b}"])
def test_a_scope_always_reaches_its_file(file):
    globs = globs_for([file])
    assert not globs or any(matches(glob, file) for glob in globs)
    assert not re.search(r"[\[{,]|^-", "".join(globs))


def test_a_rule_that_never_loads_is_restated_with_a_pointer(workspace):
    workspace.write(".claude/rules/js.md", "---\npaths: public/js/**\n---\n- Never use inline event handlers.\n")
    log(workspace, *rows(3, "inline-event-handler", file="views/home.php", message="onclick attribute"))
    proposal, text = accept_only(workspace, "restated-rule")
    assert "`paths:` (public/js/**) never match" in proposal["rationale"]
    assert '"views/**/*.php"' in text and "Never use inline event handlers." in text and "`.claude/rules/js.md`" in text


@pytest.mark.parametrize(
    ("rule", "gap"), [("Never keep money in a float.\n", "\n"), ("- Never keep money\n  in a float.\n", "  ")]
)
def test_a_rule_that_loads_gets_examples_right_below_it_and_no_twin(workspace, rule, gap):
    workspace.write("CLAUDE.md", f"# Shop\n\n{rule}\n## Layout\n")
    log(workspace, *rows(3))
    example = "- Missed on 2025-03-03, `src/cart.py`: total is a float\n"
    assert accept_only(workspace, "rule-examples")[1] == f"# Shop\n\n{rule}{gap}{example}\n## Layout\n"


@pytest.mark.parametrize(
    ("rule", "kind"),
    [("Avoid N+1 queries with `select_related`.", "rule-examples"), ("We patch `select_related` in tests.", "rule")],
)
def test_a_rule_is_known_by_the_code_and_the_subject_that_it_shares(workspace, rule, kind):
    workspace.write(".claude/rules/db.md", f"- {rule}\n")
    log(workspace, *rows(3, "query-in-loop", message="one query a row", fix_proposed="add select_related"))
    assert [item["kind"] for item in proposals(workspace)] == [kind]


def test_the_fix_for_one_case_is_an_example_and_not_the_rule(workspace):
    log(workspace, *(row(day, message=f"loop {day}", fix_proposed=f"call load({day})") for day in (1, 2, 3)))
    text = accept_only(workspace, "rule")[1]
    assert "\nDon't repeat this mistake: float money.\n" in text and "loop 3 (fix: call load(3))" in text


@pytest.mark.parametrize(
    "fields",
    [
        {"message": "requests.get() has no timeout"},
        {"message": "`requests.get` can hang", "category": "missing-timeout"},
        {"message": "`requests.get(` can hang", "fix_proposed": "requests.get(url, timeout=5)"},
    ],
)
def test_no_check_would_fail_on_the_fixed_code(workspace, fields):
    in_files(workspace, "requests.get(url)", **fields)
    assert [item["kind"] for item in proposals(workspace)] == ["rule"]


def test_a_call_that_lacks_its_only_argument_is_checked_as_written(workspace):
    in_files(workspace, "datetime.now()", message="datetime.now() without a zone")
    assert "-e 'datetime.now()' " in proposals(workspace, kind="check")[0]["proposed_diff"]


def test_a_literal_check_fires_on_the_evidence_and_passes_once_it_is_fixed(workspace):
    in_files(workspace, "requests.get(url, verify=False)", message="requests.get( with verify=False")
    workspace.write("src/fine.py", "requests.get(a)\nrequests.get(b)\n")
    proposal, _ = accept_only(workspace, "check")
    assert "`verify=False` is on 3 of the 3 reported lines" in proposal["rationale"]
    failed = run(workspace, proposal["target_file"])
    assert (failed.returncode, len(failed.stdout.splitlines())) == (1, 3)
    for file in (workspace.path / "src").iterdir():
        file.write_text("")
    assert run(workspace, proposal["target_file"]).returncode == 0


@pytest.mark.parametrize("message", ["use `verify=True`", "bad `requests`"])
def test_no_check_comes_from_text_that_misses_or_is_a_plain_word(workspace, message):
    in_files(workspace, "requests.get(url, verify=False)", message=message)
    assert [item["kind"] for item in proposals(workspace)] == ["rule"]


def test_a_linters_rules_share_one_check_that_fires(workspace):
    for category, code in (("print", "T201"), ("unused-import", "F401")):
        in_files(workspace, "print(1)", category=category, agent="ruff", check_id=code)
        assert accept_only(workspace, "check")[0]["target_file"] == ".claude/scripts/preflight-ruff.sh"
    failed = run(workspace, ".claude/scripts/preflight-ruff.sh")
    assert (failed.returncode, failed.stdout.count("T201"), failed.stdout.count("F401")) == (1, 3, 3)


@pytest.mark.parametrize(
    "check",
    [
        "# SEC-1\nrg 'verify = 0' src\n",
        "# SEC-1\n./scan\n# SEC-2\n",
        "if ./scan; then\n  echo SEC-1\nfi\n",
    ],
)
def test_the_next_checks_search_is_left_alone(workspace, check):
    workspace.write(".claude/scripts/preflight.sh", f"{check}grep -rn TODO src\n")
    in_files(workspace, "ssl.trust(all)", check_id="SEC-1", message="calls `ssl.trust()`")
    assert [item["kind"] for item in proposals(workspace)] == ["rule"]


@pytest.mark.parametrize(
    "search",
    [
        "grep -rn 'verify = 0' src",
        'grep -rnE "zz{9}|verify ?= ?0" src',
        "grep -rF -e zz lib",
        "grep -r zz lib --include=*.js",
    ],
)
def test_a_check_that_misses_is_widened(workspace, search):
    script = ".claude/scripts/preflight.sh"
    workspace.write("lib/empty.py", "")
    workspace.write(script, f'cd "$(dirname "$0")/../.."\n# SEC-1\nif {search} 2>/dev/null; then exit 1; fi\n')
    in_files(workspace, "ssl.trust(all)", check_id="SEC-1", message="calls `ssl.trust()`")
    assert run(workspace, script).returncode == 0
    assert "misses 3" in accept_only(workspace, "check-fix")[0]["rationale"]
    assert len(run(workspace, script).stdout.splitlines()) == 3


def test_a_check_that_already_fires_leads_to_a_rule(workspace):
    workspace.write(".claude/scripts/preflight.sh", "# loose-tls\ngrep -rn 'ssl\\.trust' src\n")
    in_files(workspace, "ssl.trust(all)", message="calls `ssl.trust()`")
    assert [item["kind"] for item in proposals(workspace)] == ["rule"]


def test_our_own_check_is_widened_when_the_finding_comes_back_elsewhere(workspace):
    in_files(workspace, "ssl.trust(all)", message="calls `ssl.trust()`")
    script = accept_only(workspace, "check")[0]["target_file"]
    workspace.write("jobs/sync.py", "\nssl.trust(all)\n")
    log(workspace, row(str(workspace.project.today()), "loose-tls", file="jobs/sync.py"))
    assert accept_only(workspace, "check-fix")[0]["class"] == "Re-emergent"
    assert "jobs/sync.py" in run(workspace, script).stdout


def test_a_false_positive_is_whitelisted_in_the_users_words(workspace, home):
    memory = home / ".claude" / "projects" / re.sub(r"[^A-Za-z0-9]", "-", str(workspace.path)) / "memory"
    workspace.write(memory / "feedback_fp_float_money.md", "---\nname: x\n---\n# Floats\nThese are only shown.\n")
    workspace.write(REVIEW_SKILL, "# Review\n\n## KNOWN CORRECT PATTERNS (DO NOT FLAG)\n\n- a: b\n\n## Output\n")
    log(workspace, *rows(5))
    text = accept_only(workspace, "whitelist")[1]
    assert "- a: b\n- float-money: These are only shown. (see `src/cart.py:2`)\n\n## Output\n" in text
    log(workspace, row("2999-01-01"))
    assert proposals(workspace) == []


def test_with_no_review_skill_the_whitelist_is_a_rule(workspace):
    log(workspace, *rows(2, disposition="dismissed", dismiss_reason="a ratio, not money"))
    proposal, text = accept_only(workspace, "whitelist")
    assert proposal["target_file"] == ".claude/rules/known-correct-patterns.md" and "a ratio, not money" in text


def test_a_findings_text_stays_text_in_a_rule_and_a_ledger(workspace):
    log(workspace, *rows(3, "../../a: b", message=AWKWARD, fix_proposed=f"# {AWKWARD}", file='x: "y"/---/`z.py'))
    proposal, text = accept_only(workspace, "rule")
    assert proposal["target_file"] == ".claude/rules/a-b.md"
    _, header, body = text.split("---\n")
    assert yaml.safe_load(header) == {"paths": ["**/*.py"]}
    for written in (body, text_of(workspace, APPLIED).partition("\n")[2]):
        assert len(re.findall(r"^#", written, re.MULTILINE)) == 1
        assert not re.search(r"(?<!\\)<!--| @notes|!`", written)


def test_a_findings_text_stays_text_in_a_check(workspace):
    literal = "f('$(touch made)')"
    in_files(workspace, literal, category="$(touch made)", message=f"`{literal}` {AWKWARD}")
    failed = run(workspace, accept_only(workspace, "check")[0]["target_file"])
    assert failed.returncode == 1 and "x'; touch made" in failed.stderr
    assert not (workspace.path / "made").exists()


def test_with_no_history_the_scaffold_is_offered(workspace):
    assert re.search(r"No review history.*--scaffold", workspace.cli("propose").stdout)
    assert "No review skill" in workspace.cli("propose", "--scaffold").stderr
    workspace.write(REVIEW_SKILL, "# Review\n")
    workspace.cli("propose", "--accept", proposals(workspace, "--scaffold", kind="ledgers")[0]["cluster_id"])
    assert (
        "superlearn finding add --project app --skill shop-review" in accept_only(workspace, "wiring", "--scaffold")[1]
    )
    names = sorted(path.name for path in (workspace.path / ".claude" / "reviews").iterdir())
    assert names == ["applied-learnings.md", "rejected-proposals.md"]
    assert ".claude/reviews/" in workspace.git("status", "--porcelain", "-uall")
