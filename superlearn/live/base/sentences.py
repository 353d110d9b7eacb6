"""The one splitter of prose, and the one reader of negation. It serves only plain forms: a model reads the rest."""

from __future__ import annotations


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Words that can stand before the real opening of a clause.
FILLERS = _words("""
    please pls plz just ok okay yes yeah yep oh hmm ugh also and but so then now actually btw lets let's
    por favor y e pero mas mejor пожалуйста и но
""")
NEGATIONS = _words("""
    no not never don't dont cannot can't cant shouldn't mustn't won't stop avoid without nor
    não nao nunca jamás jamais evita evite не нет никогда нельзя nicht nie niemals kein pas
""")
_CONTRASTS = (("instead", "of"), ("rather", "than"))
_UNSPACED_NEGATIONS = ("不", "别", "別", "勿", "禁止", "ない", "なく", "ダメ", "だめ", "やめ", "うな")
_SENTENCE_ENDS = (". ", "! ", "? ", "。", "！", "？")
_CLAUSE_ENDS = (", ", "; ", ": ", " - ", *"()—，、；：")
_AROUND_A_WORD = "`\"'“”‘*,;:!?¡¿。！？"
_NO_END = ("e.g", "i.e", "etc", "vs")


class Clause:
    """Without its opening fillers. A negated clause opens with its negation, unless it is written without spaces."""

    def __init__(self, asks: bool, negated: bool = False) -> None:
        self.asks = asks  # its sentence is a question
        self.negated = negated
        self.typed: list[str] = []  # as written; a code span is one item, with its backticks
        self.words: list[str] = []  # in lower case, without quotes and punctuation; a code span gives each of its own


def sentences(text: str) -> list[str]:
    """As written, without list marks. A full stop in code, or one that stands alone as in `git add .`, ends nothing."""
    found = []
    for line in text.splitlines():
        first, _, rest = line.strip().partition(" ")
        is_item = first in ("-", "*", "•") or (first[:-1].isdigit() and first[-1] in ".)")
        line = (rest if is_item else line) + " "
        for end in _SENTENCE_ENDS:
            line = line.replace(end, f"{end}\n")
        sentence = ""
        for piece in line.split("\n"):
            sentence += piece
            last_word = sentence.rstrip().rpartition(" ")[2].lstrip("(")
            if not (sentence.count("`") % 2 or last_word == "." or last_word[:-1].lower() in _NO_END):
                found.append(sentence.strip())
                sentence = ""
        found.append(sentence.strip())
    return [sentence for sentence in found if sentence]


def clauses(text: str) -> list[Clause]:
    """A negation cuts its clause in two, so "use pnpm not npm" wants one thing and refuses another."""
    found: list[Clause] = []
    for sentence in sentences(text.replace("\0", "").replace("’", "'")):
        body = sentence if sentence.endswith(" .") else sentence.removesuffix(".")
        parts = (body.replace("`", " ") if body.count("`") % 2 else body).split("`")
        prose, spans = " \0 ".join(parts[::2]) + " ", parts[1::2][::-1]
        for end in _CLAUSE_ENDS:
            prose = prose.replace(end, "\n")
        for piece in prose.split("\n"):
            typed = [f"`{spans.pop()}`" if word == "\0" else word for word in piece.split()]
            found += _cut_at_negations(typed, sentence.endswith(("?", "？")))
    return found


def _cut_at_negations(typed: list[str], asks: bool) -> list[Clause]:
    found = [Clause(asks)]
    for item, following in zip(typed, [*typed[1:], ""], strict=False):
        word = item.lower().strip(_AROUND_A_WORD)
        grammar = "" if item.startswith("`") else word
        if (grammar in NEGATIONS or (grammar, following) in _CONTRASTS) and not found[-1].negated:
            found.append(Clause(asks, negated=True))
        elif grammar in ("but", "then") or (grammar == "and" and not found[-1].negated):
            found.append(Clause(asks))
        if found[-1].words or grammar not in FILLERS:
            found[-1].typed.append(item)
            found[-1].words += word.split()
            found[-1].negated |= not grammar.isascii() and any(mark in grammar for mark in _UNSPACED_NEGATIONS)
    return [clause for clause in found if clause.words]
