"""What a command really starts, behind any launcher. Guards, recall and fixes all read commands through this."""

from __future__ import annotations

from superlearn.live.shell import programs

# How sure it is that a launcher starts this. `pnpm build` may name a script, and `tool sync now` just a subcommand.
SURE, POSSIBLE, FAINT = 2, 1, 0
_MOST_STARTED = 12
_WORDS_BEFORE_A_PROGRAM = 40
_WITH_PROSE = ("--message", "--title", "--body", "--grep", "--author", "--notes", "--label", "--description")
_SWITCHES = (("pnpm", "-w"), ("git", "-p"), ("make", "-n"), ("npm", "-f"))  # elsewhere these take a value


def program_name(word: str) -> str:
    return word.rpartition("/")[2].removesuffix(".exe").removesuffix(".cmd")


class Invocation:
    """A program with its arguments. `runner` holds the words that launch it, such as `uv run --extra dev`."""

    def __init__(self, path: str, words: list[str], runner: tuple[str, ...] = (), certainty: int = SURE) -> None:
        self.path = path
        self.program = program_name(path)
        self.program = self.program.partition("@")[0] or self.program if runner else self.program
        self.words = words
        self.runner = runner
        self.certainty = certainty
        self.operands: list[str] = []
        self.flags: set[str] = set()  # a cluster is split up, and `--a=b` is there with and without its value
        self.own = len(words)  # how many operands stand before `--`
        self._sort_words()

    @property
    def verbs(self) -> list[str]:
        """The operands, without the `run` that a script's name may or may not follow."""
        names_script = self.program in programs.SCRIPT_RUNNERS and self.operands[:1] in (["run"], ["task"])
        script = "".join(self.operands[1:2])
        return self.operands[1:] if names_script and script and script not in programs.PACKAGE_VERBS else self.operands

    @property
    def only_looks(self) -> bool:
        if self.program in programs.SCAFFOLDING or self.program in programs.VIEWERS:
            return True
        if self.program == "git" and self.operands in (["branch"], ["tag"], ["remote"]):
            return True
        has_two_verbs = self.program in ("gh", "glab", "docker", "aws", "gcloud") or self.operands[:1] == ["stash"]
        said = [*self.operands[: 1 + has_two_verbs], *self.flags]
        return not programs.LOOKING_VERBS.isdisjoint(said) or [self.program, *self.operands[:1]] == ["kubectl", "get"]

    @property
    def folder(self) -> str:
        """Where an option such as `git -C` makes it work."""
        options = programs.FOLDER_OPTIONS.get(self.program, "").split()
        words = self.words[:2] if self.program == "git" else self.words
        for at, word in enumerate(words if options else ()):
            name, equals, value = word.partition("=")
            if name in options:
                return value if equals else "".join(words[at + 1 : at + 2])
        return ""

    def _sort_words(self) -> None:
        is_value = False
        for at, word in enumerate(self.words):
            if is_value:
                is_value = False
            elif word == "--":
                self.flags.add(word)
                self.own = len(self.operands)
                self.operands += self.words[at + 1 :]
                break
            elif word.startswith("-") and len(word) > 1:
                self.flags.update(self._spelled_out(word))
                is_value = self._takes_value(word, "".join(self.words[at + 1 : at + 2]))
            elif self.operands or not word.startswith("+") or self.program not in ("cargo", "rustup"):
                self.operands.append(word)
        verb = self.operands[0] if self.operands else ""
        if verb in programs.SAME_VERBS.get(self.program, ()):
            verb = self.operands[0] = programs.SAME_VERBS[self.program][verb]
        if same := programs.SAME_FLAGS.get(self.program) or programs.SAME_FLAGS.get(f"{self.program} {verb}"):
            self.flags = {same.get(flag, flag) for flag in self.flags}
        if (self.program, verb) == ("git", "push") and any(spec.startswith("+") for spec in self.operands):
            self.flags.add("--force")

    def _takes_value(self, flag: str, following: str) -> bool:
        if flag in _WITH_PROSE or (self.program in ("git", "gh") and flag[1] != "-" and flag.endswith("m")):
            return True
        has_verbs = self.program in programs.TOOLS and self.program not in programs.IDLE
        before_verb = has_verbs and self.operands in ([], ["compose"]) and (self.program, flag) not in _SWITCHES
        return before_verb and flag in programs.WITH_VALUE and not following.startswith("-")

    def _spelled_out(self, flag: str) -> list[str]:
        if flag.startswith("--") or self.program in programs.ONE_DASH_OPTIONS:
            return [flag, flag.partition("=")[0]]
        letters = []
        for letter in flag[1:]:
            if not letter.isalnum():
                break
            letters.append(f"-{letter}")
            if letter == "m" and self.program == "git":
                break  # the rest is the message
        return letters


