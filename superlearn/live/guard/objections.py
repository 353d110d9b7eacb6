"""Decides what happens to a call that breaks a check. A guard is a reminder, not a sandbox."""

from __future__ import annotations

from superlearn.live.base.cache import Cache, Card
from superlearn.live.base.context import Context
from superlearn.live.base.event import Event
from superlearn.live.base.text import one_line
from superlearn.live.guard.checks import Check
from superlearn.live.guard.steps import TEXT_LIMIT, Step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from superlearn.live.guard.done import Done

BEFORE_CALL_KEY, TURN_END_KEY, GUARD_KEY = "before:", "owed:", "guard:of:"
CARD_LIMIT = 3
_DOING = {"run": "runs", "tool": "uses", "edit": "changes", "create": "creates", "read": "reads"}


class CachedGuard:
    """A page's checks, as the cache holds them."""

    def __init__(self, cache: Cache, card: Card) -> None:
        fields = cache.get(GUARD_KEY + card.topic)
        self.card = card
        self.mode: str = fields["mode"]  # remind, block, or ask for checks that wait to be compiled again
        self.checks = [Check(each) for each in fields["checks"]]
        self.instead: str = fields.get("instead", "")
        self.taught_by: list[str] = fields.get("taught_by", [])  # the refs of its latest prompts


class Breach:
    def __init__(self, guard: CachedGuard, check: Check, step: Step, matched: dict[str, str]) -> None:
        self.guard, self.check, self.step, self.matched = guard, check, step, matched
        self.topic = guard.card.topic
        self.stance = ""  # of the user's latest prompt

    def describe(self) -> str:
        key = next((key for key in _DOING if key in self.matched), "")
        text = self.matched.get("text") or self.matched.get("code")
        doing = f"it {_DOING[key]} {self.matched[key] if key in ('run', 'tool') else self.step.path}" if key else "it"
        return one_line(doing + (f"{' with' if key else ' holds'} {text}" if text else ""), 120).replace("<", "‹")


class Objection:
    """`decision` is deny, with a `reason` for the agent; ask, with one for the user; or empty, for a call let by."""

    def __init__(self, decision: str, reason: str, breaches: list[Breach]) -> None:
        self.decision = decision
        self.reason = reason
        self.cards = [breach.guard.card for breach in breaches]
        self.is_doubt = any(breach.stance or breach.guard.mode == "ask" for breach in breaches)  # not of the agent


def guards_near(cache: Cache, prefix: str, steps: list[Step], agent: str = "") -> Iterator[CachedGuard]:
    """Each is filed under a key of any step that could break it, so the cost doesn't grow with the pages."""
    keys = dict.fromkeys(key for step in steps for key in step.keys())  # noqa: SIM118
    postings = [posting for key in keys for posting in cache.get(prefix + key, ())]
    text = ""
    if any(needles for _, needles in postings):
        calls = dict.fromkeys(step.call for step in steps)
        parts = [part for call in calls for part in (call.tool, *call.names)]
        parts += (part for step in steps for part in (step.arguments, step.file.text[:TEXT_LIMIT], *step.known_texts))
        text = "\n".join(parts).lower()
    for topic in dict.fromkeys(
        topic for topic, needles in postings if not needles or any(map(text.__contains__, needles))
    ):
        card = cache.card(topic)
        if card and card.is_current() and not (card.only_main_agent and agent):
            yield CachedGuard(cache, card)


def objection_to(
    steps: list[Step], cache: Cache, event: Event, context: Context, done: Done, *, can_ask: bool = True
) -> Objection | None:
    """Without `can_ask`, the user's say has to come as a prompt, so the call is denied until it does."""
    found = _to_breaches(steps, cache, event, context, done, can_ask)
    return found if found and found.decision else _to_undoing(steps, event, context, can_ask) or found


def _to_undoing(steps: list[Step], event: Event, context: Context, can_ask: bool) -> Objection | None:
    """An agent that was just stopped must not take the rule away unseen."""
    text = " ".join(f"{step.call.command[:4000]} {step.path}" for step in steps[:50])
    if not (("superlearn" in text or "superharness" in text) and (stopped_by := context.marked("guarded"))):
        return None
    from superlearn.live.guard.undoing import undoes_rules

    names = one_line(", ".join(sorted(stopped_by)), 200)
    reason = f"[superlearn] The agent was stopped by {names}, and now wants to change the user's rules."
    decision = "ask" if can_ask and event.attended else "deny"
    return Objection(decision, reason, []) if undoes_rules(steps, context.latest_prompt()[1]) else None


