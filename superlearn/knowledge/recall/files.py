"""The files at which a page applies: those it lists, those it mentions, and the kind that its trigger describes."""

import re
from collections.abc import Iterator
from functools import lru_cache

from superlearn.knowledge.page import Page
from superlearn.knowledge.recall.mentions import Mention
from superlearn.knowledge.recall.postings import Postings
from superlearn.knowledge.recall.subjects import Subject
from superlearn.live.globs import PATTERN_LIMIT, alternatives, segments
from superlearn.live.recall.by_file import NAMED
from superlearn.live.recall.index import CERTAIN, folders_of
from superlearn.live.text import one_line

_IN_PASSING = 1.0
_DESCRIBED, _FOR_WHOLE_TRIGGER = 0.6, 0.85
_WRITTEN = 1.2
_ENDINGS = (
    "py pyi js jsx mjs ts tsx rs go rb java kt kts swift dart cs php ex exs c h cpp zig tf tfvars sql md mdx rst txt json "
    "jsonc yaml yml toml ini cfg lock xml html css scss sh proto graphql gradle plist pbxproj mod sum env snap prisma csv"
)
_FILE = re.compile(rf"[\w*./-]*\.(?:{'|'.join(_ENDINGS.split())})|\.[a-z][\w.-]{{2,}}|[A-Z][a-z]+file", re.ASCII)
_FOLDER = re.compile(r"[\w.*-]+/(?:[\w.*-]+/?)*", re.ASCII)
_CODE = re.compile(r"[a-z]+[A-Z]\w+|\w\w+(?:(?:\.|::)\w\w+)+|\w{3,}!?(?=\()|\w+!|@[\w-]+", re.ASCII)
_NOT_FILES = frozenset(("node.js", "next.js", "vue.js", "three.js", ".net", "and/or", "ci/cd", "i/o"))


def post_files(
    postings: Postings,
    card: int,
    page: Page,
    in_trigger: list[Mention],
    in_action: list[Mention],
    kinds: list[tuple[Subject, float]],
) -> None:
    found = [(glob, CERTAIN, "") for glob in [*page.files, *page.avoid.files, *page.avoid.read]]
    if not page.files:  # a page that lists its files has said where it ends
        found += [(glob, points, "") for glob, points in _mentioned(in_trigger, in_action)]
        for subject, share in kinds:
            found += [(glob, _DESCRIBED + _FOR_WHOLE_TRIGGER * share, subject.name) for glob in subject.files]
    for pattern, points, kind in found:
        for anchor, glob in _anchored(pattern):
            reason = f"is about {kind}" if kind else f"matches {one_line(pattern, 60)}"
            postings.add(f"file {anchor}", card, points, glob, reason)
    for text, points in (
        dict.fromkeys(_warned_of(in_action), _WRITTEN) | dict.fromkeys(page.avoid.text, NAMED)
    ).items():
        if not page.files and not page.avoid.files:
            postings.add("written", card, points, text[:200])


def _mentioned(in_trigger: list[Mention], in_action: list[Mention]) -> Iterator[tuple[str, float]]:
    for mention in [*in_trigger, *in_action]:
        word = mention.words[0]
        if mention.is_command or word.lower() in _NOT_FILES or len(word) > 200:
            continue
        is_named = mention.is_negated or mention in in_trigger
        if _FILE.fullmatch(word):
            is_ending = word.startswith(".") and word.rpartition(".")[2] in _ENDINGS.split() and word != ".env"
            yield f"*{word}" if is_ending else f"**/{word}", NAMED if is_named and not is_ending else _IN_PASSING
        elif _FOLDER.fullmatch(word):
            is_broad = word.count("/") == 1 and word.startswith(("src/", "lib/", "app/")) and word.endswith("/")
            yield f"**/{word}", 0.6 if is_broad else NAMED if is_named else _IN_PASSING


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
