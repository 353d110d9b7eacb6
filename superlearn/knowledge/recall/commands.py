"""The commands before which a page applies: those it lists, those it mentions, and those its trigger describes."""

from collections.abc import Iterator
from functools import lru_cache

from superlearn.knowledge.page import Page
from superlearn.knowledge.recall.mentions import Mention, has_many_purposes
from superlearn.knowledge.recall.postings import Postings
from superlearn.knowledge.recall.subjects import Subject
from superlearn.live.recall.by_command import NAMED
from superlearn.live.recall.index import CERTAIN
from superlearn.live.recall.invocation import ANY_RUNNER, Invocation
from superlearn.live.recall.terms import stem
from superlearn.live.shell_wrappers import program_name
from superlearn.live.text import one_line

_ADVISED = 1.0  # the page says to run it, so the agent may be doing just that
_IN_PASSING = 0.6
_DESCRIBED, _FOR_WHOLE_TRIGGER = 0.8, 0.65


def post_commands(
    postings: Postings,
    card: int,
    page: Page,
    in_trigger: list[Mention],
    in_action: list[Mention],
    activities: list[tuple[Subject, float]],
) -> None:
    found = [(pattern, CERTAIN, "") for pattern in [*page.commands, *page.avoid.commands]]
    found += [(pattern, points, "") for pattern, points in _mentioned(in_trigger, in_action)]
    for subject, share in activities:
        found += [(pattern, _DESCRIBED + _FOR_WHOLE_TRIGGER * share, subject.name) for pattern in subject.commands]
    posted = set()
    for pattern, points, activity in sorted(found, key=lambda each: -each[1]):
        if (parsed := _parsed(pattern[:200])) and parsed not in posted:
            posted.add(parsed)
            reason = f"is about {activity}" if activity else f"runs {one_line(pattern, 60)}"
            postings.add(f"run {parsed[0]}", card, points, list(parsed[1]), reason)


def _mentioned(in_trigger: list[Mention], in_action: list[Mention]) -> Iterator[tuple[str, float]]:
    for mention in in_trigger:
        if mention.is_command:
            yield _pattern(mention.words, flags=True), _IN_PASSING if _is_vague(mention) else NAMED
    advised = {mention.words[0] for mention in in_action if mention.is_command and not mention.is_negated}
    for mention in in_action:
        if mention.is_command and mention.is_negated:
            is_unclear = len(mention.words) == 1 and mention.words[0] in advised
            yield _pattern(mention.words, flags=True), _IN_PASSING if is_unclear else NAMED
        elif mention.is_command:
            yield _pattern(mention.words, flags=False), _IN_PASSING if _is_vague(mention) else _ADVISED


def _is_vague(mention: Mention) -> bool:
    return len(mention.words) == 1 and has_many_purposes(mention.words[0])


def _pattern(words: list[str], *, flags: bool) -> str:
    """Without the arguments that are only examples."""
    leading = next((at for at, word in enumerate(words) if at and word != "-m" and not word[0].isalpha()), len(words))
    verbs = [word for word in words[1 : min(leading, 4)] if "/" not in word or words[0] in ("python", "node", "bash")]
    return " ".join([words[0], *verbs, *(word for word in words[leading:] if flags and word.startswith("-"))])


@lru_cache(maxsize=4096)
def _parsed(pattern: str) -> tuple[str, tuple[str, ...]] | None:
    """The key to keep a pattern under, and the further words that it needs."""
    words = [word for word in pattern.replace(":*", " ").split() if word[0] not in "<…" and word != "..."]
    while len(words) > 1 and ("=" in words[0] or words[0] == "sudo"):
        del words[0]
    if not words:
        return None
    if words[0] == ANY_RUNNER:
        return (f"{ANY_RUNNER} {stem(words[1])}", ()) if words[1:] else None
    invocation = Invocation(program_name(words[0]), [word for word in words[1:] if word != "*"])
    invocation = invocation.launched() or invocation
    verb = [word for word in invocation.operands[:1] if "*" not in word]
    needed = [*invocation.operands[len(verb) :], *(flag for flag in invocation.flags if flag != "--")]
    return " ".join([invocation.program, *verb]), tuple(needed)
