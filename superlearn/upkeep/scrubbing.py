"""Recognises what is being forgotten, and takes it out of text and of JSON."""

import re
from collections.abc import Iterable

import orjson

from superlearn.pages.page import Page
from superlearn.wording.relation import relate_texts
from superlearn.wording.terms import terms

_SENTENCE = re.compile(r"(?<=[.!?] )|(?<=[。！？\n])")
_SPOKEN_KEYS = ("text", "target", "error")
_NAMING_KEYS = ("topic", "topics", "target", "superseded")
_SHORTEST_NEEDLE = 8
_MOST_OF_IT = 0.75


def folded(text: str) -> str:
    return " ".join(text.casefold().split()).strip(" .!。…")


def _clues(action: str) -> set[str]:
    """The openings of its telling words, and its single ideographs."""
    return {word[:4] for word in re.findall(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+", folded(action)) if terms(word)}


class Scrubber:
    """Knows the `gone` pages by name, by the events that they cite and by their words. `kept` pages are spared."""

    def __init__(self, gone: list[Page], kept: Iterable[Page]) -> None:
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
        if not isinstance(value, str) or key in (
            "ts",
            "ref",
            "session",
            "event",
            "key",
            "branch",
            "dir",
            "kind",
            "status",
        ):
            return value
        return "" if key in _NAMING_KEYS and value in self.topics else self.cell(value)
