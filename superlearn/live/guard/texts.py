"""Finds a check's `text`: in any letter case, with `*` for any run within a line and `[a-z]` for one of a set."""

from __future__ import annotations

_SET = "\0"  # stands for a set among a piece's plain characters


class TextPattern:
    """Brackets that hold letters or digits outside a range are plain text, as in `[skip ci]`."""

    def __init__(self, pattern: str) -> None:
        self.sets: list[str] = []
        plain, rest = "", pattern.lower().replace(_SET, "")
        while "[" in rest:
            before, _, rest = rest.partition("[")
            members, closed, after = rest.partition("]")
            if closed and _is_set(members):
                plain, rest = plain + before + _SET, after
                self.sets.append(members)
            else:
                plain += f"{before}["
        self._pieces = [piece for piece in (plain + rest).split("*") if piece]
        self.needle = max((part for piece in self._pieces for part in piece.split(_SET)), key=len, default="")

    def count(self, text: str) -> int:
        """Pieces are found in turn and never tried again, so the time is linear."""
        text = f"\n{text.lower()}\n"  # so that `[!a-z]` finds a word at either end
        needs_wide = any(
            members[0] not in "!^" and min(members.replace("-", "") or "-") > "\x7f" for members in self.sets
        )
        if not self._pieces or self.needle not in text or (needs_wide and text.isascii()):
            return 0
        first, *others = self._searches()
        found, at = 0, 0
        while (at := first(text, at, len(text))) >= 0:
            line_end = text.find("\n", at) + 1 or len(text)
            for search in others:
                at = search(text, at, line_end) if at >= 0 else at
            found += at >= 0
            at = line_end - 1 if at < 0 else at
        return found

    def _searches(self) -> list[_Search]:
        sets = iter(self.sets)
        return [_Search(piece, [next(sets) for _ in range(piece.count(_SET))]) for piece in self._pieces]


class _Search:
    """Gives the place after the next match of one piece, or -1."""

    def __init__(self, piece: str, sets: list[str]) -> None:
        self._piece, self._expression = piece, None
        if sets:
            import re  # slow, and few patterns need it

            first, *others = map(re.escape, piece.split(_SET))
            for members, after in zip(sets, others, strict=True):
                negated = members[0] in "!^"
                first += f"[{'^' * negated}{re.escape(members[negated:]).replace(re.escape('-'), '-')}]{after}"
            self._expression = re.compile(first)

    def __call__(self, text: str, start: int, end: int) -> int:
        if self._expression:
            return match.end() if (match := self._expression.search(text, start, end)) else -1
        at = text.find(self._piece, start, end)
        return at + len(self._piece) if at >= 0 else -1


def _is_set(members: str) -> bool:
    rest, singles = members[1:] if members[:1] in ("!", "^") else members, ""
    is_empty = not rest
    while rest:
        if len(rest) > 2 and rest[1] == "-":
            if rest[0] > rest[2] or "-" in (rest[0], rest[2]):
                return False
            rest = rest[3:]
        else:
            singles, rest = singles + rest[0], rest[1:]
    return not (is_empty or any(single.isalnum() for single in singles) or ".." in singles or "--" in singles)
