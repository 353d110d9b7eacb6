"""Review logs and decisions, as other tools and people write them."""

import itertools
import json
import subprocess

from superlearn.proposals.findings.finding import category_hash

LOG = ".claude/reviews/review-issues.jsonl"
ARCHIVE = ".claude/reviews/review-issues-archive.jsonl"
APPLIED = ".claude/reviews/applied-learnings.md"
REJECTED = ".claude/reviews/rejected-proposals.md"
REVIEW_SKILL = ".claude/skills/shop-review/SKILL.md"
MONEY = "f0183a87"  # the cluster id of float-money
FLAGS = (
    *("--project", "shop", "--skill", "shop-review", "--run-id", "r1", "--dimension", "quality", "--severity", "low"),
    *("--category", "float-money", "--file", "src/cart.py", "--message", "total is a float"),
)
_numbers = itertools.count()


def row(day=1, category="float-money", **fields):
    """A version 1 finding. Each day is a review of its own."""
    date = f"2025-03-{day:02}" if isinstance(day, int) else day
    return {
        "date": date,
        "project": "shop",
        "skill": "shop-review",
        "run_id": f"run-{date}",
        "finding_id": f"{next(_numbers):016x}",
        "dimension": "quality",
        "severity": "low",
        "category": category,
        "file": "src/cart.py",
        "line": 2,
        "message": "total is a float",
        "category_hash": category_hash(category),
        **fields,
    }


def rows(count, category="float-money", first_day=1, **fields):
    return [row(day, category, **fields) for day in range(first_day, first_day + count)]


def resolution(day, action="fixed", **fields):
    return row(day, schema=2, type="resolution", action=action, **fields)


def log(workspace, *entries):
    before = text_of(workspace, LOG)
    workspace.write(LOG, before + "".join(json.dumps(entry) + "\n" for entry in entries))


def text_of(workspace, name):
    return (workspace.path / name).read_text() if (workspace.path / name).exists() else ""


def stored(workspace, name=LOG):
    return [json.loads(line) for line in text_of(workspace, name).splitlines()]


def proposals(workspace, *options, kind=None):
    return [item for item in workspace.json("propose", *options) if kind in (None, item["kind"])]


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def git_apply(workspace, patch, *options):
    subprocess.run(["git", "apply", *options], cwd=workspace.path, input=patch.encode(), check=True)


def accept_only(workspace, kind, *options):
    """Accept the one proposal of this kind, once git has made the same change from its diff."""
    (proposal,) = proposals(workspace, *options, kind=kind)
    assert all(proposal.values())
    target = workspace.path / proposal["target_file"]
    before = target.read_bytes() if target.exists() else None
    git_apply(workspace, proposal["proposed_diff"], f"--include={proposal['target_file']}")
    by_git = target.read_bytes()
    target.unlink() if before is None else target.write_bytes(before)
    workspace.cli("propose", *options, "--accept", proposal["cluster_id"])
    assert target.read_bytes() == by_git
    assert proposal["cluster_id"] not in [item["cluster_id"] for item in proposals(workspace, *options)]
    return proposal, by_git.decode(errors="replace")
