"""How a new rule stands to an old one, where that is plain. In doubt they are unrelated: two pages lose nothing."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from superlearn.live.shell import programs
from superlearn.wording.claims import Claim, claims
from superlearn.wording.lexicon import EXCEPTIONS, NEGATORS, VERBS
from superlearn.wording.terms import LONGEST_TEXT, is_literal, terms

Relationship = Literal["same", "reverses", "conflicts", "unrelated"]
Terms = frozenset[str]

_EXCEPTIONS = terms(" ".join(EXCEPTIONS))
_LANGUAGES = terms("english chinese japanese portuguese spanish german french russian")
_STYLES = [_LANGUAGES, *map(terms, ("tabs spaces", "single double", "absolute relative"))]
_PROGRAMS = {term: program for program in programs.TOOLS for term in terms(program)}


class _Meaning(NamedTuple):
    """A claim without its wording."""

    wanted: bool
    thing: Terms
    setting: Terms
    is_order: bool = True


def relate_texts(new: str, old: str) -> Relationship:
    if new.casefold().strip(". ").split() == old.casefold().strip(". ").split() and " -" not in new:
        return "same"
    ours, theirs = _meanings(new), _meanings(old)
    if not ours or not theirs:
        return "same" if new == old else "unrelated"
    fresh = [meaning for meaning in ours if meaning not in theirs]
    clashes = {(known, found) for known in theirs for meaning in fresh if (found := _clash(meaning, known))}
    if not clashes:
        return "same" if all(_follows(meaning, ours) for meaning in fresh) else "unrelated"
    overturned = [known for known, found in clashes if found == "reverses"]
    return "reverses" if all(known in overturned or _follows(known, overturned) for known in theirs) else "conflicts"


def makes_exception(new: str, old: str) -> bool:
    """Whether `new` sets `old` aside somewhere, and leaves it standing elsewhere."""
    pairs = ((ours, theirs) for ours in _meanings(new) for theirs in _meanings(old))
    return any(ours.setting and not theirs.setting and _clash(ours, theirs) for ours, theirs in pairs)


@lru_cache(maxsize=4096)
def rivals_of(term: str) -> Terms:
    styles = (job - {term} for job in _STYLES if term in job)
    return terms(" ".join(programs.rivals(_PROGRAMS.get(term, "")))).union(*styles)


@lru_cache(maxsize=4096)
def _meanings(text: str) -> tuple[_Meaning, ...]:
    """A text that opens with a remark is taken whole, since the remark may change what the rest is about."""
    said = claims(text) if len(text) <= LONGEST_TEXT else ()
    found = [_meaning(claim) for claim in said]
    if len(found) > 1 and not found[0].is_order:
        whole = (f"{at} {each.wanted} {term}" for at, each in enumerate(found) for term in each.thing | each.setting)
        return (_Meaning(True, frozenset(whole), frozenset(), is_order=False),)
    if len(found) == 2 and found[0].wanted != found[1].wanted and said[1].verb not in VERBS:
        setting = found[0].setting or found[1].setting  # both halves of "X, not Y" hold in one setting
        found = [each._replace(setting=each.setting or setting) for each in found]
        if found[0].wanted and found[1].thing < found[0].thing:  # `uv run pytest`, not `pytest`, is still pytest
            found.pop()
    return tuple(found) if all(each.thing for each in found) else ()


def _meaning(claim: Claim) -> _Meaning:
    thing = terms(" ".join(claim.thing))
    if not _PROGRAMS.keys().isdisjoint(terms(" ".join(claim.thing[:2]))):
        thing -= {"run"}  # to run a program is to use it
    setting = terms(" ".join(claim.setting)) | {word.lower() for word in claim.setting} & (NEGATORS | {"from"})
    if len(claim.thing) == 1:
        is_order = not claim.wanted or any(map(rivals_of, thing))
    else:
        is_order = not VERBS.isdisjoint({claim.verb, claim.verb.removesuffix("ing")})
    return _Meaning(claim.wanted, thing, setting, is_order and {"is", "are"}.isdisjoint(claim.thing))


def _follows(meaning: _Meaning, others: Sequence[_Meaning]) -> bool:
    """Whether it only refuses the rivals of something that `others` choose."""
    chosen = (term for other in others if other.wanted and other.setting == meaning.setting for term in other.thing)
    return not meaning.wanted and any(meaning.thing <= rivals_of(term) for term in chosen)


def _clash(new: _Meaning, old: _Meaning) -> Relationship | None:
    if (new.wanted, new.thing) == (old.wanted, old.thing):
        if not old.setting and new.setting & _EXCEPTIONS:
            return "conflicts"
        is_one_fact = not new.is_order and _differ_in_one(new.setting, old.setting, is_literal)  # on two ports, say
        is_one_style = new.wanted and _differ_in_one(new.setting, old.setting, _LANGUAGES.__contains__)
        return "reverses" if is_one_style else "conflicts" if is_one_fact else None
    found = "reverses" if new.thing == old.thing else _two_choices(new, old) if new.wanted and old.wanted else None
    if not found or new.setting == old.setting:
        return found
    is_general = not new.setting and (not new.wanted or old.wanted)
    return "conflicts" if is_general or not old.setting else None


def _two_choices(new: _Meaning, old: _Meaning) -> Relationship | None:
    ours, theirs = new.thing - old.thing, old.thing - new.thing
    if len(new.thing) == 2 and _differ_in_one(new.thing, old.thing, lambda term: term[0].isdigit()):
        return "reverses" if VERBS.isdisjoint(new.thing) else None  # port 3000 or 3001, but not "fix 41" or 42
    if len(ours) != 1 or not theirs or not theirs <= rivals_of(min(ours)):
        return None
    if programs.relation(_PROGRAMS.get(min(ours), ""), _PROGRAMS.get(min(theirs), "")) == "alternative":
        return "conflicts" if new.setting == old.setting else None
    return "reverses"


def _differ_in_one(ours: Terms, theirs: Terms, is_value: Callable[[str], bool]) -> bool:
    return len(ours - theirs) == len(theirs - ours) == 1 and all(map(is_value, ours ^ theirs))
