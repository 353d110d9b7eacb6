"""Splits a shell line into words and operators, in one pass. Broken syntax gives the nearest reading."""

from __future__ import annotations

NESTING_LIMIT = 16
SUBSTITUTED = "$()"  # stands in a word for output that is unknown until the line runs

REDIRECTIONS = ("<<<", "<<-", "&>>", "<<", ">>", "&>", ">&", "<&", ">|", "<>", "<", ">")
_OPERATORS = (";;&", *REDIRECTIONS, "&&", "||", ";;", ";&", "|&", "|", "&", ";", "(", ")", "\n")
_WORD_ENDS = frozenset(" \t\r\n|&;()<>")
_NOT_PLAIN = _WORD_ENDS | frozenset("'\"\\$`")
_NOT_PLAIN_IN_QUOTES = frozenset('"\\$`')


class Word:
    def __init__(self) -> None:
        self.text = ""
        self.quoted = False
        self.bare_start = ""  # the text before any quote or expansion, where a keyword or a `NAME=` must stand
        self.substitutions: list[list[Word | str]] = []
        self.document = ""  # the body of the here-document that this word delimits


class Scanner:
    def __init__(self, text: str, depth: int = 0) -> None:
        self._text, self._at, self._depth = text, 0, depth
        self._open_documents: list[tuple[Word, bool]] = []

    def tokens(self, *, until_parenthesis: bool = False) -> list[Word | str]:
        """Operators are strings."""
        text, parentheses, cases = self._text, 0, 0
        tokens: list[Word | str] = []
        while self._at < len(text):
            character = text[self._at]
            if character in " \t\r":
                self._at += 1
            elif text.startswith("\\\n", self._at):
                self._at += 2
            elif character == "#":
                self._at = self._find("\n")
            elif text.startswith("((", self._at):
                self._skip_pair("(", ")")
            elif character in _WORD_ENDS and not text.startswith(("<(", ">("), self._at):
                operator = self._operator()
                if operator == ")" and until_parenthesis and not parentheses and not cases:
                    break
                parentheses = max(0, parentheses + (operator == "(") - (operator == ")"))
                tokens.append(operator)
            else:
                word, previous = self._word(), tokens[-1] if tokens else "\n"
                if previous in ("<<", "<<-"):
                    self._open_documents.append((word, previous == "<<-"))
                elif isinstance(previous, str) or previous.text in ("do", "then", "else"):
                    cases = max(0, cases + (word.text == "case") - (word.text == "esac"))
                if not (word.text.isdigit() and not word.quoted and text.startswith(("<", ">"), self._at)):
                    tokens.append(word)
        return tokens

    def _find(self, ending: str) -> int:
        found = self._text.find(ending, self._at)
        return len(self._text) if found < 0 else found

    def _take_until(self, ending: str) -> str:
        start, self._at = self._at, self._find(ending) + 1
        return self._text[start : self._at - 1]

    def _take_plain(self, stops: frozenset[str]) -> str:
        text, start, end = self._text, self._at, self._at
        while end < len(text) and text[end] not in stops:
            end += 1
        self._at = end
        return text[start:end]

    def _take_escaped(self, ending: str) -> str:
        """The text up to an `ending` that has no backslash before it."""
        stops = frozenset((ending, "\\"))
        parts = [self._take_plain(stops)]
        while self._text.startswith("\\", self._at):
            escaped = self._text[self._at + 1 : self._at + 2]
            self._at += 2
            parts += [escaped if escaped in stops else "\\" + escaped, self._take_plain(stops)]
        self._at += 1
        return "".join(parts)

    def _skip_pair(self, opening: str, closing: str) -> str:
        start, level = self._at, 0
        for end in range(start, len(self._text)):
            level += (self._text[end] == opening) - (self._text[end] == closing)
            if not level:
                self._at = end + 1
                return self._text[start : self._at]
        self._at = len(self._text)
        return self._text[start:]

    def _operator(self) -> str:
        operator = next(known for known in _OPERATORS if self._text.startswith(known, self._at))
        self._at += len(operator)
        if operator == "\n":
            for delimiter, indented in self._open_documents:
                self._read_document(delimiter, indented)
            self._open_documents = []
        return operator

    def _read_document(self, delimiter: Word, indented: bool) -> None:
        lines = []
        while self._at < len(self._text):
            line = self._take_until("\n").rstrip("\r")
            if (line.lstrip("\t") if indented else line) == delimiter.text:
                break
            lines.append(line)
        delimiter.document = "\n".join(lines)
        if not delimiter.quoted and "$(" in delimiter.document and self._depth < NESTING_LIMIT:
            body = Scanner(delimiter.document, self._depth + 1)
            while body._at < len(body._text):
                body._double_quoted(delimiter)

    def _word(self) -> Word:
        word, text = Word(), self._text
        word.bare_start = self._take_plain(_NOT_PLAIN)
        parts = [word.bare_start]
        if not word.bare_start and text.startswith(("<(", ">("), self._at):
            parts.append(self._substitution(word))
        elif word.bare_start.endswith("=") and text.startswith("(", self._at):
            parts.append(self._skip_pair("(", ")"))
        while self._at < len(text) and text[self._at] not in _WORD_ENDS:
            parts += [self._special_part(word), self._take_plain(_NOT_PLAIN)]
        word.text = "".join(parts)
        return word

    def _special_part(self, word: Word) -> str:
        pair = self._text[self._at : self._at + 2]
        if pair[0] in "$`" and pair != "$'":
            return self._expansion(word)
        self._at += 2 if pair[0] in "$\\" else 1
        if pair == "\\\n":
            return ""
        word.quoted = True
        if pair[0] == "\\":
            return pair[1:]
        if pair[0] == '"':
            return self._double_quoted(word)
        return self._take_escaped("'") if pair == "$'" else self._take_until("'")

    def _double_quoted(self, word: Word) -> str:
        parts = [self._take_plain(_NOT_PLAIN_IN_QUOTES)]
        while (pair := self._text[self._at : self._at + 2]) and pair[0] != '"':
            if pair[0] == "\\":
                self._at += 2
                parts.append("" if pair == "\\\n" else pair[1:] if pair[1:] in _NOT_PLAIN_IN_QUOTES else pair)
            else:
                parts.append(self._expansion(word))
            parts.append(self._take_plain(_NOT_PLAIN_IN_QUOTES))
        self._at += 1
        return "".join(parts)

    def _expansion(self, word: Word) -> str:
        if self._text.startswith("$(", self._at) and not self._text.startswith("$((", self._at):
            return self._substitution(word)
        self._at += 1
        if self._text[self._at - 1] == "`":
            inner = self._take_escaped("`")
            if self._depth < NESTING_LIMIT:
                word.substitutions.append(Scanner(inner, self._depth + 1).tokens())
            return SUBSTITUTED
        if self._text.startswith("(", self._at):
            return "$" + self._skip_pair("(", ")")
        return "$" + self._skip_pair("{", "}") if self._text.startswith("{", self._at) else "$"

    def _substitution(self, word: Word) -> str:
        if self._depth >= NESTING_LIMIT:
            self._at += 1
            self._skip_pair("(", ")")
            return SUBSTITUTED
        self._at += 2
        self._depth += 1
        word.substitutions.append(self.tokens(until_parenthesis=True))
        self._depth -= 1
        return SUBSTITUTED
