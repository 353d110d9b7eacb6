"""Reads SARIF 2.1, which most linters and scanners can write. Each run in a file counts as one review."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from superlearn.live.base.text import digest
from superlearn.pages.dates import parse_date
from superlearn.pages.project import Project
from superlearn.proposals.findings.finding import Finding, new_finding
from superlearn.proposals.findings.paths import project_path
from superlearn.wording.naming import slug

_MOST_BASES = 8
_SEVERITY = {"error": "high", "warning": "medium", "note": "low", "none": "info"}
_SCORES = ((9, "critical"), (7, "high"), (4, "medium"), (0, "low"))
_DIMENSION_HINTS = {"security": "security|cwe|owasp|bandit", "performance": "perf", "architecture": "architect"}


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)


class _Rule(_Part):
    id: str = ""
    name: str = ""
    default_configuration: dict[str, Any] = {}
    message_strings: dict[str, Any] = {}
    properties: dict[str, Any] = {}


class _Result(_Part):
    rule_id: str = ""
    rule_index: int = -1
    rule: dict[str, Any] = {}
    kind: str = "fail"
    level: str = ""
    baseline_state: str = ""
    message: dict[str, Any] = Field(default_factory=dict)
    locations: list[dict[str, Any]] = []
    fixes: list[dict[str, Any]] = []
    suppressions: list[dict[str, Any]] | None = None


def read_sarif(project: Project, report: dict[str, Any]) -> Iterator[Finding]:
    for run in report["runs"] or []:
        found = list(_fields(project, run))
        tool, ended = slug(str(_at(run, "tool", "driver", "name"))) or "sarif", _at(run, "invocations", 0, "endTimeUtc")
        # The same report must give the same ids on any day, so they come from its content.
        run_id = f"{tool}-{digest(str(ended), *sorted(map(repr, found)))[:8]}"
        shared = {"date": parse_date(ended) or project.today(), "project": project.root.name, "run_id": run_id}
        for fields in found:
            yield new_finding(**fields, **shared, skill=tool, agent=tool, finding_id=digest(run_id, repr(fields)))


def _fields(project: Project, run: dict[str, Any]) -> Iterator[dict[str, object]]:
    tools = [_at(run, "tool", "driver"), *_at(run, "tool", "extensions")]
    rules = [_Rule.model_validate(rule) for tool in tools for rule in _at(tool, "rules")]
    by_id, located = {rule.id: rule for rule in rules}, cache(partial(project_path, project))
    for given in run.get("results") or []:
        result = _Result.model_validate({key: value for key, value in given.items() if value is not None})
        if result.kind.lower() in ("pass", "notapplicable") or result.baseline_state.lower() == "absent":
            continue
        rule_id = result.rule_id or str(result.rule.get("id", ""))
        rule = by_id.get(rule_id) or _at(rules, result.rule_index) or _Rule(id=rule_id)
        place = _at(result.locations, 0, "physicalLocation")
        artifact = _at(place, "artifactLocation")
        artifact = artifact if _at(artifact, "uri") else _at(run, "artifacts", _at(artifact, "index"), "location")
        reasons = [item for item in result.suppressions or [] if item.get("status", "accepted") == "accepted"]
        message = _message(result, rule)
        yield {
            "category": slug(_name(rule) or " ".join(message.split()[:6])) or "unnamed",
            "check_id": rule.id,
            "dimension": _dimension(rule),
            "severity": _severity(result, rule),
            "file": located(str(_at(artifact, "uri")), _base(run, artifact)),
            "line": _at(place, "region", "startLine") or 0,
            "message": message,
            "evidence": _at(place, "region", "snippet", "text"),
            "fix_proposed": _at(result.fixes, 0, "description", "text"),
            "disposition": "dismissed" if reasons else "confirmed",
            "dismiss_reason": _at(reasons, 0, "justification"),
        }


def _base(run: dict[str, Any], artifact: object) -> str:
    """The folder that a `uriBaseId` stands for. Each may rest on another, and the top one is often left out."""
    base = ""
    for _ in range(_MOST_BASES):
        artifact = _at(run, "originalUriBaseIds", str(_at(artifact, "uriBaseId")))
        if folder := str(_at(artifact, "uri")):
            base = f"{folder.removesuffix('/')}/{base}"
    return base


def _at(value: Any, *steps: object) -> Any:
    """What lies at the end of a path of keys and positions, or "" where the path breaks off."""
    for step in steps:
        if isinstance(value, list) and isinstance(step, int):
            value = value[step] if 0 <= step < len(value) else ""
        else:
            value = value.get(step) if isinstance(value, dict) else ""
    return "" if value is None else value


def _name(rule: _Rule) -> str:
    name = rule.name or str(rule.properties.get("name") or rule.id)
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name.rpartition(".")[2][:200])


def _message(result: _Result, rule: _Rule) -> str:
    text = str(result.message.get("text") or _at(rule.message_strings, result.message.get("id"), "text"))
    return re.sub(r"\{(\d{1,2})\}", lambda mark: str(_at(result.message, "arguments", int(mark[1])) or mark[0]), text)


def _dimension(rule: _Rule) -> str:
    labels = " ".join(str(rule.properties.get(key, "")) for key in ("tags", "kind", "category")).lower()
    return next((name for name, hints in _DIMENSION_HINTS.items() if re.search(hints, labels)), "quality")


def _severity(result: _Result, rule: _Rule) -> str:
    score = str(rule.properties.get("security-severity", ""))
    if re.fullmatch(r"\d{1,2}(\.\d+)?", score):
        return next(name for least, name in _SCORES if float(score) >= least)
    return _SEVERITY.get((result.level or str(rule.default_configuration.get("level"))).lower(), "medium")
