"""How a new lesson stands to an old one, by their actions and by where each holds."""

from superlearn.pages.page import Lesson
from superlearn.wording.lexicon import PRONOUNS
from superlearn.wording.naming import plain_words
from superlearn.wording.relation import Relationship, relate_texts
from superlearn.wording.subjects import STOCK_TRIGGERS
from superlearn.wording.terms import is_literal, terms


def relate(new: Lesson, old: Lesson) -> Relationship:
    if _about_different_things(new, old):
        return "unrelated"
    found = relate_texts(new.action, old.action)
    both_say = terms(new.action) & terms(old.action)
    if _scope(new, both_say) != _scope(old, both_say):
        # A rule for one folder is an exception to a general one, and no reason to drop it.
        return "same" if found == "same" and not any(_scope(old, both_say)) else "unrelated"
    if found == "reverses" and _in_different_situations(new, old):
        return "conflicts"
    return found


def _scope(lesson: Lesson, both_say: frozenset[str]) -> tuple[object, ...]:
    """A branch that both actions name has been compared with them."""
    folders = {folder.replace("\\", "/").removeprefix("./").rstrip("/*") for folder in lesson.only.dir}
    return folders - {"", "."}, {name for name in lesson.only.branch if not terms(name) <= both_say}, lesson.only.agent


def _about_different_things(new: Lesson, old: Lesson) -> bool:
    """Whether the subject lies outside the actions, and differs."""
    names_subject = any(map(is_literal, terms(new.action) & terms(old.action)))
    if new.files and old.files and not set(new.files) & set(old.files) and not names_subject:
        return True
    return _in_different_situations(new, old) and bool(PRONOUNS.intersection(plain_words(new.action)))


def _in_different_situations(new: Lesson, old: Lesson) -> bool:
    if {new.trigger, old.trigger} & STOCK_TRIGGERS:
        return False
    ours, theirs = terms(new.trigger) - terms(new.action), terms(old.trigger) - terms(old.action)
    return bool(ours and theirs) and not terms(new.trigger) & terms(old.trigger)
