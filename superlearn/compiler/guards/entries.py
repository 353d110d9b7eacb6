"""Compiles the guards that are on into cache entries. `superlearn.live.guard.objections` reads them."""

from collections import Counter, defaultdict

from superlearn.compiler.cards import injectable
from superlearn.compiler.guards.history import History
from superlearn.compiler.guards.mode import Guard, guard_of
from superlearn.compiler.guards.rules import Rule
from superlearn.live.base.globs import alternatives
from superlearn.live.guard.arguments import SAME_VERBS
from superlearn.live.guard.objections import EVERY_CALL, RULES_KEY, WORDS_KEY, filing_words
from superlearn.live.guard.patterns import Pattern
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.state import open_state

LISTED_WORDS = 256


def guards_of(project: Project, pages: list[Page]) -> dict[int, Guard]:
    """The guard of each page that has one, on or off, by its position."""
    guarded = {number: page for number, page in enumerate(pages) if page.avoid or page.guard}
    if not guarded:
        return {}
    with open_state(project, create=False) as state:
        history = History(state)
        return {number: guard_of(page, history, project.store) for number, page in guarded.items()}


def entries(project: Project, pages: list[Page]) -> dict[str, object]:
    rules = [
        _for_hooks(rule, number, guard)
        for number, guard in guards_of(project, pages).items()
        if guard.mode != "off"
        for rule in guard.rules
    ]
    choices = [(rule, words) for rule in rules for words in _certain_words(rule)]
    uses = Counter(word for _, words in choices for word in set(words))
    filed: defaultdict[str, dict[int, Rule]] = defaultdict(dict)
    for rule, words in choices:
        filed[min(words, key=lambda word: (uses[word], -len(word)), default=EVERY_CALL)][id(rule)] = rule
    if not filed:
        return {}
    listed = sorted(filed) if len(filed) <= LISTED_WORDS else True
    return {WORDS_KEY: listed, **{RULES_KEY + word: list(found.values()) for word, found in filed.items()}}


def _for_hooks(rule: Rule, card: int, guard: Guard) -> Rule:
    blocks = {"block": True} if guard.mode == "block" else {}
    instead = {"instead": injectable(rule["instead"], 120)} if "instead" in rule else {}
    return {**rule, "card": card, "label": injectable(rule["pattern"], 120), **blocks, **instead}


def _certain_words(rule: Rule) -> list[list[str]]:
    """For each form of the rule, the words that every call which breaks it holds."""
    pattern = rule["pattern"]
    if rule["kind"] == "commands":
        return [[word for part in Pattern.parts(pattern, []) for word in _command_words(part)]]
    if rule["kind"] == "text":
        return [filing_words(rule.get("library") or pattern)]
    return [_whole_words(each) for each in alternatives(pattern)]


def _command_words(part: Pattern) -> list[str]:
    """A verb with a short form may be typed otherwise, and the branch of a push may go unsaid."""
    operands = part.arguments.operands
    operands = operands[:1] if operands[:1] == ["push"] else operands
    verbs = SAME_VERBS.get(part.program, {}).values()
    return _whole_words(" ".join([part.program, *part.command.assignments, *(w for w in operands if w not in verbs)]))


def _whole_words(pattern: str) -> list[str]:
    """Letters that touch a wildcard may be only a part of a word."""
    marked = pattern.replace("*", "WILDCARD").replace("?", "WILDCARD")
    return [word for word in filing_words(marked) if "WILDCARD" not in word]
