"""Has a model split the parts of instruction files into whole rules. Each part is paid for once."""

import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from importlib import resources
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from superlearn.live.base.redact import redact
from superlearn.live.base.terms import terms
from superlearn.live.base.text import both_ends, one_line
from superlearn.model.calling import as_json, call_for_some, schema_of
from superlearn.model.interface import Model, Request, tokens_in
from superlearn.pages import followed
from superlearn.pages.instructions import SECTION_LIMIT, Part
from superlearn.pages.project import Project
from superlearn.pages.state import State

_BATCH_CHARACTERS = 8000
_RULE_LIMIT = 700
_MOST_EARLIER = 30
_ANSWERS_KEPT = 3000
_SHORTEST_QUOTE = 4
_OWN_WORDS = 0.5  # the share of a rule's words that must be the file's


class Rule(BaseModel):
    rule: str
    trigger: str = ""
    why: str = ""
    is_advice: bool = False


class _Quoted(Rule):
    part: str
    quote: str


class _Wanted(BaseModel):
    rules: list[_Quoted]


class _Answer(BaseModel):
    """Each rule is validated alone, so that a bad one doesn't cost the rest."""

    rules: list[Any]


_STORED = TypeAdapter[list[Rule] | None](list[Rule] | None)


def saved_splits(state: State, keys: list[str]) -> dict[str, list[Rule] | None]:
    """By part. None where the model gave no usable answer, so that the offline reading stands."""
    rows = state.rows("SELECT * FROM followed_parts WHERE key IN (SELECT value FROM json_each(?))", json.dumps(keys))
    return {key: _STORED.validate_json(data) for key, data in rows}


def split(project: Project, state: State, model: Model, parts: list[tuple[str, Part]], earlier: list[str]) -> None:
    """Sends as many as fit one call, each with the name of its file. Raises `ModelError` when it is time to stop."""
    batch, size = list[tuple[str, Part]](), 0
    for name, part in parts:
        if (size := size + len(part.text) + 100) > _BATCH_CHARACTERS and batch:
            break
        batch.append((name, part))
    answer = call_for_some(project, model, batch, lambda: _request(batch, earlier), _Answer)
    with state.transaction():
        for number, (_, part) in enumerate(batch, 1):
            rules = list(_rules_of(part, str(number), answer)) if answer else None
            state.rows(
                "INSERT OR REPLACE INTO followed_parts VALUES (?, ?)", part.key, _STORED.dump_json(rules).decode()
            )
        state.rows(
            "DELETE FROM followed_parts WHERE rowid <= (SELECT max(rowid) FROM followed_parts) - ?", _ANSWERS_KEPT
        )
        followed.mark_outdated(state)


def _request(batch: list[tuple[str, Part]], earlier: list[str]) -> Request:
    system = resources.files(__package__).joinpath("prompt.md").read_text(encoding="utf-8")
    lines = ",".join(f"\n{as_json(_shown(number, *each))}" for number, each in enumerate(batch, 1))
    said = {term for _, part in batch for term in terms(part.text)}
    alike = [rule for rule in earlier if _is_made_of(rule, said)][:_MOST_EARLIER]
    text = f'{{"parts": [{lines}],\n"earlier": {as_json(alike)}}}'
    return Request(system, text, schema_of(_Wanted), task="compile", answer_tokens=200 + 2 * tokens_in(lines))


def _shown(number: int, name: str, part: Part) -> dict[str, object]:
    fields = {
        "id": str(number),
        "file": name,
        "above": [one_line(words, 300) for words in part.above],
        "applies_to": list(part.scope.globs or part.scope.folders)[:12],
        "only_when": part.scope.situation,
        "text": both_ends(redact(part.text), 3 * SECTION_LIMIT),
    }
    return {key: value for key, value in fields.items() if value}


def _rules_of(part: Part, number: str, answer: _Answer) -> Iterator[Rule]:
    """Only those that are grounded: the quote and every name are in the part, and so are most of the words."""
    said = redact(" ".join([*part.above, *part.scope.globs, *part.scope.folders, part.scope.situation, part.text]))
    for fields in answer.rules:
        with suppress(ValidationError):
            found = _Quoted.model_validate(fields | {"part": str(fields.get("part"))} if type(fields) is dict else None)
            quote, names = _letters(found.quote), re.findall(r"`([^`]+)`", found.rule)
            if (
                found.part == number
                and len(quote.encode()) >= _SHORTEST_QUOTE
                and len(found.rule) <= _RULE_LIMIT
                and all(piece in _letters(said) for piece in (quote, *map(_letters, names)))
                and _is_made_of(found.rule, set(terms(said)))
            ):
                why = found.why if _is_made_of(found.why, set(terms(said))) else ""
                rule, trigger, why = (one_line(redact(text), _RULE_LIMIT) for text in (found.rule, found.trigger, why))
                yield Rule(rule=rule, trigger=trigger, why=why, is_advice=found.is_advice)


def _is_made_of(text: str, said: set[str]) -> bool:
    words = set(terms(text))
    return bool(words) and len(words & said) >= _OWN_WORDS * len(words)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))
