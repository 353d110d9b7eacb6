"""Reads a prompt sentence by sentence, letting neighbours qualify each other."""

import re
from dataclasses import dataclass, replace

from superlearn.summarizer.episode import PromptEpisode
from superlearn.summarizer.offline import context
from superlearn.summarizer.offline.clause import split_reason
from superlearn.summarizer.offline.grammar import Language, pattern
from superlearn.summarizer.offline.judge import NO_SHAPE, ONE_OFF, POINTS, Finding, Setting, judge
from superlearn.summarizer.offline.language import language_of
from superlearn.summarizer.offline.prose import Sentence, mask, read_prose
from superlearn.summarizer.offline.subject import ABOUT_TASK
from superlearn.summarizer.offline.wording import as_sentence, instruction, skip

PROMPT_LIMIT = 8000
BRIEF_LENGTH = 1200  # in a longer prompt, a plain order is one of the task's own terms
_LIMITS = pattern(r"(?:but )?(?:unless|except|only (?:if|when)|not (?!sure|yet|now|bad|really|that|like)\S+(?: \S+)?$)")
_BAN = pattern(r"never|do not|don'?t|avoid")
_ALTERNATIVE = pattern(r"(?:just |please )?use |instead,? |.* instead[.!]*$")


@dataclass
class Note:
    """One sentence, and what was made of it."""

    sentence: str
    finding: Finding


def take_notes(episode: PromptEpisode) -> list[Note]:
    """A note for every sentence of the prompt; a sentence with two rules has two."""
    text = episode.prompt.text[:PROMPT_LIMIT].strip()
    if language_of(text).agreement.match(mask(text)):
        return [Note(text, context.confirmed(episode))]
    prose = list(read_prose(text))
    own_length = sum(len(sentence.text) for sentence in prose if not sentence.foreign)
    notes: list[Note] = []
    listing = False
    for number, sentence in enumerate(prose):
        language = language_of(sentence.masked)
        listing = listing and (sentence.listed or prose[number - 1].masked.endswith(":"))
        if sentence.foreign:
            found = [Finding(sentence.foreign)]
        elif sentence.masked.endswith((":", "：")) and language.heading.match(sentence.masked):
            listing, found = True, [Finding("opens a list of rules")]
        elif notes and (joined := _join(notes[-1], sentence, language)):
            found = [joined]
        else:
            found = _read_alone(sentence, language, episode, listing)
            spelled_out = found[0].reason.startswith("a request")
            if not spelled_out and (keep := language.keep_this.search(sentence.masked)):
                found = _kept(sentence.text[: keep.start()], found, notes, episode, alone=len(prose) <= 2)
        notes += [
            Note(sentence.text, _in_brief(finding) if own_length > BRIEF_LENGTH else finding) for finding in found
        ]
    return notes


def _read_alone(sentence: Sentence, language: Language, episode: PromptEpisode, listed: bool) -> list[Finding]:
    refusing = bool(episode.prompt.tool)
    objecting = bool(language.objection.match(episode.prompt.text))
    if forbidden := context.forbidden_call(instruction(sentence.text), episode):
        always = forbidden.lower().startswith("never")
        return [Finding("forbids the refused command", "rule" if always else "signal", forbidden)]
    found = judge(sentence.text, Setting(language, objecting, refusing))
    if listed:
        return [_stated(sentence.text, finding, "listed as a rule") for finding in found]
    return [
        replace(finding, action=context.with_rival(finding.action, episode, language)) if finding.kind else finding
        for finding in found
    ]


def _join(last: Note, sentence: Sentence, language: Language) -> Finding | None:
    """Folds a sentence that limits, explains or completes the rule before it into that rule."""
    rule = last.finding
    if not rule.kind:
        return None
    start = skip(sentence.masked, 0, language.lead_in)
    text, masked = sentence.text[start:], sentence.masked[start:]
    if language.one_off.search(masked) and len(language.one_off.sub("", masked).strip(" .!。")) < 12:
        last.finding = Finding(ONE_OFF)
    elif _LIMITS.match(masked) and not masked.endswith("?"):
        last.finding = replace(rule, action=f"{rule.action.rstrip('.!')}, {text[0].lower()}{text[1:]}")
    elif _BAN.match(rule.action) and _ALTERNATIVE.match(masked) and _stands_alone(masked, language):
        alternative, why = split_reason(text, language)
        last.finding = replace(
            rule, action=f"{as_sentence(rule.action)} {as_sentence(alternative)}", why=rule.why or why
        )
    elif not rule.why and (reason := language.reason.match(masked)):
        last.finding = replace(rule, why=text[reason.end() :])
    else:
        return None
    return Finding("belongs to the sentence before")


def _stands_alone(masked: str, language: Language) -> bool:
    return len(masked) < 100 and not (
        masked.endswith("?") or language.pointing.search(masked) or language.one_off.search(masked)
    )


def _kept(
    opening: str, found: list[Finding], earlier: list[Note], episode: PromptEpisode, alone: bool
) -> list[Finding]:
    """ "Remember this" means the user's own words before it where there are any, and else the agent's."""
    reason = "a request to remember"
    if re.search(r"\b(?:should|to|could|can|i|we|if) $", opening):
        opening = ""
    opening = re.sub(r"(?:\b(?:and|so|please|pls|also|can you|could you)|[\s,;(，-])+$", "", opening[-400:], flags=re.I)
    if _says_something(opening):
        own = judge(opening, Setting(language_of(opening)))
        return [_stated(opening, finding, reason) for finding in own]
    if earlier and _says_something(earlier[-1].sentence):
        earlier[-1].finding = _stated(earlier[-1].sentence, earlier[-1].finding, reason)
        return [Finding("asks to remember the sentence before")]
    return [context.pointed_at(episode)] if alone else found


def _says_something(text: str) -> bool:
    rest = instruction(text)
    return len(rest.split()) > 2 or (len(rest) > 6 and not rest.isascii())


def _stated(text: str, finding: Finding, reason: str) -> Finding:
    """The user asked for `text` to be kept, so it needs no shape of its own."""
    if finding.kind:
        return finding if finding.kind == "signal" else replace(finding, kind="rule")
    if finding.reason not in (NO_SHAPE, ABOUT_TASK, POINTS) or text.endswith(("?", "？")):
        return finding
    language = language_of(text)
    action, why = split_reason(instruction(text), language)
    unclear = language.pointing.search(mask(action)) or re.match(r"(?:it|that|they)\b", action, re.IGNORECASE)
    return Finding(POINTS if unclear else reason, "signal" if unclear else "rule", action, why=why)


def _in_brief(finding: Finding) -> Finding:
    return Finding("one of the terms of a long task") if finding.kind in ("correction", "signal") else finding
