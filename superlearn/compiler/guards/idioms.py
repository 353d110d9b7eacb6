"""Rewrites everyday ways to forbid a thing as "never VERB THING", which is what the grammar reads."""

import re

_NOT = r"(?:never|do not|don'?t)(?: ever)?"
_THING = r"((?:the )?[^\s,;]*[^\s,;.](?: (?:folder|directory|dir|files?))?)"
_OPENING = r"(?:^|(?<=[.;,!] ))"
_END = r"(?=[,;!]|\.(?:\s|$)|$| (?:unless|without|because|yourself|here|again|instead)\b)"
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"\bunder no circumstances(?: should you)?", "never"),
        (r"\byou(?:'re| are) not (?:allowed|permitted|supposed) to\b", "never"),
        (r"\bwe(?:'ve| have)? (?:switched|moved|migrated) from (\S+) to (\S*[^\s,.;])", r"use \2, not \1"),
        (r"\bwe(?:'ve| have)? (?:switched|moved|migrated) to\b", "use"),
        (r"\bwe no longer\b", "never"),
        (rf"{_OPENING}(?:always |please )?leave {_THING} (?:alone|untouched)", r"never edit \1"),
        (rf"{_OPENING}(?:hands off|(?:stay|keep) out of) {_THING}", r"never edit \1"),
        (rf"{_OPENING}{_THING} (?:is|are) (?:off[- ]limits|read[- ]only){_END}", r"never edit \1"),
        (
            rf"{_OPENING}{_THING} (?:is|are) (?:auto-?)?(?:generated|vendored)(?: (?:by|from) \S+?)?[,.;] (?:so )?"
            rf"{_NOT} (?:hand-)?(?:edit|touch|modify|change) (?:it|them)\b",
            r"never edit \1",
        ),
        (
            rf"\b({_NOT}) (?:skip|bypass) (?:the |our )?(?:(?:git|commit|pre-commit|pre-push) )?hooks"
            rf"(?: (?:with|using|via) `?--no-verify`?)?{_END}",
            r"\1 use --no-verify",
        ),
        (rf"\b({_NOT}) merge (?:a |the |any )?(?:PR|pull request)s?{_END}", r"\1 run gh pr merge"),
        (rf"\b({_NOT}) (?:open|create) (?:a |any )?(?:PR|pull request)s?{_END}", r"\1 run gh pr create"),
        (rf"\b({_NOT}) (?:do a )?hard[- ]reset{_END}", r"\1 run git reset --hard"),
        (
            rf"\b({_NOT} use|no|avoid) (?:the )?(?:`any`(?: types?)?|any types?|any(?= in (?:typescript|ts)\b))"
            rf"(?: in (?:typescript|ts)(?: files| code)?)?{_END}",
            r"\1 `: any` or `as any`",
        ),
    )
]


def in_plain_words(text: str) -> str:
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text
