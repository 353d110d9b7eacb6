"""Markdown that is read once: learning files, memory folders, Claude Code's auto memory, another project's rules."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from superlearn.compiler.cards import TRIGGER_LIMIT
from superlearn.pages.header import loose_header, plain_key, split_header
from superlearn.pages.instructions import scope_of
from superlearn.pages.page import DOMAINS, TYPES, Only
from superlearn.pages.sections import split_sections
from superlearn.upkeep.importing.entry import Entry, ImportedLesson, PassedOver, candidate_from
from superlearn.wording.lexicon import VERBS
from superlearn.wording.outline import plain_rules

_LABEL = re.compile(r"(?im)^\*\*([\w ]{1,30}?):?\*\*:? *")
_STEP = re.compile(rf"(?i)(?:^|[,;.] )(?:{'|'.join(sorted(VERBS))}|always|never|don't|dispatch) ")
_TYPES = {
    "behavioral": "preference",
    "feedback": "preference",
    "user": "preference",
    "dev": "workflow",
    "project": "decision",
}
_CONFIDENCE = {"high": "0.9", "medium": "0.7", "low": "0.3"}


def read_learning_file(path: Path, text: str) -> Iterator[Entry]:
    sections = {section.name: section.text for section in split_sections(text)}
    labels = {name: value.partition("\n")[0] for name, value in _labelled(text).items()}
    category = labels.get("category", "").lower()
    candidate = candidate_from(
        path,
        sections.get("pattern"),
        "observed",
        claimed=labels.get("confidence", "").partition(" ")[0],
        when=labels.get("last_validated") or labels.get("discovered"),
        topic=path.stem.lower(),
        trigger=sections.get("when to apply"),
        type="pattern",
        domain=category if category in DOMAINS else "",
    )
    extra = {"Anti-patterns": sections.get("anti-patterns"), "Validation": sections.get("evidence")}
    yield ImportedLesson(candidate, keys={"extra_sections": {title: said for title, said in extra.items() if said}})


def read_memory_file(path: Path, text: str) -> Iterator[Entry]:
    """Only what the user taught with a command counts as their word. The rest is an agent's notes."""
    header, body = split_header(text)
    fields = loose_header(header)
    fields |= fields["metadata"] if isinstance(fields.get("metadata"), dict) else {}
    parts = _labelled(re.sub(r"\A\s*# .*\n(?=\s*\S)", "", body))
    kind, status = str(fields.get("type", "")).lower(), str(fields.get("status", "")).lower()
    action, how, name = parts[""] or fields.get("description"), parts.get("how_to_apply", ""), str(fields.get("name"))
    is_step = bool(_STEP.search(how)) or len(how) > TRIGGER_LIMIT  # then it is part of the rule, and no situation
    candidate = candidate_from(
        path,
        f"{action} {how}" if action and is_step else action,
        "user-stated" if str(fields.get("source", "")).lower() in ("/learn", "user-stated") else "observed",
        claimed=_CONFIDENCE.get(str(fields.get("conf")).lower()),
        when=fields.get("verified") or fields.get("updated") or fields.get("modified") or fields.get("created"),
        topic=name if re.fullmatch(r"[a-z\d]+(?:-[a-z\d]+)+", name) else path.stem.lower().replace("_", "-"),
        trigger="" if is_step else how,
        why=parts.get("why"),
        tags=fields.get("topics"),
        type=kind if kind in TYPES else _TYPES.get(kind),
    )
    keys = {
        key: Path(str(fields[key])).stem.replace("_", "-") for key in ("supersedes", "superseded_by") if fields.get(key)
    }
    yield ImportedLesson(
        candidate, keys=keys | ({"status": status} if status in ("deprecated", "needs-review") else {})
    )


def read_memory_index(path: Path, text: str) -> Iterator[Entry]:
    """MEMORY.md mostly points to the other files, but some notes are written straight into it."""
    without_projects = re.sub(r"(?ims)^#+ *active projects.*?(?=^#|\Z)", lambda m: "\n" * m[0].count("\n"), text)
    return _plain_rules(path, re.sub(r"(?m)^.*(?:\.md\b|\[\[).*", "", without_projects), "observed")


def read_foreign_instructions(path: Path, text: str) -> Iterator[Entry]:
    scope = scope_of(path.relative_to(path.anchor).as_posix(), text)
    if not scope or scope.situation:
        raise ValueError("is switched off, or applies only on request")
    own = scope_of(path.name, text) or scope  # its folder means nothing in this project
    if scope.globs and not own.globs:
        raise ValueError("is scoped to another project's files; copy it into this one")
    return _plain_rules(path, text, "user-stated", files=list(own.globs), only=Only(dir=list(own.folders)))


def _plain_rules(path: Path, text: str, source: str, **scope: Any) -> Iterator[Entry]:
    """Any other line may be an example, or report how some work stood on one day."""
    rules, passed_over = plain_rules(text)
    whole = [rule for rule in rules if rule.is_whole]
    yield from (ImportedLesson(candidate_from(path, rule.text, source, **scope)) for rule in whole)
    yield PassedOver(len(passed_over) + len(rules) - len(whole))


def _labelled(text: str) -> dict[str, str]:
    """The text after each bold label that we know. All else goes under "", so nothing is lost."""
    opening, *rest = _LABEL.split(text)
    parts = {"": opening}
    for label, said in zip(rest[::2], rest[1::2], strict=True):
        known = plain_key(label) in ("why", "how_to_apply", "confidence", "category", "discovered", "last_validated")
        name = plain_key(label) if known else ""
        parts[name] = parts.get(name, "") + (said if known else f"{label}: {said}")
    return {name: said.strip() for name, said in parts.items()}
