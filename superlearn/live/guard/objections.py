"""Objects to a call that repeats a corrected mistake. A guard is a reminder, not a sandbox.

Each rule is filed in the cache under one word that any call that breaks it must hold. So a call costs a look-up
for each of its words at most, however many pages there are.
"""

from __future__ import annotations

from superlearn.live.base.cache import Cache, Card
from superlearn.live.base.context import Context
from superlearn.live.base.event import Event
from superlearn.live.base.store import Store
from superlearn.live.base.text import one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from superlearn.live.guard.rules import Breach, Rule

WORDS_KEY = "guard:words"  # the words that rules are filed under, or true when they are too many to list
RULES_KEY = "guard:word:"
EVERY_CALL = "*"
TEXT_LIMIT = 200_000
CARD_LIMIT = 3

_SEPARATORS = bytes(code if code < 128 and chr(code).isalnum() else 32 for code in range(256))


class Objection:
    """`decision` is deny, with a `reason` for the model, or ask, with one that the client shows the user."""

    def __init__(self, decision: str, reason: str, cards: list[Card]) -> None:
        self.decision = decision
        self.reason = reason
        self.cards = cards


def check(cache: Cache, store: Store, event: Event, context: Context) -> Objection | None:
    return _objection(cache, store, event, context) or _against_undoing(event, context)


def _against_undoing(event: Event, context: Context) -> Objection | None:
    """An agent that was just stopped must not take the rule away unseen. With nobody there, `ask` is a denial."""
    call = event.calls[0]
    text = call.command[:TEXT_LIMIT] + call.path
    if not (("superlearn" in text or "superharness" in text) and context.marked("guarded")):
        return None
    from superlearn.live.guard.undoing import undoes_rules

    if not undoes_rules(call, context.latest_prompt()):
        return None
    stopped_by = one_line(", ".join(sorted(context.marked("guarded"))), 200)
    return Objection(
        "ask", f"[superlearn] The agent was stopped by {stopped_by}, and now wants to change your rules.", []
    )


def _objection(cache: Cache, store: Store, event: Event, context: Context) -> Objection | None:
    rules = _rules_near(cache, store, event)
    if not rules:
        return None
    from superlearn.live.guard.rules import Place, breaches

    found = breaches(rules, event.calls[0], Place(store, event.cwd, store.branch()))
    standing = _standing(found, cache, event, context) if found else []
    reminded = context.marked("guarded")
    denied = [(card, breach) for card, breach in standing if breach.blocks or card.topic not in reminded][:CARD_LIMIT]
    is_noted = context.mark("guarded", {card.topic for card, _ in denied} - reminded)
    if not is_noted and event.attended and not any(breach.blocks for _, breach in denied):
        cards = [card for card, _ in denied]  # a reminder that can't be noted would be repeated for ever
        return Objection("ask", _question(cards, "This goes against your rule."), cards)
    if denied:
        return Objection("deny", _denial(denied), [card for card, _ in denied])
    cards = [card for card, _ in standing[:CARD_LIMIT]]
    return Objection("ask", _question(cards), cards) if cards and event.attended else None


def filing_words(text: str) -> list[str]:
    """The runs of ASCII letters and digits in `text`."""
    return text.encode("ascii", "replace").translate(_SEPARATORS).decode().split()


def _rules_near(cache: Cache, store: Store, event: Event) -> list[Rule]:
    filed, call = cache.get(WORDS_KEY), event.calls[0]
    if not filed:
        return []
    command = call.command[:TEXT_LIMIT]
    unquoted = command.replace("\\\n", "").replace("\\", "").replace('"', "").replace("'", "")
    path = call.path and store.relative(call.path, event.cwd)
    text = f"{call.tool} {store.relative(event.cwd)} {call.path} {path} {command} {unquoted} {call.text[:TEXT_LIMIT]}"
    words = {EVERY_CALL, *filing_words(text)}
    words.update(word.rstrip("0123456789") for word in filing_words(command) if word[-1].isdigit())  # pip3 is pip
    if filed is not True:
        words.intersection_update(filed)
    return [rule for word in sorted(words) for rule in cache.get(RULES_KEY + word, ())]


def _standing(found: list[Breach], cache: Cache, event: Event, context: Context) -> list[tuple[Card, Breach]]:
    """One breach for each page that holds here and that the user hasn't just set aside, blocks first."""
    from superlearn.live.guard.requests import Request

    request = Request(context.latest_prompt())
    by_page: dict[int, Breach] = {}
    for breach in found:
        if breach.rule["card"] not in by_page and (breach.blocks or not request.asks_for(breach)):
            by_page[breach.rule["card"]] = breach
    pairs = [(cache.card(number), breach) for number, breach in by_page.items()]
    holding = [(card, breach) for card, breach in pairs if card.exists() and not (card.only_main_agent and event.agent)]
    return sorted(holding, key=lambda pair: (not pair[1].blocks, -pair[0].weight))


def _denial(denied: list[tuple[Card, Breach]]) -> str:
    lines = ["[superlearn] This call was not run, because it goes against what the user has said:"]
    for card, breach in denied:
        instead = breach.rule.get("instead")
        lines.append(f"- {card.topic} ({one_line(breach.describe(), 120)}): {card.action}")
        lines += [f"  Instead, use `{instead}`."] if instead else []
    if any(breach.blocks for _, breach in denied):
        return "\n".join([*lines, "The user has blocked this. Follow the rule, or tell them why you can't."])
    return "\n".join([*lines, "Follow the rule instead. If it can't apply here, say why and repeat the call."])


def _question(cards: list[Card], why: str = "The agent was reminded of your rule and still wants to do this.") -> str:
    rules = " ".join(f"{card.topic}: {card.action}" for card in cards)
    return f"[superlearn] {why} {rules}"
