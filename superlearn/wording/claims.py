"""Reads a rule as claims: what it asks for, what it forbids, and in which setting."""

from dataclasses import dataclass, replace
from functools import lru_cache

from superlearn.wording.clauses import Clause, sentences
from superlearn.wording.lexicon import CHOOSING, CONDITIONS, DIRECTIONS, LIGHT_VERBS, PREPOSITIONS, VERBS
from superlearn.wording.rivals import FAMILY_OF, is_number
from superlearn.wording.terms import term

Terms = frozenset[str]


@dataclass(frozen=True)
class Claim:
    wanted: bool
    core: Terms
    setting: Terms = frozenset()  # where or when it holds
    goal: Terms = frozenset()  # what follows `before` or `into`, where order matters
    words: tuple[str, ...] = ()
    loses_to: "Claim | None" = None  # for `not npm`, the claim `use pnpm`

    @property
    def terms(self) -> Terms:
        return self.core | self.setting


@lru_cache(maxsize=4096)
def claims(text: str) -> tuple[Claim, ...]:
    return tuple(claim for sentence in sentences(text) for claim in _sentence_claims(sentence))


def _sentence_claims(clauses: list[Clause]) -> list[Claim]:
    read = [(clause, _claim(clause)) for clause in _with_lists_joined(clauses)]
    conditions = [claim for clause, claim in read if _is_condition(clause) and len(read) > 1]
    setting = frozenset().union(*(claim.terms for claim in conditions))
    goal = frozenset().union(*(claim.goal for claim in conditions))
    read = [
        (clause, replace(claim, setting=claim.setting | setting, goal=claim.goal or goal))
        for clause, claim in read
        if claim not in conditions or len(conditions) == len(read)
    ]
    wanted = [claim for _, claim in read if claim.wanted]
    refused = [(clause, claim) for clause, claim in read if not claim.wanted]
    is_choice = len(wanted) == 1 and all(clause.joint != "and" for clause, _ in read)
    losers = [claim for clause, claim in refused if wanted and _is_alternative(clause, is_choice)]
    others = [claim for _, claim in refused if claim not in losers]
    if losers:
        wanted[0], losers = _choice(wanted[0], losers)
    return [*wanted, *(part for claim in [*losers, *others] for part in _alternatives(claim))]


def _with_lists_joined(clauses: list[Clause]) -> list[Clause]:
    """`never npm, yarn or bun` is one clause."""
    joined: list[Clause] = []
    for position, clause in enumerate(clauses):
        in_list = any({"or", "and", "nor"}.intersection(later.words) for later in clauses[position : position + 6])
        is_item = clause.joint == "," and not (VERBS | {"never", "no", "always", "avoid"}).intersection(clause.words)
        if joined and in_list and is_item and not _is_condition(joined[-1]):
            joined[-1] = Clause([*joined[-1].words, "or", *clause.words], joined[-1].joint)
        else:
            joined.append(clause)
    return joined


def _is_condition(clause: Clause) -> bool:
    return clause.joint != "versus" and clause.words[0] in PREPOSITIONS


def _is_alternative(clause: Clause, is_choice: bool) -> bool:
    has_own_verb = bool((VERBS - CHOOSING).intersection(clause.words))
    return clause.joint == "versus" or "instead" in clause.words or (is_choice and not has_own_verb)


def _claim(clause: Clause) -> Claim:
    wanted, in_condition = clause.joint != "versus", False
    core: set[str] = set()
    setting: set[str] = set()
    goal: set[str] = set()
    into, directed = core, False
    for position, word in enumerate(clause.words):
        if word in ("never", "not", "no") and in_condition:
            setting.add("not")
        elif _negates(word, clause.words[:position], clause.words[position + 1 :]):
            wanted = not wanted
            continue
        elif word == "without" and not wanted:  # never commit without tests: test before a commit
            wanted, core, setting, goal = True, set(), core | setting | {term("before")}, set(core)
            into, directed = core, False
        elif word in PREPOSITIONS:
            into, directed, in_condition = setting, word in DIRECTIONS, in_condition or word in CONDITIONS
            goal = set() if directed else goal
        elif word in ("with", "using", "via") or (word in LIGHT_VERBS and not in_condition and not core):
            into, directed = core, False
        elif word == "without":
            core.add(word)
        if (found := term(word)) and not _is_implied(found, position, clause.words):
            (core if found in FAMILY_OF or is_number(found) else into).add(found)
            goal |= {found} if directed and word not in DIRECTIONS else set()
    return Claim(wanted, frozenset(core), frozenset(setting - core), frozenset(goal), tuple(clause.words))


def _negates(word: str, before: list[str], after: list[str]) -> bool:
    if word == "stop" and not "".join(after[:1]).endswith("ing"):
        return False
    if word in ("no", "skip", "stop"):
        return not any(map(term, before))
    return word in ("never", "avoid", "forbidden") and not (word == "forbidden" and "never" in before)


def _is_implied(found: str, position: int, words: list[str]) -> bool:
    """`install packages with pnpm` says no more than `use pnpm`, but `pnpm install` names one command."""
    if position and term(words[position - 1]) in FAMILY_OF and found in ("instal", "test"):
        return False
    return any(found in FAMILY_OF[other].implied for other in map(term, words) if other in FAMILY_OF)


def _choice(winner: Claim, losers: list[Claim]) -> tuple[Claim, list[Claim]]:
    """Both halves of `X, not Y` hold in one setting, whichever half names it."""
    for loser in losers:
        if loser.core and not winner.setting:
            winner = replace(winner, setting=loser.setting)
        for member in (winner.core - loser.core) & FAMILY_OF.keys():
            said_twice = winner.core & loser.core & FAMILY_OF[member].implied
            winner = replace(winner, core=winner.core - said_twice)
            losers = [replace(other, core=other.core - said_twice) for other in losers]
    return winner, [
        replace(loser, core=loser.core or loser.setting - winner.setting, setting=frozenset(), loses_to=winner)
        for loser in losers
    ]


def _alternatives(claim: Claim) -> list[Claim]:
    """`never npm or yarn` forbids each."""
    items = [frozenset(map(term, part.split())) & claim.core for part in " ".join(claim.words).split(" or ")]
    items = list(filter(None, items))
    if len(items) > 1 and (claim.loses_to or all(len(item) == 1 for item in items)):
        return [replace(claim, core=item) for item in items]
    return [claim]
