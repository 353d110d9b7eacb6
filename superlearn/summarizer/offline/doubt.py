"""Whether a clause in the shape of a rule is meant to last: by its score in English, else by its vocabulary.

Both functions give None where there is no doubt, and otherwise a weaker finding or the reason for none.
"""

import math

from superlearn.knowledge.evidence import Kind
from superlearn.summarizer.offline.clause import Clause
from superlearn.summarizer.offline.finding import NO_SHAPE, Finding, Setting
from superlearn.summarizer.offline.grammar import Needs, pattern
from superlearn.summarizer.offline.subject import ABOUT_PRODUCT, ABOUT_TASK, shortfall
from superlearn.summarizer.offline.tools import TOOL

STATEMENT = "a statement"
OBJECT_WORDS = 10
SHORT_PROMPT = 70

# The scores that a clause must reach in a short prompt. The more its form or its moment says, the less its words must.
EVIDENT_BAR = -1.6  # "from now on", "no, use X", or the words of a refusal
STATED_BAR = -0.5  # "always", "never"
PLAIN_BAR = -0.1  # "no semicolons", and nothing else
GENERAL_BAR = 0.6  # "commit after each task", and nothing else
USUAL_BAR = 1.2
ORDER_BAR = 1.6  # most tasks have the same form
STATEMENT_BAR = 3.0  # any sentence at all
INDEX_BAR = 1.0  # in a longer prompt, a stated rule below this counts as a correction
PER_DOUBLING = 0.45  # a longer prompt has more clauses that could pass by chance
NEAR_MISS = 0.8

_PLAIN = ("a choice of tool", "a prohibition", "a complaint", "a project fact")
_SHORT_CHOICE = pattern(r"use (?!the |an? )\S+(?:,? (?:not|instead of) \S+| instead| here)?")


def doubt_by_score(clause: Clause, points: float, kind: Kind, setting: Setting) -> Finding | None:
    name = clause.shape.name
    margin = points - _bar(clause, setting) - PER_DOUBLING * math.log2(max(setting.length / SHORT_PROMPT, 1))
    if margin < -NEAR_MISS:
        return Finding(NO_SHAPE if name == STATEMENT else ABOUT_TASK)
    if margin < 0:
        return Finding(f"{name}, perhaps for this task only", "signal")
    if kind == "rule" and points < INDEX_BAR and setting.length > SHORT_PROMPT:
        return Finding(name, "correction")
    return None


def doubt_by_words(clause: Clause, kind: Kind, setting: Setting) -> Finding | None:
    shape, action = clause.shape, clause.action
    # A term far from the verb is there by chance.
    subject = action if kind == "rule" else f"{clause.condition} {' '.join(clause.rule.split()[:OBJECT_WORDS])}".strip()
    lack = shortfall(subject, action, _needs(clause, setting), clause.language, stated=kind == "rule")
    plain_order = shape.kind == "rule" and shape.needs is Needs.NO_PRODUCT and not clause.before
    if lack == ABOUT_PRODUCT and plain_order and len(action) < 100:
        return Finding("may be a rule, or may describe the product", "signal")
    return Finding(lack) if lack else None


def _bar(clause: Clause, setting: Setting) -> float:
    if clause.shape.name == STATEMENT:
        return GENERAL_BAR if clause.standing else STATEMENT_BAR
    if _is_evident(clause, setting):
        return EVIDENT_BAR
    if clause.shape.kind == "rule":
        return STATED_BAR
    language, name = clause.language, clause.shape.name
    if setting.length <= min(SHORT_PROMPT, len(clause.before + clause.lead + clause.said)):
        if name in _PLAIN and not clause.before and (language.craft.search(clause.rule) or TOOL.search(clause.rule)):
            return PLAIN_BAR
        if language.general.search(clause.action) or (name == "we should" and language.craft.search(clause.rule)):
            return GENERAL_BAR
    return ORDER_BAR if name in ("an order", "we should") else USUAL_BAR


def _needs(clause: Clause, setting: Setting) -> Needs:
    needs = clause.shape.needs
    if needs is Needs.MARKER and not clause.standing:
        return Needs.WORK
    if _is_evident(clause, setting) and needs is not Needs.NOTHING:
        return Needs.NO_PRODUCT
    return Needs.WORK if setting.recording and needs in (Needs.HABIT, Needs.CRAFT) else needs


def _is_evident(clause: Clause, setting: Setting) -> bool:
    """A refusal, "from now on" or a short "no, use X" shows by itself that a lesson is meant."""
    return bool(clause.standing or setting.refusing or (setting.objecting and _SHORT_CHOICE.fullmatch(clause.rule)))
