"""One lesson a Markdown file: learning files, memory folders and Claude Code's auto memory."""

import re
from collections.abc import Iterator
from pathlib import Path

from superlearn.compiler.cards import TRIGGER_LIMIT
from superlearn.pages.header import load_header, plain_key, split_header
from superlearn.pages.page import DOMAINS, TYPES
from superlearn.pages.sections import split_sections
from superlearn.upkeep.importing.entry import BadRow, Entry, Lesson, candidate_from
from superlearn.wording.lexicon import VERBS
from superlearn.wording.outline import blocks

_LABEL = re.compile(r"(?im)^\*\*([\w ]{1,30}?):?\*\*:? *")
_STEP = re.compile(rf"(?i)(?:^|[,;.] )(?:{'|'.join(sorted(VERBS))}|always|never|don't|dispatch) ")
_TYPES = {
    "behavioral": "preference",
    "feedback": "preference",
    "user": "preference",
    "dev": "workflow",
    "project": "decision",
}
_SHORTEST_NOTE = 20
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
    yield Lesson(candidate, keys={"extra_sections": {title: said for title, said in extra.items() if said}})


def read_memory_file(path: Path, text: str) -> Iterator[Entry]:
    """Only what the user taught with a command counts as their word. The rest is an agent's notes."""
    header, body = split_header(text)
    fields = {plain_key(key): value for key, value in load_header(header).items()}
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
    yield Lesson(candidate, keys=keys | ({"status": status} if status in ("deprecated", "needs-review") else {}))


def read_memory_index(path: Path, text: str) -> Iterator[Entry]:
    """MEMORY.md mostly points to the other files, but some notes are written straight into it."""
    without_projects = re.sub(r"(?ims)^#+ *active projects.*?(?=^#|\Z)", lambda m: "\n" * m[0].count("\n"), text)
    for line, said, is_item, _ in blocks(without_projects):
        if is_item and len(said.encode()) >= _SHORTEST_NOTE and not re.search(r"\.md\b|\[\[", said):
            try:
                yield Lesson(candidate_from(path, said, "observed"))
            except ValueError as error:
                yield BadRow.of(path, line, error)


def _labelled(text: str) -> dict[str, str]:
    """The text after each bold label that we know. All else goes under "", so nothing is lost."""
    opening, *rest = _LABEL.split(text)
    parts = {"": opening}
    for label, said in zip(rest[::2], rest[1::2], strict=True):
        known = plain_key(label) in ("why", "how_to_apply", "confidence", "category", "discovered", "last_validated")
        name = plain_key(label) if known else ""
        parts[name] = parts.get(name, "") + (said if known else f"{label}: {said}")
    return {name: said.strip() for name, said in parts.items()}
