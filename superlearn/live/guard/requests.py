"""Whether the user's prompt asks for the very thing that a guard stops. To forbid it or to mention it is not to ask."""

from __future__ import annotations

from superlearn.live.guard.objections import filing_words
from superlearn.live.guard.rules import Breach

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
_SIDE_JOBS = _words("publish pack view info audit login whoami link outdated list ls show freeze config cache")
_VERBS = {
    "files": _words("edit change modify update patch fix write add append delete touch create rewrite tweak set bump"),
    "read": _words("read open show cat print look check inspect view see whats"),
    "text": _USING | _words("add put insert write include leave import install upgrade update bump"),
    "tools": _RUNNING,
}
# Chinese and Japanese have no spaces, and Japanese puts its verb last, so these become words that open the clause.
_UNSPACED = {
    "not": ("不", "别", "別", "勿", "禁止", "为什么", "怎么", "ない", "なく", "ダメ", "だめ", "やめ", "うな", "なぜ"),
    "use": ("用", "运行", "执行", "使って", "実行して"),
}
_SENTENCE_ENDS = (". ", " but ", *";!?。；！？")
_CLAUSE_ENDS = (", ", ": ", " - ", *"()—，、")


class Request:
    def __init__(self, prompt: str) -> None:
        self._clauses: list[list[str]] = []
        under_ban = False  # in the list below a line such as "Never do these:"
        prompt = prompt[:PROMPT_LIMIT].lower().replace("'", "").replace("’", "").replace("what is in ", "whats in ")
        for line in prompt.split("\n"):
            item = line.strip()
            item = item.partition(" ")[2] if _is_bullet(item.partition(" ")[0]) else item
            if item and not (under_ban and item != line.strip()):
                under_ban = item.endswith(":") and bool(_AGAINST.intersection(_clause_words(item[:-1])))
                for sentence in _split(f"{item} ".replace(" . ", " \0 "), _SENTENCE_ENDS):
                    self._clauses += _asking_clauses(sentence.replace("\0", "."))

    def about(self, words: set[str] | None = None) -> str:
        """The clauses that ask for something, or only those with one of `words`, as a prompt that asks the same."""
        lines = [" ".join(clause) for clause in self._clauses if clause]
        return "\n".join(line for line in lines if words is None or words.intersection(filing_words(line)))

    def asks_for(self, breach: Breach) -> bool:
        kind, pattern = breach.rule["kind"], breach.rule["pattern"].lower()
        if library := breach.rule.get("library"):
            kind, pattern = "text", library
        elif kind == "commands":
            return self._asks_to_run(pattern, breach.rule.get("branches", [])) and not self._asks_otherwise(breach)
        path = breach.subject.lower()
        names = {pattern.strip("*/(").removeprefix(": ").removeprefix("as ")} | (
            {path, path.rpartition("/")[2]} if kind in ("files", "read") else set()
        )
        for clause in self._clauses:
            verb = next((at for at, word in enumerate(clause) if word in _VERBS[kind]), len(clause))
            if any(word.removeprefix("./").rstrip("/") in names for word in clause[verb:]):
                return True
        return False

    def _asks_otherwise(self, breach: Breach) -> bool:
        """To ask for `npm publish` is not to ask for `npm install`."""
        program = breach.rule["pattern"].lower()
        pairs = (pair for clause in self._clauses for pair in zip(clause, [*clause[1:], ""], strict=False))
        asked = {following for word, following in pairs if word == program}
        return bool(asked) and asked <= _SIDE_JOBS and not breach.verbs <= asked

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


def _is_bullet(word: str) -> bool:
    return word in ("-", "*", "•") or word.rstrip(".)").isdigit()


def _split(text: str, endings: tuple[str, ...]) -> list[str]:
    for ending in endings:
        text = text.replace(ending, "\n")
    return text.split("\n")


def _asking_clauses(sentence: str) -> list[list[str]]:
    """The words of each clause up to where it turns against something."""
    clauses, listing = [], False  # after "never use a", both "b" and "or c" are forbidden too
    for words in filter(None, map(_clause_words, _split(sentence, _CLAUSE_ENDS))):
        listing = listing and not (set(words[:2]) & _RUNNING and words[0] != "or")
        if not listing and not _VERDICTS.intersection(words[1:]) and words[0] != "should":
            clauses.append(words[: next((at for at, word in enumerate(words) if word in _AGAINST), None)])
        listing = listing or (words != ["no"] and bool(_AGAINST.intersection(words)))
        if words in (["never"], ["dont"], ["do", "not"]):
            break
    return clauses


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
