"""Makes an instruction of a clause, in the user's own words."""

import re

from superlearn.summarizer.offline.grammar import Language, Pattern
from superlearn.summarizer.offline.language import language_of
from superlearn.summarizer.offline.prose import mask
from superlearn.summarizer.offline.tools import TOOL

_FROM_NOW = r",? (?:from now on|going forward|moving forward|in (?:the )?future|next time|again)(?=[.!?]*$)"
_REWRITES = tuple(
    (re.compile(old, re.IGNORECASE), new)
    for old, new in (
        (r"^(?:dont|not to) ", "do not "),
        (r"^not (?=(?:use|add|run|create|write|commit|edit|break|depend|rely|touch|push|put|change|skip) )", "do not "),
        (r"^(?:we|you) (?:(?:should|must|need to|have to) )?(?=always |never )", ""),
        (r"^(never|always) (?:have to|need to|to) ", r"\1 "),
        (r"^(?:we )?(always|never) want ", r"we \1 want "),
        (r"^prefer (?:not to|to not) ", "do not "),
        (r"^(never|always)(?:,? (?:ever|\1))+,? ", r"\1 "),
        (r"^stop (?=\w+ing )", "avoid "),
        (r"^((?:always|never) (?:\S+ ){2,}?\S+)(?<!case),? like th(?:is|at)(?: again)?(?=[.!]*$)", r"\1"),
        (r"^it'?s (?=\S+(?: \S+)?,? not )", "use "),
        (r"^(?!do |use )([\w.-]+,? not [\w.-]+[.!]*)$", r"use \1"),
        (r"^(always|never|do not) (?:be )?using ", r"\1 use "),
        (r"^(do not edit \S+(?: \S+){0,2}) alone\b", r"\1"),
        (r"^(.{3,40} is (?:fine|ok|okay|allowed)) (?:now|again)(?:,? (?:so )?you (?:can|may) use it.*)?$", r"\1"),
        (r"^yourself to ", ""),
        (r"^following ", "follow "),
        (r"^you stop (?=\w+ing )", "avoid "),
        (r"^(prefer .{3,60}?)(?<!rather)(?<!more)(?<!less) than ", r"\1 over "),
        (r"^not using ", "do not use "),
        (r"^not (?=\w+ing )", "avoid "),
        (r"^running ", "run "),
        (r"^(?:prefer )?us(?:e|ing) ", "use "),
        (r"^(?-i:ALWAYS|NEVER|USE|DO NOT|DON'T|NO)\b(?=.*(?-i:[a-z]))", lambda shouted: shouted[0].lower()),
        (r"^(install|run|build|test|format|write) (?:it|them) (?=with |using |through )", r"\1 "),
        (r",? (?:please|pls|plz)[.!?]*$", ""),
        (_FROM_NOW, ""),
    )
)


def instruction(sentence: str) -> str:
    """`sentence` without "please", "remember that" and the like."""
    text = " ".join(sentence.split())
    language = language_of(mask(text))
    rest = text[skip(mask(text), 0, language.lead_in, language.reminder) :]
    return as_sentence(tidy(rest, language) or text)


def skip(masked: str, position: int, *fillers: Pattern) -> int:
    """The position after any run of `fillers`."""
    while match := next(filter(None, (filler.match(masked, position) for filler in fillers)), None):
        position = match.end()
    return position


def tidy(text: str, language: Language) -> str:
    text = text[skip(mask(text), 0, language.reminder) :].strip()
    if re.fullmatch(r'["“「][^"“”「]+["”」][.!]?', text):
        text = text.rstrip(".!")[1:-1]
    for old, new in _REWRITES:
        text = old.sub(new, text)
    return text


def as_sentence(text: str) -> str:
    """With a capital and a full stop, unless that would change a name."""
    text = re.sub(r"(?<! )\.+$", "", text.strip().rstrip("!?,;:！？，、。 "))
    if text.count(")") > text.count("("):
        text = text.removesuffix(")")
    if not text:
        return ""
    if re.search(r"[\u3040-\u30ff\u4e00-\u9fff]", mask(text)):
        return f"{text}。"
    first = text.split()[0].rstrip(",:")
    if first.replace("'", "").replace("’", "").isalpha() and first.islower() and not TOOL.match(text):
        text = text[0].upper() + text[1:]
    return text if text.endswith(" .") else f"{text}."
