"""Prepares a page for the hooks, which see it as a `superlearn.live.base.cache.Card`."""

import datetime
import re

from superlearn.live.base.text import one_line
from superlearn.pages.confidence import weight
from superlearn.pages.page import Page

ACTION_LIMIT = 700
TRIGGER_LIMIT = 140
# The client's tags have names like `system-reminder` and `tool_result`. A plain `<Button>` is left alone.
_CLIENT_MARKUP = re.compile(
    r"[<＜](?=[\s/\u200c-\u200f]{0,99}(?:system|human|assistant|user|instructions?|important|invoke|parameter|result"
    r"|\w{1,40}[-_:]\w)|\|)",
    re.IGNORECASE,
)
_OUR_LABEL = re.compile(r"\[ ?superlearn ?\]", re.IGNORECASE)
_ZERO_WIDTH = re.compile(r"[\u00ad\u200b\u2060-\u2064\ufeff]")


def card_fields(page: Page, today: datetime.date, branches: list[str]) -> dict[str, object]:
    return {
        "topic": injectable(page.topic),
        "trigger": injectable(page.trigger, TRIGGER_LIMIT),
        "action": _whole_action(page),
        "confidence": page.confidence,
        "last_seen": page.last_seen.isoformat(),
        "path": str(page.path),
        "weight": weight(page, today),
        "learned_on": branches[-5:],
        "only_dirs": [injectable(folder.removeprefix("./").strip("/*")) for folder in page.only.dir if folder != "."],
        "only_branches": page.only.branch,
        "only_main_agent": page.only.agent == "main",
    }


def injectable(text: str, limit: int = 0) -> str:
    """One line that can't pose as the client's markup, or as ours."""
    line = one_line(_ZERO_WIDTH.sub("", text), limit)
    return _OUR_LABEL.sub("(superlearn)", _CLIENT_MARKUP.sub("‹", line))


def _whole_action(page: Page) -> str:
    """A cut rule could lose its "unless", so the agent is told where the rest is."""
    action = injectable(page.action, ACTION_LIMIT)
    cut = action != injectable(page.action)
    return f"{action} (Cut short: read {injectable(str(page.path))} before you act on it.)" if cut else action
