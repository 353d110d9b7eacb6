"""Whether a model's words come from the user's."""

import re
from functools import cached_property

from rapidfuzz import fuzz

from superlearn.compiler.vocabulary import rarity
from superlearn.live.base.sentences import clauses
from superlearn.live.base.terms import terms
from superlearn.summarizer.episode import PromptEpisode
from superlearn.wording.prose import read_prose

_QUOTE_LIKENESS = 92  # a model can't help mending a typing mistake
_ECHO_LENGTH = 40
_SEEN_SHARE = 0.3
_PLAIN = str.maketrans("‘’“”，：", "''\"\",:", "`*")
_CODE = re.compile(r"`([^`]+)`")
_NAME = re.compile(r"(?<![\w-])--?[a-z][\w-]*|[\w~.-]*\w(?:[._]\w[\w-]*)+|(?<!\S)[~.]?/[\w./-]+|\$\w+", re.A | re.I)
_NO_NAMES = ("e.g", "i.e", "git")  # people say "stash" for `git stash`
_PURPOSE = re.compile(r" (?:to|for|when) [^,;]*$")
_ASIDE = re.compile(r" \(([^()]*)\)")  # it belongs to the clause around it
_WEAK = set(terms("use run make add keep write"))


def plain(text: str) -> str:
    return " ".join(text.replace("\\u0040", "@").replace("\\u0024", "$").translate(_PLAIN).split())


def words_of(text: str) -> set[str]:
    return {term for term in terms(text) if rarity(term)} - _WEAK


def occurs(name: str, text: str) -> bool:
    """As whole words, so that `pnpm` doesn't vouch for `npm`."""
    pattern = r"[\s_-]*".join(map(re.escape, re.split(r"(?<=\w)[\s_-]+", plain(name).strip("./@():,'\""))))
    return not pattern or bool(re.search(rf"(?<![a-z0-9]){pattern}(?:e?s|ing|ed)?(?![a-z0-9])", plain(text), re.I))


def names_in(text: str) -> list[str]:
    """The words that could be run or opened: code, flags, paths, hosts and identifiers."""
    code = [word for span in _CODE.findall(text) for word in span.split() if not word.startswith("<")]
    return [name for name in (*code, *_NAME.findall(_CODE.sub(" ", text))) if name.lower() not in _NO_NAMES]


class Grounds:
    """One episode's text, by who wrote it."""

    def __init__(self, episode: PromptEpisode) -> None:
        self.episode = episode
        self.typed = episode.prompt.text
        self.calls = "\n".join(record.target for record in (*episode.calls, episode.prompt))
        self.output = "\n".join(call.error for call in episode.calls)
        self.agent = f"{episode.before}\n{episode.reply}"

    @cached_property
    def spoken(self) -> str:
        """What was typed, without code blocks, logs and pastes."""
        return plain(" ".join(sentence.text for sentence in read_prose(self.typed) if not sentence.foreign))

    def own_quote(self, quote: str) -> str:
        """The user's own letters for `quote`, or "" when these are somebody else's words."""
        lines = (re.sub(r"^\s*(?:[-*•]|\d{1,2}[.)])\s+", "", line) for line in quote.splitlines())
        pieces = [plain(piece) for piece in re.split(r"\[?…\]?", " ".join(lines))]
        found = [_locate(piece, self.spoken) for piece in pieces if piece]
        if not all(found) and len(pieces) == 1 and (whole := _locate(pieces[0], plain(self.typed))):
            found = [_spoken_part(whole, self.spoken)]
        said = " … ".join(found) if all(found) else ""
        echoed = len(said) >= _ECHO_LENGTH and said.lower() in plain(f"{self.episode.before} {self.output}").lower()
        return "" if echoed else said

    def has_seen(self, text: str, page: str, *, by_names: bool = False) -> bool:
        """Whether it could come from this conversation or the page at all. A tool's output doesn't count."""
        seen = f"{self.typed} {self.episode.previous} {self.agent} {self.calls} {page}"
        words = set() if by_names else words_of(text)
        return all(occurs(name, seen) for name in names_in(text)) and len(words & words_of(seen)) >= _SEEN_SHARE * len(
            words
        )

    def says(self, action: str, page: str) -> bool:
        """Whether the user asked for this. What they reject may be named by the agent; what they want may not."""
        theirs = f"{self.spoken} {page}"
        asking = (
            clause
            for clause in clauses(_ASIDE.sub(r" \1", action))
            if not clause.negated or "without" in clause.words[1:]
        )
        wanted = " , ".join(" ".join(clause.typed) for clause in asking)
        if any(not occurs(name, theirs) and not self._is_named_in_code(name) for name in names_in(wanted)):
            return False
        words, own = words_of(action), words_of(theirs)
        purposeless = _PURPOSE.sub("", wanted)  # what a rule is for is often plain only from the agent's turn
        borrowed = (words_of(purposeless if words_of(purposeless) & own else wanted) - own) & words_of(
            f"{self.agent} {self.calls} {self.typed}"
        )
        return len(borrowed) < max(len(words & own), 1) and bool(words & own or not words_of(wanted))

    def _is_named_in_code(self, name: str) -> bool:
        """A rule may point at an identifier or a file in a paste, but can't take a command or a flag from it."""
        return bool(re.fullmatch(r"[\w/.]*\w[._][\w.()]+|\w*[a-z][A-Z][\w()]*", name)) and occurs(name, self.typed)


def _locate(quote: str, text: str) -> str:
    if match := re.search(re.escape(quote), text, re.IGNORECASE):
        return match[0]
    if len(quote) < 12 or len(quote) > len(text) * 1.1:
        return ""
    near = fuzz.partial_ratio_alignment(quote.lower(), text.lower(), score_cutoff=_QUOTE_LIKENESS)
    return text[near.dest_start : near.dest_end].strip() if near else ""


def _spoken_part(quote: str, spoken: str) -> str:
    """A quote may run on into the code that it introduces."""
    opening = quote.partition(": ")[0]
    return opening if len(opening) * 2 >= len(quote) and opening in spoken else ""
