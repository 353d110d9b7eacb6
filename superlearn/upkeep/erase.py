"""Recognises a lesson that is being forgotten, and takes it out of every file and table that superlearn keeps."""

import os
import re
import struct
from collections.abc import Iterable, Iterator
from pathlib import Path

import orjson

from superlearn.compiler.cache_writer import cache_without
from superlearn.compiler.outcomes import forget_outcomes
from superlearn.live.base import files, trace
from superlearn.live.base.text import digest
from superlearn.memory.backup import every_copy
from superlearn.memory.editing import Memory
from superlearn.memory.journal import PENDING_DOC_UPDATES
from superlearn.pages.compiled import Compilations
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.evidence import without_quote
from superlearn.pages.files import locked, text_of, write_file
from superlearn.pages.page import Page
from superlearn.pages.page_reader import parse_page
from superlearn.pages.page_writer import render
from superlearn.pages.project import OUTSIDE_SANDBOX, Project
from superlearn.pages.state import FILE as STATE_FILE
from superlearn.pages.state import State
from superlearn.upkeep.typed_prompts import trace_records
from superlearn.wording.relation import relate_texts
from superlearn.wording.terms import terms

_FOLDERS = ("trace.archive", "session-state", "local")
_DATA_KEYS = ("ts", "ref", "session", "event", "key", "branch", "dir", "kind", "status")
_SENTENCE = re.compile(r"(?<=[.!?] )|(?<=[。！？\n])")
_SPOKEN_KEYS = ("text", "target", "error")
_NAMING_KEYS = ("topic", "topics", "target", "superseded", "mark", "value")
_SHORTEST_NEEDLE = 8
_MOST_OF_IT = 0.75


def folded(text: str) -> str:
    return " ".join(text.casefold().split()).strip(" .!。…")