def started(path: str, words: list[str]) -> list[Invocation]:
    """All that a command may start, outermost first: `python3 -m pip list` starts python3, python and pip."""
    found = [Invocation(path, words)]
    for each in found:
        if len(found) < _MOST_STARTED:
            found += _under_plain_name(each) or _launched(each)
    return found


def innermost(found: list[Invocation]) -> Invocation:
    """The one of `started` that does the work, as it was typed."""
    best = found[0]
    for each in found:
        is_likely = each.certainty == SURE or (each.certainty == POSSIBLE and each.program in programs.TOOLS)
        if is_likely and len(each.runner) > len(best.runner):
            best = each
    return best


def _under_plain_name(typed: Invocation) -> list[Invocation]:
    plain = typed.program.rstrip("0123456789.")
    name = plain if plain in programs.VERSIONED else programs.SAME_PROGRAMS.get(typed.program, typed.program)
    program, *verb = name.split(" ")
    return [Invocation(program, [*verb, *typed.words], typed.runner, typed.certainty)] if name != typed.program else []


def _launched(outer: Invocation) -> list[Invocation]:
    words, found = outer.words, []
    for at, certainty in _starts(outer):
        if at < len(words) and not words[at].startswith("-") and " " not in words[at]:
            runner = (*outer.runner, outer.path, *words[:at])
            found.append(Invocation(words[at], words[at + 1 :], runner, min(certainty, outer.certainty)))
    return found


def _starts(outer: Invocation) -> list[tuple[int, int]]:
    """Where among the arguments another program may be named, and how surely."""
    program, words = outer.program, outer.words
    if program in programs.INTERPRETERS:
        names_module = "-m" in words[:4] and program in ("python", "py")
        if names_module:
            return [(words.index("-m") + 1, SURE)]
        return [(at, POSSIBLE) for at in _places_after([], words, frozenset())]
    for way in programs.LAUNCHERS[program].split(",") if program in programs.LAUNCHERS else ():
        if places := _places_after(way.split(), words):
            return _by_likelihood(places, words)
    if program in programs.SCRIPT_RUNNERS:
        places = _places_after(["run"], words) or _places_after([], words)
        return [(at, POSSIBLE) for at in places if words[at] not in programs.PACKAGE_VERBS]
    if program in programs.KNOWN or outer.certainty != SURE:
        return []
    if "--" in words[:_WORDS_BEFORE_A_PROGRAM]:
        return [(words.index("--") + 1, POSSIBLE)]
    for verb in programs.LAUNCHING_VERBS:
        if places := _places_after([verb], words):
            return [(at, POSSIBLE) for at in places]
    places = _places_after([], words, frozenset())
    return [(at, POSSIBLE if words[at] in programs.TOOLS - programs.IDLE else FAINT) for at in places]


def _by_likelihood(places: list[int], words: list[str]) -> list[tuple[int, int]]:
    best = next((at for at in places if program_name(words[at]) in programs.KNOWN), places[0])
    return [(at, SURE if at == best else POSSIBLE) for at in places if at == best or words[best] not in programs.KNOWN]


def _places_after(expected: list[str], words: list[str], with_value: frozenset[str] = programs.WITH_VALUE) -> list[int]:
    """Each place that follows the `expected` words and any options. An unknown option is read both ways."""
    places, states = [], [(0, 0)]
    for at, met in states:
        if at >= min(len(words), _WORDS_BEFORE_A_PROGRAM):
            continue
        word, wanted = words[at], expected[met] if met < len(expected) else ""
        if wanted == "--":
            following = [(at + 1, met + (word in ("--", "-c", "--command")))]
        elif word.startswith("-") or (not wanted and "=" in word):
            is_switch = word == "--" or "=" in word or word in programs.WITHOUT_VALUE
            following = [(at + step, met) for step in ((1,) if is_switch else (2,) if word in with_value else (1, 2))]
        elif wanted:
            following = [(at + 1, met + 1)] if wanted in ("@", word) else []
        else:
            following = []
            places.append(at)
        states += [state for state in following if state not in states]
    return sorted(places)
