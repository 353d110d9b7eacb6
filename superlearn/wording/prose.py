"""Tells the person's own sentences from code, logs and pastes, and words a sentence as an instruction."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from superlearn.live.base.sentences import sentences
from superlearn.live.shell.programs import TOOLS

_QUOTED = re.compile(r"`[^`\n]{1,400}`|\"[^\"\n]{1,400}\"|[“«「][^”»」\n]{1,400}[”»」]|(?<!\w)'[^'\n]{2,200}'(?!\w)")
_FENCE = re.compile(r"\s*(?:```|~~~)(?!.*```)")
_MACHINE_LINE = re.compile(
    r"\s*(?:[>$#|│┃╭╰❯➜⎿⏺●+{}]|//|/\*|<[a-z/!]|--(?![a-z])|\[?\d\d[\d/:.-]{5}|at \S+ \(|File \"|Traceback)"
    r"|(?: {4}|\t)(?!\s*[-*\d])|.*(?:[{}];?|\);)\s*$"
    r"|\W*(?:npm |yarn )?(?-i:ERROR|WARN(?:ING)?|INFO|DEBUG|FAIL(?:ED)?)\b"
    r"|.{0,80}?(?:\b(?:error|warning|fatal|hint|exception)(?: \w+\d)?:|\w\.\w{1,4}[:(]\d+[:,])",
    re.I,
)
_PASTE_FOLLOWS = re.compile(
    r"(?:\b(?:says?|(?<!i )said|wrote|replied|translate|summari[sz]e|output|logs?|errors?|contents?|prompt|template"
    r"|text|e-?mail|message|ticket|guide|readme|review|document)\b[^.:]{0,40}|如下|以下|报错|エラー)[:：]$",
    re.I,
)
_BRIEF = re.compile(r"\s*(?:You are (?:an?|the) |Implement the following plan|Your task is|#+ .*\n(?s:.*)\n#+ )")
_LEAD_IN = re.compile(
    r"(?:(?:no|nope|i said|i told you|hey|oh|wait|note|important|não|нет)(?:[,.!:]+| and) +"
    r"|(?:不对|不|いいえ|いや)[，、,] *"
    r"|(?:yes|yeah|ok|okay|also|and|but|so|actually|btw|please|pls|from now on|going forward(?! with))[,.!:]* +"
    r"|remember(?: that| this:| to|[:,]) +|请?记住[：:，] *)+",
    re.I,
)
_REASON = re.compile(
    r",? +because[ ,]+|，?因为|(?:,| +--?| *[—–]) +(?=(?:it|it's|they|otherwise) )| +(?:--?|[—–]) +(?=(?:we|the) )",
    re.I,
)


class Sentence(NamedTuple):
    text: str
    foreign: str = ""  # why these are not the person's own words


def read_prose(text: str) -> Iterator[Sentence]:
    """Nothing marks the end of a paste that the person introduced, so it runs to the end or through one code block."""
    text = text if "\n" in text else text.removeprefix("#")  # Claude Code's shorthand for a note to keep
    is_brief, fenced, pasted = bool(_BRIEF.match(text)), False, False
    for line in filter(str.strip, text.splitlines()):
        if _FENCE.match(line):
            fenced, pasted = not fenced, False
        elif is_brief or fenced or pasted:
            yield Sentence(line.strip(), "part of a written brief" if is_brief else "code" if fenced else "pasted text")
        elif _MACHINE_LINE.match(masked(line)):
            yield Sentence(line.strip(), "code, a log or a quotation")
        else:
            yield from map(Sentence, whole_sentences(line))
            pasted = bool(_PASTE_FOLLOWS.search(masked(line).rstrip()[-120:]))


def whole_sentences(text: str) -> list[str]:
    """Without bold type. A full stop inside a quotation ends nothing."""
    text = re.sub(r"(?<![\w/`])\*\*(\w[^*]{0,400})\*\*", r"\1", text)
    hidden, found, end = masked(text), [], 0
    for sentence in sentences(hidden):
        start = hidden.index(sentence, end)
        end = start + len(sentence)
        found.append(" ".join(text[start:end].split()))
    return found


def masked(text: str) -> str:
    """As long as `text`, with quotations and code blanked, so that their words count for nothing."""
    return _QUOTED.sub(lambda span: "_" * len(span[0]), text.replace("’", "'"))


def split_reason(sentence: str) -> tuple[str, str]:
    joint = _REASON.search(masked(sentence))
    return (sentence[: joint.start()], sentence[joint.end() :]) if joint and joint.start() else (sentence, "")


def without_lead_in(sentence: str) -> str:
    """Without "No,", "please", "remember that" and the like."""
    lead_in = _LEAD_IN.match(sentence)
    return sentence[lead_in.end() :] or sentence if lead_in else sentence


def instruction(words: str, *, keep_lead_in: bool = False) -> str:
    """Without its lead-in, and with a capital and a full stop unless that would change a name."""
    text = words.strip() if keep_lead_in else without_lead_in(words.strip())
    text = re.sub(r"(?<! )\.+$", "", text.rstrip("!?,;:！？，、。 "))
    if not text or re.search(r"[\u3040-\u9fff]", masked(text)):
        return text and f"{text}。"
    first = text.split()[0].rstrip(",:")
    if re.sub("['’]", "", first).isalpha() and first.islower() and first not in TOOLS - {"make"}:
        text = text[0].upper() + text[1:]
    return text if text.endswith(" .") else f"{text}."
