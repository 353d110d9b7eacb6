"""Adds another tool's report to the log. A report that was imported before adds nothing."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from superlearn.live.base.text import one_line
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import read_text
from superlearn.pages.project import Project
from superlearn.proposals.findings import log
from superlearn.proposals.findings.finding import Finding, first_problem
from superlearn.proposals.findings.github import read_comments
from superlearn.proposals.findings.sarif import read_sarif

REPORT_LIMIT = 64 << 20
_NEXT_VALUE = re.compile(r"\S")


def import_report(project: Project, path: Path) -> tuple[int, int]:
    """How many findings were new, and how many known. A report with an error adds none."""
    try:
        values = list(_json_values(read_text(path, REPORT_LIMIT)))
    except (ValueError, RecursionError) as error:
        raise SuperlearnError(f"{path}: is not valid JSON: {error}") from error
    with log.write_lock(project):
        earlier = log.read_history(project).rows
        try:
            found = {finding.finding_id: finding for finding in _findings(project, values, earlier)}
        except ValueError as error:
            raise SuperlearnError(f"{path}: {first_problem(error)}") from error
        except (TypeError, AttributeError) as error:
            raise SuperlearnError(f"{path}: does not have the structure of SARIF 2.1: {error}") from error
        known = {row.finding_id for row in earlier}
        if new := [finding for name, finding in found.items() if name not in known]:
            log.append(project, new)
    return len(new), len(found) - len(new)


def _json_values(text: str) -> Iterator[Any]:
    """`gh api --paginate` writes one array after another."""
    decoder, end = json.JSONDecoder(), 0
    while start := _NEXT_VALUE.search(text, end):
        value, end = decoder.raw_decode(text, start.start())
        yield value


def _findings(project: Project, values: list[Any], earlier: list[Finding]) -> Iterator[Finding]:
    if not values:
        raise ValueError("is empty")
    for _ in range(2):  # pages of comments, or an array of such pages
        values = [item for value in values for item in (value if isinstance(value, list) else [value])]
    if all(isinstance(value, dict) and "runs" in value for value in values):
        return (finding for report in values for finding in read_sarif(project, report))
    if all(isinstance(value, dict) and "body" in value and "path" in value for value in values):
        return read_comments(project, values, earlier)
    if all(isinstance(value, dict) and "issue_url" in value for value in values):
        raise ValueError("holds comments on issues; review comments come from repos/OWNER/REPO/pulls/comments")
    if isinstance(values[-1], dict) and "documentation_url" in values[-1]:
        raise ValueError(f"holds an error from GitHub: {one_line(str(values[-1].get('message')), 200)}")
    raise ValueError("is neither SARIF nor the JSON of GitHub's pull request review comments")
