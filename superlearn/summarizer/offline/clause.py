"""Takes a sentence apart around a shape: what leads up to the rule, the rule, its condition and its reason."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from superlearn.summarizer.offline.grammar import Language, Shape, pattern
from superlearn.summarizer.offline.prose import mask
from superlearn.summarizer.offline.wording import skip, tidy

CLAUSE_LIMIT = 16

_BREAK = pattern(
    r"[,;:] | [-–—]+ |[，；：—(]|,(?=[^\x00-\x7f])|\.\.+| (?=(?:but|and|so) )",
    # People leave out the comma before words that can only open a clause.
    r"(?<!that)(?<!if)(?<!when)(?<!why)(?<!think)(?<!said)(?<!you)(?<!we) (?=(?:please|from now on|remember that|"
    r"(?:we|you) (?:should |must )?(?:always|never)|in (?:the )?future|i prefer|we (?:don't|do not) use) )",
)
_BAN = pattern(r"\b(?:never|ban(?:s|ned)?|forbid\w*|prohibit\w*|avoid|against|anti|(?:not|don'?ts?)(?! forget))\b")
_JOINT = pattern(r"(?:[,;:]|\b(?:and|but|so)) $")
_WHERE_IT_HAPPENED = re.compile(r" (?:here|(?:for|in) (?:this|these)(?: \w+){0,2})\W*$")
_LIMITING = re.compile(r"\b(?:unless|except|instead)\b|, (?:just )?use ", re.IGNORECASE)
_NO_SITUATION = re.compile(r"unless|except|apart|instead|rather|\w+ (?:this|our|my|este|этом) |neste", re.IGNORECASE)


@dataclass(frozen=True)
class Clause:
    language: Language
    shape: Shape
    before: str  # the earlier clauses of the sentence
    lead: str  # "and please", "can you"
    rule: str
    why: str
    asks: bool  # the sentence's question mark belongs to this clause
    standing: bool

    @cached_property
    def condition(self) -> str:
        """From the first earlier clause that sets a condition or a scope."""
        masked = mask(self.before)
        for start in [0, *(match.end() for match in _BREAK.finditer(masked))]:
            opening = skip(masked, start, self.language.lead_in)
            if self.language.condition.match(masked[opening:]):
                return self.before[opening:].rstrip(" ,:，-")
        return ""

    @property
    def action(self) -> str:
        """The index shows only the Action, so the condition stays in it."""
        if not self.condition:
            return self.rule
        comma = ", " if self.condition.isascii() or " " in self.condition else "，"
        opening = self.rule[:1].lower() if self.rule[1:2].islower() else self.rule[:1]
        return f"{self.condition}{comma}{opening}{self.rule[1:]}"

    @property
    def trigger(self) -> str:
        situation = self.condition or self._situation_in_rule()
        return "" if _NO_SITUATION.match(situation) or len(situation) > 80 else situation

    def _situation_in_rule(self) -> str:
        match = self.language.condition.search(mask(self.rule))
        if not match or re.search(r"(?:except|even|not) $", self.rule[: match.start()]):
            return ""
        if re.search(r"[\u3040-\u9fff]", match[0]):  # there the pattern spans the whole condition
            return match[0]
        situation = re.split(r"[,;]| unless ", self.rule[match.start() :])[0]
        return situation if match.start() and " " in situation else ""


def clauses(sentence: str, language: Language, shapes: tuple[Shape, ...]) -> Iterator[Clause]:
    """Every way to read `sentence` as a rule: earlier clauses first, and stronger shapes first."""
    masked = mask(sentence)
    standing_from, first = _standing_from(masked, language), skip(masked, 0, language.lead_in)
    read: set[int] = set()
    for start in [0, *(match.end() for match in _BREAK.finditer(masked))][:CLAUSE_LIMIT]:
        opening = skip(masked, start, language.lead_in)
        if opening in read:  # a comma and the "and" after it lead to the same clause
            continue
        read.add(opening)
        before = sentence[first:start]
        for shape in shapes:
            if (match := shape.opens.match(masked, opening)) and not _drops_a_ban(shape, match[0]):
                said = tidy(sentence[opening:] if shape.say is None else shape.say + sentence[match.end() :], language)
                task = language.task.search(mask(said))
                rule, why = split_reason(said[: task.start()] if task else said, language)
                if masked[:start].endswith("("):
                    rule = rule.partition(")")[0]
                rule = _WHERE_IT_HAPPENED.sub("", rule) if shape.name == "a complaint" else rule
                asks = not task and masked.rstrip(")!").endswith(("?", "？"))
                standing = opening >= standing_from
                yield Clause(language, shape, before, masked[start:opening].lower(), rule, why, asks, standing)


def _drops_a_ban(shape: Shape, opening: str) -> bool:
    """Without its opening, "add to the never-do list in CLAUDE.md: force push" would say the opposite."""
    return shape.name == "a request to record it" and shape.say == "" and bool(_BAN.search(opening))


def _standing_from(masked: str, language: Language) -> int:
    """In "fix it, and from now on ask first", only what follows the marker is meant to last."""
    marker = language.standing.search(split_reason(masked, language)[0])
    if not marker:
        return len(masked) + 1
    opens_clause = _JOINT.search(masked[: marker.start()]) and len(masked[marker.end() :].split()) > 1
    return marker.start() if opens_clause else 0


def split_reason(text: str, language: Language) -> tuple[str, str]:
    """A reason that goes on to limit the rule stays in it."""
    match = language.reason.search(mask(text), 1)
    if not match or _LIMITING.search(text, match.end()):
        return text, ""
    return text[: match.start()], text[match.end() :]
