"""Works out what "remember this" points at: the user's own words before it, or else the agent's."""

import re
from dataclasses import replace

from superlearn.summarizer.episode import PromptEpisode
from superlearn.summarizer.offline import context
from superlearn.summarizer.offline.clause import split_reason
from superlearn.summarizer.offline.grammar import load_language, pattern
from superlearn.summarizer.offline.judge import NO_SHAPE, POINTS, Finding, Setting, judge
from superlearn.summarizer.offline.language import language_of
from superlearn.summarizer.offline.neighbours import Note
from superlearn.summarizer.offline.prose import Sentence, mask
from superlearn.summarizer.offline.subject import ABOUT_TASK
from superlearn.summarizer.offline.wording import instruction

_REASON = "a request to remember"
_REQUEST = pattern(r"(?:[,;(]| -| and) ?(?:and |so |please )*(?:remember|add|put|save|write) (?:this|that|it)\b.*")
_JOINT = pattern(r"(?:\b(?:and|so|please|pls|also|can you|could you)|[\s,;(，-])+$")
_UNFINISHED = pattern(r"\b(?:should|to|could|can|i|we|if) $")
_PRONOUN = pattern(r"(?:it|that|this|they|since|because)\b")
# A fact has a subject and a verb in the present. "Good catch" and "fix the build" have not.
_STATEMENT = pattern(
    r"(?:we|i) (?!\w+ed\b|think|see|want)|(?!you)(?:\S+ ){1,6}?(?:is"
    r"|are|has|have|must|should|can|only|\w{2,}[^\Ws]s) \S"
)


def remembered(
    sentence: Sentence, found: list[Finding], earlier: list[Note], episode: PromptEpisode, *, alone: bool
) -> list[Finding]:
    """`found`, unless the sentence asks to remember something else. That may change the last of `earlier`."""
    request = language_of(sentence.masked).keep_this.search(sentence.masked[:500])
    if not request or found[0].reason.startswith("a request"):
        return found
    if found[0].kind in ("rule", "correction"):
        return [replace(finding, kind="rule", action=_REQUEST.sub("", finding.action)) for finding in found]
    opening = sentence.text[: request.start()]
    opening = "" if _UNFINISHED.search(opening) else _JOINT.sub("", opening)
    if _states_something(opening):
        return [as_stated(opening, finding, _REASON) for finding in judge(opening, Setting(language_of(opening)))]
    if earlier and (earlier[-1].finding.kind or _states_something(earlier[-1].sentence)):
        earlier[-1].finding = as_stated(earlier[-1].sentence, earlier[-1].finding, _REASON)
        return [Finding("asks to remember the sentence before")]
    return [context.pointed_at(episode)] if alone else found


def as_stated(text: str, finding: Finding, reason: str) -> Finding:
    """The user asked for `text` to be kept, so it needs no shape of its own."""
    if finding.kind and finding.reason != POINTS:
        return replace(finding, kind="rule", reason=reason)
    if finding.reason not in (NO_SHAPE, ABOUT_TASK, POINTS) or text.endswith(("?", "？")):
        return finding
    language = language_of(text)
    action, why = split_reason(instruction(text), language)
    unclear = language.pointing.search(mask(action)) or _PRONOUN.match(action)
    return Finding(POINTS if unclear else reason, "signal" if unclear else "rule", action, why=why)


def _states_something(text: str) -> bool:
    rest = instruction(text)
    if language_of(rest) is load_language("english"):
        return bool(_STATEMENT.match(mask(rest))) and not _PRONOUN.match(rest)
    return len(rest.split()) > 3 or len(re.findall(r"[\u3040-\u9fff]", rest)) > 5
