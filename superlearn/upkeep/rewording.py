"""Merges a new fact into a page that is partly out of date."""

import re

from superlearn.memory.gate import prepare
from superlearn.pages.candidate import Candidate
from superlearn.pages.page import Avoid, Page
from superlearn.wording.claims import claims
from superlearn.wording.lexicon import VERBS
from superlearn.wording.prose import instruction, whole_sentences
from superlearn.wording.relation import relate_texts
from superlearn.wording.terms import terms

_NEXT_INSTRUCTION = re.compile(rf",? and (?=(?:{'|'.join(sorted(VERBS))}|always|never|don't) )")


def reworded(page: Page, candidate: Candidate) -> Page:
    """What still holds of the page, then the new fact. The old guard goes, since it may forbid what is now wanted."""
    kept = [part for sentence in whole_sentences(page.action) for part in _still_true(sentence, candidate.action)]
    if not kept or relate_texts(candidate.action, page.action) == "reverses":
        fresh = {name: getattr(candidate, name) for name in ("action", "why", "avoid")}
        dropped = terms(page.action) - terms(candidate.action)
        tags = dict.fromkeys([*(tag for tag in page.tags if not terms(tag) & dropped), *candidate.tags])
        return page.with_(**fresh, tags=list(tags), source="user-stated", status="active")
    action = " ".join([*kept, candidate.action])
    has_exception = relate_texts(candidate.action, " ".join(kept)) != "unrelated"
    whole = prepare(candidate.model_copy(update={"action": action, "avoid": Avoid()}))
    avoid = Avoid() if has_exception or whole.only != page.only else whole.avoid
    why = f"{page.why} {candidate.why}".strip()
    return page.with_(action=action, why=why, avoid=avoid, source="user-stated", status="active")


def _still_true(sentence: str, new: str) -> list[str]:
    relationship = relate_texts(new, sentence)
    if relationship == "unrelated":
        return [sentence]
    if len(parts := _NEXT_INSTRUCTION.split(sentence)) > 1:
        return [instruction(kept) for part in parts for kept in _still_true(part, new)]
    is_exception = _has_setting(new) != _has_setting(sentence)
    return [sentence] if relationship == "conflicts" and is_exception else []


def _has_setting(text: str) -> bool:
    return any(claim.setting for claim in claims(text))