def _clues(action: str) -> set[str]:
    """The openings of its telling words, and its single ideographs."""
    return {word[:4] for word in re.findall(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+", folded(action)) if terms(word)}


def _watched_texts(pages: Iterable[Page], compilations: Compilations) -> set[str]:
    """A session's log of finished calls notes which of these each call wrote."""
    checks = [check for page in pages for each in (page, compilations.of(page)) if each for check in each.checks]
    patterns = [
        pattern for check in checks for part in (check.when, check.unless, check.first, check.then) for pattern in part
    ]
    return {text.lower() for pattern in patterns for text in pattern.text}


class Scrubber:
    """Knows the `gone` pages by name, by the events that they cite and by their words. `kept` pages are spared."""

    def __init__(self, gone: list[Page], kept: list[Page], compilations: Compilations) -> None:
        self.topics = {page.topic for page in gone}
        self.refs = {item.ref for page in gone for item in page.evidence if item.kind != "contradiction"}
        quotes = [item.quote for page in gone for item in page.evidence if item.ref in self.refs]
        texts = [*(page.action for page in gone), *(page.why for page in gone), *quotes]
        needles = {folded(part) for text in texts for part in _SENTENCE.split(text)}
        self._needles = [needle for needle in needles if len(needle.encode()) >= _SHORTEST_NEEDLE]
        self._actions = {page.action: terms(page.action) for page in gone}
        self._clues = [_clues(text) for text in self._actions]
        self._spared = {folded(part) for page in kept for part in _SENTENCE.split(page.action)}
        self._spared -= {folded(page.action) for page in gone}
        self._watched = _watched_texts(gone, compilations)
        self._watched -= _watched_texts(kept if self._watched else [], compilations)
        names = "|".join(map(re.escape, self.topics))
        # A name of one word is also a word, so it counts only where a name is expected.
        hyphenated = "|".join(re.escape(topic) for topic in self.topics if "-" in topic) or "(?!)"
        self._names = re.compile(rf"(?:\*\* |\[\[)(?:{names})(?: \(|\]\])|(?<![\w-])(?:{hyphenated})(?![\w-])")

    def may_mention(self, text: str) -> bool:
        """A quick look, since reading every sentence of a full archive would take most of a minute."""
        plain = folded(text)
        if any(needle in plain for needle in self._needles) or any(topic in text for topic in self.topics):
            return True
        return any(2 * sum(clue in plain for clue in clues) > len(clues) - (len(clues) < 3) for clues in self._clues)

    def mentions(self, sentence: str) -> bool:
        plain = folded(sentence)
        if not plain or plain in self._spared or not self.may_mention(sentence):
            return False
        if self._names.search(sentence):
            return True
        quoted, words = any(needle in plain for needle in self._needles), terms(sentence)
        near = [action for action, own in self._actions.items() if len(own & words) >= min(len(own), 1)]
        relations = {relate_texts(sentence, action) for action in near}
        if "same" in relations or relations & {"reverses", "conflicts"}:
            return "same" in relations  # the opposite of a forgotten rule is another lesson
        return quoted or any(
            len(own) > 2 and len(own & words) >= _MOST_OF_IT * len(own) for own in self._actions.values()
        )

    def is_gone(self, page: Page) -> bool:
        is_spared = all(folded(part) in self._spared for part in _SENTENCE.split(page.action))
        return not is_spared and any(relate_texts(page.action, action) == "same" for action in self._actions)

    def page(self, page: Page) -> Page:
        """Another page may link to a forgotten one, or quote the prompt that taught both."""
        why = page.why
        for link in (re.escape(f"[[{topic}]]") for topic in self.topics if f"[[{topic}]]" in page.why):
            why = re.sub(rf" ?See {link}\.|{link} and | and {link}|{link}", "", why).strip()
        names = {key: "" for key in ("supersedes", "superseded_by") if getattr(page, key) in self.topics}
        evidence = [
            without_quote(item) if item.ref in self.refs and self.prose(item.quote) != item.quote else item
            for item in page.evidence
        ]
        return page.with_(why=why, evidence=evidence, **names)

    def prose(self, text: str) -> str:
        if not self.may_mention(text):
            return text
        sentences = _SENTENCE.split(text)
        kept = [sentence for sentence in sentences if not self.mentions(sentence)]
        return text if len(kept) == len(sentences) else "".join(kept).strip()

    def lines(self, text: str) -> str:
        """For logs and lists, where half a line means nothing."""
        return "".join(line for line in text.splitlines(keepends=True) if not self._in_line(line))

    def cell(self, text: str) -> str:
        """A stored value, which may be JSON."""
        try:
            value = orjson.loads(text) if text.startswith(("{", "[")) else None
        except orjson.JSONDecodeError:
            value = None
        if value is None:
            return self.prose(text)
        scrubbed = self._value(value, "")
        return text if scrubbed == value else orjson.dumps(scrubbed).decode()

    def _in_line(self, line: str) -> bool:
        if line.startswith("- ") and (logged := re.search(r"\*\* (\S+) \((?:project|team|personal)\) by ", line)):
            return logged[1] in self.topics
        return any(needle in folded(line) for needle in self._needles) or self.prose(line) != line

    def _value(self, value: object, key: str) -> object:
        if isinstance(value, dict):
            is_cited = isinstance(value.get("ref"), str) and value["ref"] in self.refs
            return {
                name: "" if is_cited and name in _SPOKEN_KEYS and isinstance(item, str) else self._value(item, name)
                for name, item in value.items()
            }
        if isinstance(value, list):
            pairs = ((item, self._value(item, key)) for item in value)
            return [scrubbed for item, scrubbed in pairs if scrubbed != "" or item == ""]
        if not isinstance(value, str) or key in _DATA_KEYS:
            return value
        is_named = key in _NAMING_KEYS and value.removeprefix("denied ") in self.topics
        return "" if is_named or (key == "texts" and value.lower() in self._watched) else self.cell(value)


def erase(memory: Memory, gone: list[Page]) -> None:
    """All but the page files themselves. Call in `holding_words`. The home comes first, since it may refuse."""
    project, topics = memory.project, {page.topic for page in gone}
    kept = [page for page in memory.pages.values() if page.topic not in topics]
    scrubber = Scrubber(gone, kept, Compilations(memory.state))
    for copy in every_copy(project):
        try:
            _scrub_copy(copy, scrubber)
        except (OSError, SuperlearnError) as error:
            problem = f"{copy}: this spare copy can't be changed, so the page is not forgotten; {OUTSIDE_SANDBOX}"
            raise SuperlearnError(problem) from error
    for shelf in ("project", "personal"):
        for page in [page for topic, page in memory.shelves.on[shelf].items() if topic not in topics]:
            memory.save(scrubber.page(page), page.shelf)
    still_open = _marks_of_open_sessions(project)
    with locked(project.make("local") / trace.LOCK_FILE, 10):
        _scrub_file(Path(project.store.trace), scrubber)
    for path in _files(project):
        if path.name.startswith("cache-"):
            _scrub_cache(path, topics)
        elif path.suffix in (".damaged", ".html") or path.name.startswith(("built-", "parsed-")):
            path.unlink(missing_ok=True)  # can't be edited, and nothing depends on them
        elif path.suffix == ".tmp":  # left by a killed write
            if scrubber.may_mention(files.read(str(path), 1 << 28).decode("utf-8", "replace")):
                path.unlink(missing_ok=True)
        elif not path.name.startswith(STATE_FILE) and path.suffix != ".lock" and path.name not in still_open:
            _scrub_file(path, scrubber)
    project.parsed.clear()
    _scrub_state(memory.state, scrubber)


def _scrub_copy(path: Path, scrubber: Scrubber) -> None:
    """The same lesson may be there under another name, and another page may quote it."""
    text = text_of(path.read_bytes(), "replace")
    if path.stem not in scrubber.topics and not scrubber.may_mention(text):
        return
    try:
        page = parse_page(text, path, "project")
    except SuperlearnError:
        page = None
    if path.stem in scrubber.topics or (page and scrubber.is_gone(page)):
        path.unlink()
    elif not page:
        _scrub_file(path, scrubber)
    elif (scrubbed := scrubber.page(page)) != page:
        write_file(path, render(scrubbed, page, text))


def _scrub_cache(path: Path, topics: set[str]) -> None:
    """A session in a container may be using it, and keeps its other guards."""
    try:
        write_file(path, cache_without(files.read(str(path), 1 << 30), topics), mode=0o600, sync=False)
    except (ValueError, LookupError, TypeError, struct.error):
        path.unlink(missing_ok=True)


def _scrub_state(state: State, scrubber: Scrubber) -> None:
    with state.transaction():
        for topic in scrubber.topics:
            forget_outcomes(state, topic)
        for ref in scrubber.refs:  # a model that read the emptied prompt would withdraw its other lessons
            state.rows("UPDATE backlog SET status = 'read', episode = '' WHERE ref = ?", ref)
        for wish, data in state.rows("SELECT wish, data FROM wishes"):  # one wish is said in many words
            if scrubber.cell(data) != data:
                state.rows("DELETE FROM wishes WHERE wish = ?", wish)
        for (table,) in state.rows("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"):
            _scrub_table(state, _quoted(table), scrubber)


def _files(project: Project) -> Iterator[Path]:
    yield project.shelf("project") / PENDING_DOC_UPDATES
    for folder in (project.folder, project.shelf("project"), project.shelf("personal")):
        yield from folder.glob(".superlearn-*.tmp")
    for name in _FOLDERS:
        if not (project.folder / name).is_symlink():
            for top, _, names in os.walk(project.folder / name):
                yield from (Path(top, name) for name in names)


def _marks_of_open_sessions(project: Project) -> set[str]:
    """These hold names alone, which the next prompt needs in order to withdraw the rule from the agent."""
    last_events = {record.session: record.event for record in trace_records(project)}
    return {f"{digest(session, '')}.marks" for session, event in last_events.items() if event != "session:end"}


def _scrub_file(path: Path, scrubber: Scrubber) -> None:
    if path.is_symlink() or not path.is_file():
        return
    status, text = path.stat(), path.read_bytes().decode("utf-8", "surrogateescape")
    if path.suffix == ".jsonl":
        scrubbed = "\n".join(map(scrubber.cell, text.split("\n")))
    elif path.suffix == ".marks":
        scrubbed = "\n".join(line for line in text.split("\n") if scrubber.topics.isdisjoint(re.split(r"[\s/]", line)))
    else:
        scrubbed = scrubber.cell(text) if path.suffix in (".json", ".prompt") else scrubber.lines(text)
    if scrubbed != text:
        if path.suffix in (".news", ".problem") and not scrubbed:
            path.unlink()
            return
        write_file(path, scrubbed.encode("utf-8", "surrogateescape"))
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))  # archives and handoffs expire by age


