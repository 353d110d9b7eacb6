"""Whether the user's prompt asks for the very thing that a guard stops. To forbid it or to mention it is not to ask."""

from __future__ import annotations

from superlearn.live.guard import filing_words
from superlearn.live.guarding.rules import Breach

PROMPT_LIMIT = 8000


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_AGAINST = _words(
    "no not never ever dont cannot cant shouldnt mustnt wont didnt doesnt stop quit avoid without instead rather than "
    "over from nor why if when whenever unless keep replace remove drop ban forbid how what who did does "
    "não nao nunca jamais evite sem nicht nie niemals kein pas"
)
_VERDICTS = _words("banned forbidden prohibited wrong broken breaks broke fails failed bad mistake never nicht")
_FILLERS = _words("a an the plain just this that it its command again quick also now then please ok okay yes and so o")
_USING = _words("use using with via usa usar")
_RUNNING = _USING | _words("run rerun execute try do call invoke rode ejecuta")
_VERBS = {
    "files": _words("edit change modify update patch fix write add append delete touch create rewrite tweak set bump"),
    "read": _words("read open show cat print look check inspect view see"),
    "text": _USING | _words("add put insert write include leave"),
    "tools": _RUNNING,
}
# Chinese and Japanese have no spaces, and Japanese puts its verb last, so these become words that open the clause.
_UNSPACED = {
    "not": ("不", "别", "別", "勿", "禁止", "为什么", "怎么", "ない", "なく", "ダメ", "だめ", "やめ", "うな", "なぜ"),
    "use": ("用", "运行", "执行", "使って", "実行して"),
}
_CLAUSE_ENDS = (". ", ", ", ": ", " - ", " but ", *";!?()—，。；！？、")


class Request:
    def __init__(self, prompt: str) -> None:
        text = prompt[:PROMPT_LIMIT].lower().replace("'", "").replace("’", "").replace("\n", " \n") + " "
        for ending in _CLAUSE_ENDS:
            text = text.replace(ending, "\n").replace(" \n", "\n") if ending != ". " else _end_sentences(text)
        self._clauses: list[list[str]] = []
        listing = False  # after "never use a", both "b" and "or c" are forbidden too
        for line in text.split("\n"):
            words = _clause_words(line)
            listing = listing and not (set(words[:2]) & _RUNNING and words[0] != "or")
            if words and not listing and not _VERDICTS.intersection(words[1:]):
                self._clauses.append(words[: next((at for at, word in enumerate(words) if word in _AGAINST), None)])
            listing = listing or (words != ["no"] and bool(_AGAINST.intersection(words)))

    def about(self, words: set[str] | None = None) -> str:
        """The clauses that ask for something, or only those with one of `words`, as a prompt that asks the same."""
        lines = [" ".join(clause) for clause in self._clauses if clause]
        return "\n".join(line for line in lines if words is None or words.intersection(filing_words(line)))

    def asks_for(self, breach: Breach) -> bool:
        kind, pattern = breach.rule["kind"], breach.rule["pattern"].lower()
        if kind == "commands":
            return self._asks_to_run(pattern, breach.rule.get("branches", []))
        path = breach.subject.lower()
        names = {pattern.strip("*/(")} | ({path, path.rpartition("/")[2]} if kind in ("files", "read") else set())
        for clause in self._clauses:
            verb = next((at for at, word in enumerate(clause) if word in _VERBS[kind]), len(clause))
            if any(word.removeprefix("./").rstrip("/") in names for word in clause[verb:]):
                return True
        return False

    def _asks_to_run(self, pattern: str, branches: list[str]) -> bool:
        program, *rest = [word.rpartition("/")[2] or word for word in pattern.split()]
        needed = {word.lstrip("-") for word in rest if word not in ("origin", "|", "&&")}
        for clause in self._clauses:
            words = [word.rpartition("/")[2] or word for word in clause if word not in _FILLERS]
            said = {part for word in words for part in (word.lstrip("-"), *word.split("-"))}
            said |= {"force"} if "-f" in words else set()
            if branches and not said.intersection(branches) and program not in words:
                continue  # "commit this" doesn't say "to master"
            before = [words[at - 1] if at else "" for at, word in enumerate(words) if word == program]
            if needed <= said and (_RUNNING.intersection(before) or ("" in before and _is_command_line(words))):
                return True
            if program == "git":
                if rest and needed <= said and _gives_order(clause, rest[0]):
                    return True
            elif _USING.intersection(before) and len(rest) == 1 and rest[0] in ("install", "add"):
                return True
        return False


def _end_sentences(text: str) -> str:
    """A dot with a space before it is an operand, as in `git add .`."""
    return text.replace(" . ", " \0 ").replace(". ", "\n").replace("\0", ".")


def _clause_words(line: str) -> list[str]:
    opening = [word for word, marks in _UNSPACED.items() if not line.isascii() and any(mark in line for mark in marks)]
    if opening:
        line = "".join(character if character.isascii() else " " for character in line)
    words = opening + [word for word in (word.strip('`"“”*@$>') for word in line.split()) if word]
    for at, word in enumerate(words[:-1]):
        polite = words[at - 1 : at] in (["can"], ["could"], ["would"], ["will"]) or words[at + 1] in (
            "can",
            "may",
            "to",
        )
        if word in ("you", "youre", "youve") and not polite:
            return words[:at]  # "you used yarn" reports and doesn't ask
    return words


def _is_command_line(words: list[str]) -> bool:
    return len(words) > 1 and not {"is", "was", "has", "isnt", "or", "should", "must", "will", "can"}.intersection(
        words
    )


def _gives_order(clause: list[str], verb: str) -> bool:
    """As "commit this" does, and "the last commit" does not."""
    openings = ("", "and", "then", "please", "now", "just", "you", "can", "may", "to", "lets", "also", "ok", "force")
    return any(
        word.removeprefix("force-") == verb and (clause[at - 1] if at else "") in openings
        for at, word in enumerate(clause)
    )
