"""The files at which a page applies: those it lists, those it mentions, and the kind that its trigger describes."""

import re
from collections.abc import Iterator
from functools import lru_cache

from superlearn.compiler.recall.commonness import rarity
from superlearn.compiler.recall.mentions import Mention
from superlearn.compiler.recall.postings import Postings
from superlearn.compiler.recall.situation import MOST_OF_IT, Situation
from superlearn.live.base.globs import PATTERN_LIMIT, alternatives, segments
from superlearn.live.base.terms import stem, terms
from superlearn.live.base.text import one_line
from superlearn.live.recall.index import CERTAIN, NAMED, folders_of
from superlearn.pages.page import Page

_IN_PASSING = 1.0
_DESCRIBED, _FOR_WHOLE_TRIGGER = 0.6, 0.85
_BROAD = 0.4
_WRITTEN = 1.2
_ENDINGS = (
    "py pyi js jsx mjs ts tsx rs go rb java kt kts swift dart cs php ex exs c h cpp zig tf tfvars sql md mdx rst "
    "txt json jsonc yaml yml toml ini cfg lock xml html css scss sh proto graphql gradle plist pbxproj mod sum "
    "env snap prisma csv"
)
_FILE = re.compile(rf"[\w*./-]*\.(?:{'|'.join(_ENDINGS.split())})|\.[a-z][\w.-]{{2,}}|[A-Z][a-z]+file", re.ASCII)
_FOLDER = re.compile(r"[\w.*-]+/(?:[\w.*-]+/?)*", re.ASCII)
_CODE = re.compile(r"[a-z]+[A-Z]\w+|\w\w+(?:(?:\.|::)\w\w+)+|\w{3,}!?(?=\()|\w+!|@[\w-]+", re.ASCII)
_EVERYWHERE = ("readme.md", "package.json", "cargo.toml", "index.ts", "index.js", "mod.rs", "lib.rs", "__init__.py")
_NOT_FILES = frozenset(("node.js", "next.js", "vue.js", "three.js", ".net", "and/or", "ci/cd", "i/o"))


def post_files(postings: Postings, card: int, page: Page, situation: Situation) -> None:
    found = [(glob, CERTAIN, "") for glob in [*page.files, *page.avoid.files, *page.avoid.read]]
    if not page.files:  # a page that lists its files has said where it ends
        found += [(glob, points, "") for glob, points in _mentioned(situation)]
        for subject, share in situation.kinds_of_file:
            found += [(glob, _DESCRIBED + _FOR_WHOLE_TRIGGER * share, subject.name) for glob in subject.files]
    for pattern, points, kind in found:
        for anchor, glob in _anchored(pattern):
            reason = f"is about {kind}" if kind else f"matches {one_line(pattern, 60)}"
            postings.add(f"file {anchor}", card, points, glob, reason)
    if not page.files and not page.avoid.files:
        texts = dict.fromkeys(_warned_of(situation.in_action), _WRITTEN) | dict.fromkeys(page.avoid.text, NAMED)
        for text, points in texts.items():
            postings.add("written", card, points, text[:200])


def _mentioned(situation: Situation) -> Iterator[tuple[str, float]]:
    for mention in [*situation.in_trigger, *situation.in_action]:
        word = mention.words[0]
        if mention.is_command or word.lower() in _NOT_FILES or len(word) > 200:
            continue
        is_named = mention.is_negated or mention in situation.in_trigger
        if _FILE.fullmatch(word):
            is_ending = word.startswith(".") and word.rpartition(".")[2] in _ENDINGS.split() and word != ".env"
            if is_ending or word.lower() in _EVERYWHERE:
                yield f"*{word}" if is_ending else word, _IN_PASSING if is_named else 2 * _BROAD
            else:
                yield f"**/{word}", NAMED if is_named else _IN_PASSING
        elif _FOLDER.fullmatch(word):
            if "/" in word.rstrip("/") or mention.is_negated:
                yield f"**/{word}", NAMED if is_named else _IN_PASSING
            elif is_named and situation.share_of(terms(word)) >= MOST_OF_IT:
                yield f"**/{word}", NAMED
            else:  # one folder may hold half the project
                yield f"**/{word}", _BROAD + rarity(stem(word.rstrip("/"))) / 2


def _warned_of(in_action: list[Mention]) -> Iterator[str]:
    for mention in in_action:
        word = mention.words[0]
        if mention.is_negated and not mention.is_command and not _FILE.fullmatch(word) and (code := _CODE.match(word)):
            yield code[0]


@lru_cache(maxsize=4096)
def _anchored(pattern: str) -> list[tuple[str, str]]:
    globs = alternatives(pattern.replace("\\", "/")) if len(pattern) <= PATTERN_LIMIT else []
    return [(_anchor(glob.lower()), glob) for glob in globs if glob.strip("/.")]


def _anchor(glob: str) -> str:
    """The most telling plain part of a glob, in the form that a hook derives from a path."""
    parts = segments(glob)
    plain = [not {"*", "?"} & set(part) for part in parts]
    leading = plain.index(False) if False in plain else len(parts)
    if leading > 1 or (leading == 1 and not any(plain[1:])):
        return "/" + folders_of("/".join(parts[:leading]))[-1]
    if names := [part for part, is_plain in zip(parts, plain, strict=True) if is_plain]:
        return names[-1]
    _, dot, ending = parts[-1].rpartition(".")
    return f".{ending}" if dot and ending.isalnum() else ""
