"""How a new lesson stands to an old one. In doubt they are unrelated: two pages lose nothing."""

from typing import Literal

from superlearn.pages.page import Lesson
from superlearn.wording.claims import Claim, claims
from superlearn.wording.comparison import clash, restates
from superlearn.wording.lexicon import PRONOUNS
from superlearn.wording.rivals import FAMILY_OF
from superlearn.wording.subjects import STOCK_TRIGGERS
from superlearn.wording.terms import LONGEST_TEXT, is_literal, terms, tokens

Relationship = Literal["same", "reverses", "conflicts", "unrelated"]


def relate(new: Lesson, old: Lesson) -> Relationship:
    if _about_different_things(new, old):
        return "unrelated"
    found = relate_texts(new.action, old.action)
    if _scope(new) != _scope(old):
        # A rule for one folder is an exception to a general one, and no reason to drop it.
        return "same" if found == "same" and not any(_scope(old)) else "unrelated"
    if found == "reverses" and _in_different_situations(new, old):
        return "conflicts"
    return found


def relate_texts(new: str, old: str) -> Relationship:
    if new.split() == old.split():
        return "same"
    new_claims, old_claims = claims(new), claims(old)
    if not new_claims or not old_claims or max(len(new), len(old)) > LONGEST_TEXT:
        return "same" if new.casefold().strip(". ") == old.casefold().strip(". ") else "unrelated"
    fresh = [claim for claim in new_claims if not any(restates(claim, known) for known in old_claims)]
    clashes = [(known, found) for known in old_claims for claim in fresh if (found := clash(claim, known))]
    choices = {claim for claim in new_claims if claim.wanted}
    if not clashes and all(_is_stated(claim, old_claims) or _follows(claim, choices) for claim in new_claims):
        return "same"
    overturned = {known.loses_to or known for known, found in clashes if found == "plain"}
    if all((known.loses_to or known) in overturned or _follows(known, overturned) for known in old_claims):
        return "reverses"
    return "conflicts" if clashes or _replace_one_thing(new_claims, old_claims) else "unrelated"


def _is_stated(claim: Claim, known: tuple[Claim, ...]) -> bool:
    if claim.loses_to:  # it stands or falls with the choice that it belongs to
        return True
    if any(restates(claim, other) for other in known):
        return True
    return not claim.wanted and any(
        other.loses_to and claim.core == other.core and claim.setting == other.loses_to.setting for other in known
    )


def _follows(claim: Claim, choices: set[Claim]) -> bool:
    """`Never use npm` adds nothing to `Use pnpm`."""
    families = [FAMILY_OF[word] for choice in choices for word in choice.core if word in FAMILY_OF]
    return not claim.wanted and any(family.exclusive and claim.terms <= family.members for family in families)


def _replace_one_thing(new: tuple[Claim, ...], old: tuple[Claim, ...]) -> bool:
    """`X, not Z` against `Y, not Z`."""
    return any(
        ours.core == theirs.core
        and ours.loses_to.setting == theirs.loses_to.setting
        and len(ours.loses_to.core) == len(theirs.loses_to.core) == 1
        and ours.loses_to.core != theirs.loses_to.core
        for ours in new
        for theirs in old
        if ours.loses_to and theirs.loses_to
    )


def _scope(lesson: Lesson) -> tuple[object, ...]:
    folders = {folder.replace("\\", "/").removeprefix("./").rstrip("/*") for folder in lesson.only.dir}
    return folders - {"", "."}, set(lesson.only.branch), lesson.only.agent


def _about_different_things(new: Lesson, old: Lesson) -> bool:
    """Whether the subject lies outside the actions, and differs."""
    names_subject = any(map(is_literal, terms(new.action) & terms(old.action)))
    if new.files and old.files and not set(new.files) & set(old.files) and not names_subject:
        return True
    return _in_different_situations(new, old) and bool(PRONOUNS.intersection(tokens(new.action)))


def _in_different_situations(new: Lesson, old: Lesson) -> bool:
    if {new.trigger, old.trigger} & STOCK_TRIGGERS:
        return False
    ours, theirs = terms(new.trigger) - terms(new.action), terms(old.trigger) - terms(old.action)
    return bool(ours and theirs) and not terms(new.trigger) & terms(old.trigger)
