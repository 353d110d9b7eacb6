"""What the user's notes in the client's memory say of reviews: false positives, and what matters more or less."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from superlearn.live.base.text import one_line
from superlearn.live.clients.claude_files import client_project_folder
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import read_text
from superlearn.pages.project import Project
from superlearn.proposals.findings.finding import DIMENSIONS
from superlearn.proposals.findings.project_file import REVIEWS

NOTE_LIMIT = 256_000
MOST_NOTES = 500
_HISTORY = re.compile(r"^#+ *review history *\n(.*?)(?=^#{1,2} |\Z)", re.I | re.M | re.S)
_SLUG = re.compile(r"`(\w+)`|(\w+(?:-\w+)*)")
_HEADER = re.compile(r"\A\s*---[ \t]*\n.*?\n---[ \t]*\n", re.DOTALL)
_HEADING = re.compile(r"^ {0,3}#.*", re.MULTILINE)
_ITEM = re.compile(r"^[ \t]*(?:[-*+•]|\d+[.)])[ \t]+", re.MULTILINE)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s|\n[ \t]*(?:\n|(?=[-*+•#]|\d+[.)] ))")
_CONTRAST = re.compile(r";|\b(?:but|however|whereas|while)\b|\b(?=unlike |except )", re.I)
_NOT = r"(?:not|n['’]t|never)"
_STILL_REAL = re.compile(
    rf"\b(?:still|keep|always|do) (?:be )?(?:flag|report|raise|a |an |real|count|matter|appl)|^(?:unlike|except)\b"
    rf"|{_NOT} (?:a false.positive|false.positives|fine|ok\b|cover|appl|exempt|excuse|confuse|ignore|whitelist)"
    r"|\b(?:is|are|remains?|stays?) (?:an? )?(?:real|valid|genuine)\b",
    re.I,
)
_STEP = re.compile(
    rf"(?P<negated>{_NOT} (?:\w+ ){{0,2}}?)?"
    r"(?:(?P<lower>de-?prioriti[sz]|low(?:er|est)?[ -]priority|\bignore|\bless important)"
    r"|prioriti[sz]|(?:high(?:er|est)?|top)[ -]priority|\bmatters? most|\bmost important)"
    rf"|(?P<indifferent>{_NOT} (?:\w+ )?(?:care|matter|priority))",
    re.I,
)


@dataclass
class Feedback:
    false_positives: dict[str, str] = field(default_factory=dict)  # the user's words, by the slug that they name
    priorities: dict[str, tuple[int, str]] = field(default_factory=dict)  # 1 or -1 and the words, by slug or dimension
    review_history: str = ""


def read_feedback(project: Project, problems: list[str]) -> Feedback:
    feedback = Feedback()
    for path in _notes(project)[:MOST_NOTES]:
        try:
            text, name = read_text(path, NOTE_LIMIT).replace("\xa0", " "), path.stem.lower().replace("_", "-")
        except SuperlearnError as error:
            problems.append(str(error))
            continue
        if name.startswith("feedback-fp-"):
            excused = false_positives(name.removeprefix("feedback-fp-"), text)
            feedback.false_positives = excused | feedback.false_positives
        elif name.startswith("feedback-review-"):
            feedback.priorities = priorities(name.removeprefix("feedback-review-"), text) | feedback.priorities
        elif found := _HISTORY.search(text):
            feedback.review_history = found[1].strip()
    return feedback


def _notes(project: Project) -> list[Path]:
    top = project.worktree
    own = Path(client_project_folder(project.store.root), "memory")
    folders = [own, top, top / REVIEWS, *sorted(top.glob(".claude/projects/*/memory"))]
    wanted = re.compile(r"feedback[_-](?:fp|review)[_-].*\.md|memory\.md", re.I)
    paths = (path for folder in folders if folder.is_dir() for path in sorted(folder.iterdir()))
    found = (path for path in paths if wanted.fullmatch(path.name))
    return [path for path in found if path.parent == own or Path(os.path.realpath(path)).is_relative_to(top)]


def false_positives(subject: str, text: str) -> dict[str, str]:
    """The user's words for each slug that a note excuses. One that it names as a real fault is not among them."""
    clauses = [clause.strip() for sentence in _SENTENCE_END.split(text) for clause in _CONTRAST.split(sentence)]
    real = {slug for clause in clauses if _STILL_REAL.search(clause) for slug in _slugs(clause)}
    body = _HEADER.sub("", text)
    entries = {slug: words for slug, words in _entries(body) if slug not in real}
    # A note that lists several slugs gives each its own reason.
    own = entries if len(entries) > 1 else {}
    return dict.fromkeys((_slugs(text) - real) | {subject}, _prose(body)) | own


def priorities(subject: str, text: str) -> dict[str, tuple[int, str]]:
    """1 or -1, and the user's sentence, for each slug or dimension that a note ranks."""
    found: dict[str, tuple[int, str]] = {}
    for sentence in map(_prose, _SENTENCE_END.split(_HEADER.sub("", text))):
        clauses = re.split(rf",|\band\b|{_CONTRAST.pattern}", sentence, flags=re.I)
        is_twofold = sum(bool(_STEP.search(clause)) for clause in clauses) > 1
        for clause in clauses if is_twofold else [sentence]:
            favoured, *others = re.split(r"\b(?:over|above|ahead of)\b", clause, maxsplit=1)
            if mark := _STEP.search(favoured):
                step = -1 if mark["indifferent"] or bool(mark["lower"]) != bool(mark["negated"]) else 1
                named = _subjects(favoured)
                if not named or subject not in DIMENSIONS:  # a note on one slug of a dimension doesn't rank the rest
                    named.add(subject)
                ranked = dict.fromkeys(named, step) | dict.fromkeys(_subjects("".join(others)), -step)
                found = {name: (rank, sentence) for name, rank in ranked.items()} | found
    return found


def _entries(body: str) -> Iterator[tuple[str, str]]:
    """Each section or list item that opens with a slug."""
    for part in re.split(rf"(?=^ {{0,3}}#)|{_ITEM.pattern}", body, flags=re.MULTILINE):
        opening = re.match(r"[#*`\s]*([^\W_]+(?:[-_][^\W_]+)+)[*`]*(?::[*]*| [-—–] |[ \t]*\n)", part)
        if opening and (words := _prose(part[opening.end() :])):
            yield opening[1].lower().replace("_", "-"), words


def _prose(text: str) -> str:
    return one_line(_ITEM.sub("", _HEADING.sub("", text)))


def _subjects(text: str) -> set[str]:
    words = {word for _, word in _SLUG.findall(text.lower())}
    return _slugs(text) | words.intersection(DIMENSIONS[:-1])


def _slugs(text: str) -> set[str]:
    """A slug of one word counts only in backticks, or any prose would name it."""
    found = _SLUG.findall(text.lower().replace("_", "-"))
    return {quoted or bare for quoted, bare in found if quoted or "-" in bare} - {"low-priority", "high-priority"}
