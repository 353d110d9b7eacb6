"""The rules in CLAUDE.md or AGENTS.md. Their pages point back to the file, and add recall and guards."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from superlearn.pages.header import load_header, split_header
from superlearn.pages.page import Only
from superlearn.upkeep.importing.entry import BadRow, Entry, Lesson, candidate_from
from superlearn.wording.outline import blocks
from superlearn.wording.prose import whole_sentences

_IMPERATIVE = re.compile(
    r"(?i)(?:[^:.]{1,40}: |(?:when|whenever|while|before|after|if|for|in|to) [^,]{1,120}, )?(?:use|run|keep|write|add"
    r"|put|place|name|follow"
    r"|store|check|make|ensure|update|commit|test|format|import|call|return|ask|read|create|include|pass|set|install|build"
    r"|do|no|only|wrap|log|validate|handle|treat|leave|stay|stick|indent|deploy|push|open|define|throw|raise|document"
    r"|mock|squash|rebase|sign|sort|pin|regenerate|restart|verify|answer|reply|respond|explain) "
)
_NORMATIVE = re.compile(
    r"(?i)\b(?:always|never|must|should|don['’]t|do not|avoid|prefer|instead of|we use|required|forbidden"
    r"|siempre|nunca|sempre|não"
    r"|всегда|никогда|не \w+(?:й|йте))\b|必须|不要|禁止|总是|始终|使用|必ず|しない|すること|ください"
)
_REFERS_BACK = re.compile(r"(?:It|They|That|These|Those|This(?! (?:project|repo|repository|codebase)\b)) ")
_LISTING = re.compile(r"`[^`]+` *[-–—:] |[|@]")  # describes a file or a command, or is a table row or an import


def read(path: Path, text: str, promoted_to: str) -> Iterator[Entry]:
    scope = _scope(text, promoted_to)
    for line, block, is_item, is_step in blocks(text):
        # A list item is one rule, and a paragraph may hold several.
        for said in [block] if is_item or _LISTING.match(block) else whole_sentences(block):
            if _is_rule(said, is_step):
                try:
                    yield Lesson(
                        candidate_from(path, said, "user-stated", promoted_to=promoted_to, relation="new", **scope)
                    )
                except ValueError as error:
                    yield BadRow.of(path, line, error)


def _is_rule(said: str, is_step: bool) -> bool:
    """A step of a procedure, or a sentence about the one before it, misleads when it is recalled alone."""
    if listing := _LISTING.match(said):
        return said[0] == "`" and bool(_NORMATIVE.match(said, listing.end()))
    return bool((_IMPERATIVE.match(said) and not is_step) or (_NORMATIVE.search(said) and not _REFERS_BACK.match(said)))


def _scope(text: str, place: str) -> dict[str, Any]:
    """A CLAUDE.md in a subfolder holds there alone, and so does a rules file for its `paths`."""
    globs = load_header(split_header(text)[0]).get("paths") or []
    globs = [glob.strip() for glob in re.split(r",(?![^{]*\})", globs)] if isinstance(globs, str) else globs
    globs = list(map(str, globs)) if isinstance(globs, list) else []
    folders = [re.split(r"[*?{\[]", glob)[0].rpartition("/")[0] for glob in globs]
    is_nested = Path(place).name.lower() in ("claude.md", "claude.local.md", "agents.md")
    if is_nested and (folder := place.rpartition("/")[0].removesuffix(".claude").rstrip("/")):
        folders = [folder]
    only = Only(dir=list(dict.fromkeys(folders))) if folders and all(folders) else None
    return {"files": globs, "only": only, "identity": " ".join([*globs, *folders])}
