"""Reads a rule as claims: what it asks for or forbids, and in which setting."""

import re
from functools import lru_cache
from typing import NamedTuple

from superlearn.live.base.sentences import FILLERS, Clause, clauses, sentences
from superlearn.wording.languages import in_english
from superlearn.wording.lexicon import LIMITS, NEGATORS, word_set

_OPENINGS = (NEGATORS | FILLERS - {"just"}) | word_set(
    "always only ever we i you do must should remember stop instead of rather than"
)
# These say that a rule holds everywhere, which it does anyway.
_NO_LIMIT = re.compile(
    r"(?:^| +)(?:(?:in|for|on) (?:this|our|my) (?:repo|repository|project|codebase|files)|from now on|going forward"
    r"|by hand|here|again|any ?more|yourself|directly|manually)(?=[.,;:!]*(?: |$))",
    re.IGNORECASE,
)
_REASON = re.compile(r",? because .*", re.IGNORECASE)


class Claim(NamedTuple):
    """Words are as typed, and a code span is one of them."""

    wanted: bool
    thing: tuple[str, ...]  # with its verb, if it has one
    setting: tuple[str, ...] = ()  # where, when or for what it holds

    @property
    def verb(self) -> str:
        return self.thing[0].lower()


@lru_cache(maxsize=4096)
def claims(text: str) -> tuple[Claim, ...]:
    """A question claims nothing, and nor does a reason."""
    found: list[Claim] = []
    leading: tuple[str, ...] = ()
    for sentence in sentences(in_english(text.replace("**", "") if "/**" not in text else text)):
        start = len(found)
        said = [clause for clause in clauses(_NO_LIMIT.sub("", _REASON.sub("", sentence))) if not clause.asks]
        for at, clause in enumerate(said):
            claim = _read(clause)
            if len(found) > start and _continues_list(found[-1], said[at:]):
                last = found.pop()
                found.append(Claim(last.wanted, (*last.thing, "or", *claim.thing), claim.setting))
            elif claim.thing:
                found.append(claim)
            else:
                leading += claim.setting
        if leading and found:  # "In CI, …" limits its sentence, and "Except in CI." what came before
            start = start if len(found) > start else 0
            found[start:] = [claim._replace(setting=leading + claim.setting) for claim in found[start:]]
            leading = ()
    return tuple(found)


def _read(clause: Clause) -> Claim:
    grammar = [word.lower() for word in clause.typed]
    start = next((at for at, word in enumerate(grammar) if word not in _OPENINGS), len(grammar))
    end = next((at for at in range(start, len(grammar)) if grammar[at] in LIMITS), len(grammar))
    is_unsure = grammar[:2] == ["no", "use"] or (grammar[0] == "stop" and not "".join(grammar[1:2]).endswith("ing"))
    start = 0 if is_unsure else start
    thing = tuple(word for word in clause.typed[start:end] if word not in ("instead", "please"))
    return Claim(not clause.negated, thing, tuple(clause.typed[end:]))


def _continues_list(last: Claim, rest: list[Clause]) -> bool:
    """As in "never npm, yarn or bun". Without an "or", what follows a comma may be the thing to use."""
    end = next((clause.typed for clause in rest if len(clause.typed) > 1), [])
    return not last.wanted and not last.setting and len(end) <= 3 and end[-2:-1] == ["or"]
