"""Splits a prompt into sentences, and tells the person's prose from code, logs, quotes and pastes."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

_SPAN = re.compile(
    r"`[^`\n]{1,400}`|\"[^\"\n]{1,400}\"|“[^”\n]{1,400}”|«[^»\n]{1,400}»"
    r"|「[^」\n]{1,400}」|(?<!\w)'[^'\n]{2,200}'(?!\w)"
)
_END = re.compile(
    r"(?<!\be\.g)(?<!\bi\.e)(?<!\betc)(?<!\bvs)(?<![ .!?])[.!?]+[)*]*(?=\s|$)"
    r"| [?!]+(?=\s|$)| \.(?= (?-i:[A-Z][a-z]))|[。！？]+|(?<=[a-z]{3})\.(?=I )",
    re.I,
)
_BULLET = re.compile(r"\s*(?:[-*•]|\d{1,2}[.)]|[a-z]\))\s+")
_FENCE = re.compile(r"\s*(?:```|~~~)(?!.*```)")
_MACHINE_LINE = re.compile(
    r"\s*(?:[>$#|│┃╭╰❯➜⎿⏺●+{}]|//|/\*|<[a-z/!]|--|\[?\d\d[\d/:.-]{5}"
    r"|at \S+ \(|File \"|Traceback)|(?: {4}|\t)(?!\s*[-*\d])"
    r"|.{0,80}?(?:\b(?:error|warning|warn|fatal|hint|exception|err!)(?: \w+\d)?:|\w\.\w{1,4}[:(]\d+[:,])"
    r"|.*[{}];?\s*$|(?:.*[()=\[<:]|(?!(?:\S+ ){3})|import |select |delete ).*;\s*$",
    re.I,
)
_MACHINE_LEVEL = re.compile(r"\W*(?:npm |yarn )?(?:ERROR|WARN(?:ING)?|INFO|DEBUG|FAIL(?:ED)?)\b")
_PASTE_INTRO = re.compile(
    r"(?:\b(?:says?|said|wrote|reads|replied|commented|suggested|output|logs?|errors?|warnings?|traceback|contents?)"
    r"|\b(?:translate|summari[sz]e|proofread|rephrase)|\b(?:dice|diz|erro|mensaje|mensagem|пишет|ошибк\w+|написано)"
    r"|\b(?:here(?:'s| is| are)|this|following|a|an) (?:(?!my )\S+ ){0,3}(?:prompt|template|text|e-?mail|message|ticket"
    r"|guide|readme|article|post|snippet|review|comment|doc|document|file|(?:feedback|response|answer) from)s?)"
    r"\b[^.:]{0,40}:\s*$|(?:如下|报错|错误|内容|翻译|以下|エラー|翻訳)[^。]{0,20}[:：]\s*$",
    re.I,
)
_OWN_INTRO = re.compile(
    r"\b(?:remember|from now on|going forward|(?:my|our) (?:\w+ )?(?:rules|conventions)"
    r"|(?:claude|agents)\.md(?= ?:))\b",
    re.I,
)
_DOCUMENT = re.compile(
    r"\A\s*(?:You are (?:an?|the) |Implement the following plan|Your task is|#{1,3} .*\n(?s:.*)\n#{1,3} )"
)


class Sentence(NamedTuple):
    text: str
    masked: str  # as long as `text`, with quoted and code spans blanked, so that their words give no cue
    listed: bool = False
    foreign: str = ""  # why these are not the person's own words


def sentences(text: str) -> list[str]:
    """The sentences of `text`, without list marks. A full stop inside quotes, code or a name ends nothing."""
    return [sentence.text for line in text.splitlines() for sentence in _split(line)]


def read_prose(text: str) -> Iterator[Sentence]:
    """Nothing marks the end of a paste that the person introduced, so it runs to the end or through one code block."""
    fenced = pasted = False
    if "\n" not in text:
        text = text.removeprefix("#")  # Claude Code's shorthand for a note to keep
    document = bool(_DOCUMENT.match(text))
    for line in text.splitlines():
        if _FENCE.match(line):
            fenced, pasted = not fenced, False
            continue
        masked = mask(line)
        if document or fenced or pasted:
            foreign = "part of a written brief" if document else "code" if fenced else "pasted text"
        else:
            foreign = "code, a log or a quotation" if _MACHINE_LINE.match(masked) or _MACHINE_LEVEL.match(line) else ""
        if foreign and line.strip():
            yield Sentence(line.strip(), masked.strip(), foreign=foreign)
            continue
        for sentence in _split(line):
            yield sentence._replace(foreign="pasted text" if pasted else "")
            pasted = pasted or _introduces_paste(sentence.masked)


@lru_cache(maxsize=256)
def mask(text: str) -> str:
    return _SPAN.sub(lambda span: "_" * len(span[0]), text.replace("’", "'"))


def _introduces_paste(masked: str) -> bool:
    opening = masked[: masked.find(": ") + 1] if ": " in masked else masked
    if opening != masked and not re.search(r"\b(?:says|said|wrote|reads|replied|commented|translate)\b", opening, re.I):
        return False
    return (
        bool(_PASTE_INTRO.search(opening[-120:]))
        and not re.search(r"\bI (?:\w+ )?said", opening)
        and not _OWN_INTRO.search(opening)
    )


def _split(line: str) -> Iterator[Sentence]:
    bullet = _BULLET.match(line)
    line = " ".join(line[bullet.end() if bullet else 0 :].split())
    line = re.sub(r"(?<![\w/`])\*\*(\w[^*]{0,400})\*\*", r"\1", line)
    masked, start = mask(line), 0
    for end in [*(match.end() for match in _END.finditer(masked)), len(line)]:
        if line[start:end].strip():
            yield Sentence(line[start:end].strip(), masked[start:end].strip(), bool(bullet))
        start = end
