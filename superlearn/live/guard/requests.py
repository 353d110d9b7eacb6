"""What the user's latest prompt says about a step that a ban forbids. Only a plain order lets it pass in silence."""

from __future__ import annotations

from superlearn.live.base.sentences import Clause, clauses
from superlearn.live.base.terms import is_unspaced, terms
from superlearn.live.guard.steps import Step

ORDERED, MENTIONED = "ordered", "mentioned"
PROMPT_LIMIT = 8000


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_POLITE = (
    *("can you", "could you", "would you", "will you", "you can", "you may", "go ahead"),
    *("i want you to", "i need you to", "feel free to"),
)
_RUNNING = _words("run rerun execute try do call use usa rode ejecuta")
_ORDERS = {
    "edit": _words("edit change modify update patch fix write add append delete touch create rewrite set bump"),
    "read": _words("read open show cat print check view"),
    "text": _words("use add put insert write include import install"),
}
_UNSPACED_ORDERS = ("用", "运行", "执行", "使って", "実行して")
_OBJECTS = _words("it this that these them the a an everything all my your to now please again with")
_OTHER_SUBJECTS = _words("i i'll i'm i've i'd we we'll we've me the last that your who")


def stance(prompt: str, matched: dict[str, str], step: Step, asked: list[str]) -> str:
    """ORDERED, MENTIONED, or "" for a prompt that forbids the thing or doesn't name it."""
    found, things = "", _things(matched, step)
    for clause, is_request in _unnegated(prompt[:PROMPT_LIMIT]):
        said = set(terms(" ".join(clause.words))) | {word for word in clause.words if not word[0].isalnum()}
        is_named = all(any(names <= said for names in spellings) for spellings in things)
        in_asked = [at for phrase in asked if (at := _place_of(phrase, clause)) >= 0]
        if is_request and any(_OTHER_SUBJECTS.isdisjoint(clause.words[max(at - 2, 0) : at]) for at in in_asked):
            return ORDERED
        if is_request and _orders(clause, matched, step, is_named):
            return ORDERED
        if is_named or in_asked:
            found = MENTIONED
    return found


def names_of(key: str, pattern: str) -> set[str]:
    """The terms by which a person would name one alternative of a pattern."""
    if key == "run":
        program, *words = pattern.split()
        words = [word for word in words if word not in ("origin", "|", "&&")]
        named = words if program in ("git", "gh") and words else [program.rpartition("/")[2], *words]
        return {term for word in named for term in terms(word) or [word]}
    if key == "code":
        pattern = pattern.removeprefix("import ")
    if key == "tool":
        pattern = pattern.rpartition("__")[2]
    return set(terms(pattern, parts=False)) or {pattern.lower()}


def _unnegated(prompt: str) -> list[tuple[Clause, bool]]:
    """Each clause that forbids nothing, and whether it could be a request. A ban covers the list that follows it."""
    found, under_ban = [], False
    for line in prompt.split("\n"):
        is_item = line.lstrip()[:1] in "-*•" or line.lstrip()[:1].isdigit()
        banned, listing = under_ban and is_item, False
        for clause in clauses(line):
            opening = next((words for words in _POLITE if " ".join(clause.words).startswith(words)), "")
            clause.words = [word for word in clause.words[len(opening.split()) :] if word != "please"]
            listing = listing and "or" in clause.words[1:3]
            if clause.words and not (clause.negated or banned or listing or clause.words[0] == "ever"):
                found.append((clause, bool(opening) or not clause.asks))
            listing = listing or clause.negated
            under_ban = banned or (line.rstrip().endswith(":") and clause.negated)
    return found


def _things(matched: dict[str, str], step: Step) -> list[list[set[str]]]:
    """What a prompt must name to be about this breach, each with its spellings. "Commit this" names no trailer."""
    things = [[names_of(key, matched[key])] for key in ("run", "tool", "text", "code") if key in matched]
    if not things:
        things = [[set(terms(step.path.rpartition("/")[2], parts=False))] if step.path else [{"\0"}]]
    return [*things, [names_of("branch", matched["branch"])]] if "branch" in matched else things


def _place_of(phrase: str, clause: Clause) -> int:
    """Where the phrase begins, with its words in order and at most two others between any two."""
    wanted = [word for word in phrase.lower().split() if word not in _OBJECTS]
    wanted = wanted if wanted[1:] else phrase.lower().split()  # "commit them" is no leave for every "commit"
    if wanted and is_unspaced(wanted[0]):
        return 0 if phrase.lower() in " ".join(clause.words) else -1
    for start in (at for at, word in enumerate(clause.words) if [word] == wanted[:1]):
        at = start
        for word in wanted[1:]:
            at = clause.words.index(word, at + 1) if at >= 0 and word in clause.words[at + 1 : at + 4] else -1
        if at >= 0:
            return start
    return -1


def _orders(clause: Clause, matched: dict[str, str], step: Step, is_named: bool) -> bool:
    verb = clause.words[0]
    if "run" not in matched:
        kind = "text" if {"text", "code"} & set(matched) else "read" if "read" in matched else "edit"
        return is_named and verb in (_RUNNING if "tool" in matched else _ORDERS[kind])
    from superlearn.live.shell.programs import PACKAGE_VERBS

    pattern = matched["run"].lower().split()
    has_verb = verb in _RUNNING or any(mark in verb for mark in _UNSPACED_ORDERS)
    first, following, *_ = [*(word for word in clause.words[has_verb:] if word not in ("the", "a")), "", ""]
    own_words = step.command.arguments if step.command else []
    if first == pattern[0] and following in PACKAGE_VERBS and following not in own_words:
        return False  # `npm publish` is not `npm install`
    if verb == "use" and first in (pattern[0], pattern[-1]) and {"install", "add"} & set(pattern[1:-1] or pattern[1:]):
        return True
    opens = first == pattern[0] or first in own_words[:1] or set(terms(first)) <= names_of("run", matched["run"])
    rest = [word for word in clause.words if word not in pattern and word not in own_words and word != first]
    # A program's name may be an everyday verb: "find the bug" doesn't ask for `find`.
    takes_object = first != pattern[0] or "".join(clause.words[1:2]) in own_words
    is_whole = not rest or (takes_object and rest[0] in _OBJECTS) or rest[0][0] == "-" or clause.typed[0][:1] == "`"
    return is_named and bool(first) and opens and (has_verb or is_whole)
