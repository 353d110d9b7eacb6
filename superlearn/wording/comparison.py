"""Compares two claims."""

from typing import Literal

from superlearn.wording.claims import Claim, Terms
from superlearn.wording.lexicon import CHOOSING, PLACING, RUNNING, WRITING
from superlearn.wording.rivals import FAMILY_OF, are_values_of_one_setting, is_number
from superlearn.wording.terms import CODE, is_literal, term, terms

Clash = Literal["plain", "probable", ""]

_QUALIFIERS = terms("force unit integration e2e public private production staging local before after unless except new")
_SLIGHT = terms("files messages lines follow")
_ENOUGH_IN_COMMON = 5


def restates(new: Claim, old: Claim) -> bool:
    """Whether `old` already says all that `new` does."""
    if new.wanted != old.wanted or _different_acts(new, old):
        return False
    if new.terms == old.terms:
        return True
    if new.terms < old.terms and old.wanted and new.core == old.core and "from" in old.words:
        return old.setting == old.goal and bool(new.core & FAMILY_OF.keys())  # pnpm, and pnpm from the root
    extra = new.terms ^ old.terms
    if extra <= _SLIGHT and len(new.terms & old.terms) > 1:
        return True
    one_sided = new.terms < old.terms or old.terms < new.terms
    is_detail = not any(is_literal(word) or word in _QUALIFIERS | FAMILY_OF.keys() | {"not"} for word in extra)
    allowed = len(new.terms & old.terms) // _ENOUGH_IN_COMMON
    return one_sided and is_detail and len(extra) <= allowed and bool(new.setting) == bool(old.setting)


def clash(first: Claim, second: Claim) -> Clash:
    """How surely nobody can follow both."""
    if _different_acts(first, second):
        return ""
    if first.wanted != second.wanted:
        wanted, refused = (first, second) if first.wanted else (second, first)
        return _rejected(wanted, refused, refused.loses_to) if refused.loses_to else _forbidden(wanted, refused)
    if first.wanted:
        return _two_choices(first, second)
    return ""


def _different_acts(first: Claim, second: Claim) -> bool:
    """The same things in another order, or running a thing against writing it."""
    if first.terms == second.terms and first.goal and second.goal and not first.goal & second.goal:
        return True
    acts = {(bool(RUNNING.intersection(c.words)), bool(WRITING.intersection(c.words))) for c in (first, second)}
    return acts == {(True, False), (False, True)}


def _forbidden(wanted: Claim, refused: Claim) -> Clash:
    if wanted.terms == refused.terms and bool(wanted.core) == bool(refused.core):
        return "plain"
    is_exception = wanted.core == refused.core and bool(wanted.setting) != bool(refused.setting)
    return "probable" if is_exception and wanted.core else ""


def _rejected(wanted: Claim, loser: Claim, winner: Claim) -> Clash:
    """One rule wants what the other turns down in favour of `winner`."""
    if not loser.core or not loser.core <= wanted.terms or winner.terms <= wanted.terms:
        return ""
    if loser.core <= winner.terms:  # `uv run pytest`, not `pytest`, is still pytest
        return ""
    if WRITING.intersection(wanted.words) and _has_code(loser) and not _has_code(wanted):
        return ""  # writing tests isn't calling `test`
    unshared = wanted.terms - loser.core - winner.terms
    if unshared:
        return "probable" if unshared <= wanted.setting and not winner.setting else ""
    replacement = winner.terms - wanted.terms
    is_narrower = replacement & winner.core and replacement & winner.setting
    return "probable" if is_narrower or len(replacement) > len(loser.core) + 1 else "plain"


def _two_choices(first: Claim, second: Claim) -> Clash:
    ours, theirs, shared = first.terms - second.terms, second.terms - first.terms, first.terms & second.terms
    if len(ours) != len(theirs):  # tabs against 2 spaces
        ours, theirs = (frozenset(word for word in side if not is_number(word)) for side in (ours, theirs))
    if len(ours) != 1 or len(theirs) != 1:
        return "probable" if _rivals_in_one_setting(first, second) else ""
    (one,), (other,) = ours, theirs
    if are_values_of_one_setting(one, other, shared | _all_terms(first)):
        return "plain"
    if (family := FAMILY_OF.get(one)) and other in family.members:
        if family.exclusive:
            return "plain"
        return "probable" if _chooses(first) and _chooses(second) else ""
    return "probable" if shared and _fills_a_slot(first, one) and _fills_a_slot(second, other) else ""


def _has_code(claim: Claim) -> bool:
    return any(word.startswith(CODE) and term(word) not in FAMILY_OF for word in claim.words)


def _all_terms(claim: Claim) -> Terms:
    return frozenset(map(term, claim.words))


def _chooses(claim: Claim) -> bool:
    return len(claim.terms) == 1 or bool((CHOOSING | PLACING | {"with", "from"}).intersection(claim.words))


def _rivals_in_one_setting(first: Claim, second: Claim) -> bool:
    """`use npm` against `use pnpm in CI`: one holds everywhere, so they meet."""
    difference = first.core ^ second.core
    family = FAMILY_OF.get(min(difference, default=""))
    are_rivals = family and family.exclusive and len(difference) == 2 and difference <= family.members
    return bool(are_rivals) and len(first.core) == len(second.core) and bool(first.setting) != bool(second.setting)


def _fills_a_slot(claim: Claim, value: str) -> bool:
    """Whether `value` answers a question with one answer: where a thing is, or what does a job."""
    if PLACING.intersection(claim.words) and is_literal(value) and value.isascii() and not value[0].isdigit():
        return term(claim.words[-1]) == value
    if claim.words[-2:-1] in (("called",), ("named",)):
        return term(claim.words[-1]) == value
    job = claim.words[-2:]
    names_job = len(job) == 2 and job[0] == "for" and job[1].endswith("ing") and job[1] != "testing"
    return names_job and claim.core == {value} and bool(CHOOSING.intersection(claim.words))