def _scrub_table(state: State, table: str, scrubber: Scrubber) -> None:
    """Other modules own the tables, so this goes by content. The connection overwrites what it deletes."""
    cursor = state.db.execute(f"SELECT * FROM {table}")
    columns = [column[0] for column in cursor.description]
    for row in cursor.fetchall():
        cells = dict(zip(columns, row, strict=True))
        this_row = " AND ".join(f"{_quoted(column)} IS ?" for column in columns)
        scrubbed = {
            column: _scrub_cell(value, scrubber) for column, value in cells.items() if column not in ("key", "ts")
        }
        if cells.get("topic") in scrubber.topics:
            state.rows(f"DELETE FROM {table} WHERE {this_row}", *row)
        elif changed := {column: value for column, value in scrubbed.items() if value != cells[column]}:
            settings = ", ".join(f"{_quoted(column)} = ?" for column in changed)
            state.rows(f"UPDATE OR REPLACE {table} SET {settings} WHERE {this_row}", *changed.values(), *row)


def _scrub_cell(value: object, scrubber: Scrubber) -> object:
    if isinstance(value, bytes):
        return scrubber.cell(value.decode("utf-8", "surrogateescape")).encode("utf-8", "surrogateescape")
    return scrubber.cell(value) if isinstance(value, str) else value


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