def _to_breaches(
    steps: list[Step], cache: Cache, event: Event, context: Context, done: Done, can_ask: bool
) -> Objection | None:
    found = [
        breach
        for guard in guards_near(cache, BEFORE_CALL_KEY, steps, event.agent)
        if (breach := _breach_of(guard, steps, context, done))
    ]
    if not found:
        return None
    from superlearn.live.guard.requests import ORDERED

    standing = [each for each in found if each.stance != ORDERED and (can_ask or not _is_waived(each, context, done))]
    standing.sort(key=lambda breach: (breach.guard.mode != "block", -breach.guard.card.weight))
    asks = can_ask and event.attended
    denied = [breach for breach in standing if not can_ask or not _is_the_users_call(breach, context, done, asks)]
    if denied := denied[:CARD_LIMIT]:
        is_noted = context.mark("guarded", {breach.topic for breach in denied} - context.marked("guarded"))
        for breach in (breach for breach in denied if breach.check.first):
            done.mark(f"denied {breach.topic}", context.latest_prompt()[0])
        if is_noted or not asks or denied[0].guard.mode == "block":  # or it would be repeated for ever
            return Objection("deny", _denial(denied, can_ask), denied)
    if standing and asks:
        return Objection("ask", _question(standing[:CARD_LIMIT]), standing[:CARD_LIMIT])
    stopped_before = [breach for breach in found if breach.topic in context.marked("guarded")]
    return Objection("", "", stopped_before) if stopped_before else None


def _breach_of(guard: CachedGuard, steps: list[Step], context: Context, done: Done) -> Breach | None:
    """The page's gravest one. What one of its checks lets the user ask for, none of them forbids."""
    found = [Breach(guard, check, *each) for check in guard.checks for each in check.breaches(steps, done)]
    bans = [breach for breach in found if not breach.check.first]
    ref, prompt = context.latest_prompt() if bans else ("", "")
    if prompt and ref not in guard.taught_by:
        from superlearn.live.guard.requests import stance

        for breach in bans:
            asked = [phrase for other in bans if other.step is breach.step for phrase in other.check.asked]
            if asked or guard.mode != "block":
                breach.stance = stance(prompt, breach.matched, breach.step, asked)
    return min(found, key=lambda breach: ("", "mentioned", "ordered").index(breach.stance), default=None)


def _is_the_users_call(breach: Breach, context: Context, done: Done, asks: bool) -> bool:
    """The agent insists after a reminder, or it is unclear what the user wants. To have obeyed is not to insist."""
    if breach.guard.mode == "block":
        return False
    if asks and (breach.stance or breach.guard.mode == "ask"):
        return True
    if breach.topic not in context.marked("guarded"):
        return False
    since = done.since(done.last_mark(f"denied {breach.topic}")[0]) if breach.check.first else ()
    return not any(pattern.match(step) for step in since for pattern in breach.check.first)


def _is_waived(breach: Breach, context: Context, done: Done) -> bool:
    """Where no question can be put, an order that answers an obligation's denial stands for a yes, for that prompt."""
    if not breach.check.first or not _is_the_users_call(breach, context, done, asks=False):
        return False
    from superlearn.live.guard.requests import ORDERED, stance

    ref, prompt = context.latest_prompt()
    (denied_at, denied_for), (waived_at, waived_for) = (
        done.last_mark(f"{name} {breach.topic}") for name in ("denied", "waived")
    )
    if waived_at > denied_at:
        return bool(waived_for == ref)
    if denied_at < 0 or denied_for == ref or stance(prompt, breach.matched, breach.step, []) != ORDERED:
        return False
    done.mark(f"waived {breach.topic}", ref)
    return True


def _denial(denied: list[Breach], can_ask: bool) -> str:
    lines = ["[superlearn] This call was not run, because it goes against what the user has said:"]
    for breach in denied:
        lines.append(f"- {breach.topic} ({breach.describe()}): {breach.guard.card.action}")
        if breach.check.first:
            after_edits = ", after your last edit," if breach.check.fresh else ""
            lines.append(f"  First {breach.check.wants}{after_edits} and see it succeed. Then repeat the call.")
        elif breach.guard.instead:
            lines.append(f"  Instead, use `{breach.guard.instead}`.")
    if any(breach.guard.mode == "block" for breach in denied):
        return "\n".join([*lines, "The user has blocked this. Follow the rule, or tell them why you can't."])
    way_out = "say why and repeat the call" if can_ask else "stop and ask the user"
    return "\n".join([*lines, f"Follow the rule. If it can't apply here, {way_out}."])


def _question(breaches: list[Breach]) -> str:
    if any(breach.stance for breach in breaches):
        why = "Your message mentions this, but doesn't plainly ask for it, and it goes against your rule."
    else:
        why = "This goes against your rule, and the agent still wants to do it."
    return " ".join([f"[superlearn] {why}", *(f"{each.topic}: {each.guard.card.action}" for each in breaches)])
