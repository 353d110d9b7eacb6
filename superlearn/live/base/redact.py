"""Removes secrets and `<private>` spans from text before it is stored or sent anywhere."""

from __future__ import annotations

from superlearn.live.base.secret_shapes import ACCOUNTS, PASSWORDS, SECRETS, TOKENS
from superlearn.live.base.text import whole_characters

MASK = "[redacted]"
_LABELS = f"{PASSWORDS}|{TOKENS}|{ACCOUNTS}|pass|pw|pin|key|auth|salt".split("|")
_SIGNS = frozenset("0123456789=:：\"'“«「>!#$%&*@-")
_MARKERS = (
    *("mysql", "mariadb", "mongo", "redis-cli", "sqlcmd", "sqlplus", "@tcp(", "curl", "http -a", "https -a", "q~"),
    *("unzip -p", "sudo -s", "securestring", "cookie:", "sig=", "signature=", "code=", "mnemonic", "phrase"),
)
_MOST_PRIVATE_SPANS = 10_000
_SHORTEST_TOKEN = 20
_TOKEN_CHARACTERS = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+"
_AS_RUNS = bytes(120 if byte in _TOKEN_CHARACTERS else 32 for byte in range(256))
_LONG_RUN = r"(?<![A-Za-z0-9+/_-])(?<!h1:)(?<!SHA256:)[A-Za-z0-9+/_-]{32,}+={0,2}"


def redact(text: str, limit: int = 0) -> str:
    """With a `limit`, longer text loses its middle first, so that the scan is bounded."""
    text = whole_characters(_shortened(without_private(text), limit))
    lowered = text.lower()
    if not _may_hold_secret(text, lowered):
        return text
    import re

    for words, pattern in SECRETS:
        if any(word in lowered for word in words.split("|")):  # so most patterns are never compiled
            text = re.sub(pattern, rf"\1{MASK}", text)
    return re.sub(_LONG_RUN, lambda run: MASK if _is_random(run[0]) else run[0], text)


def _may_hold_secret(text: str, lowered: str) -> bool:
    """A label is a hint only in a command, or before something other than plain words."""
    sequels = [sequel[:60] for label in _LABELS if label in lowered for sequel in lowered.split(label)[1:]]
    if sequels and (any(sign in text for sign in ("--", " -", "ENV ", "machine ")) or _SIGNS & set("".join(sequels))):
        return True
    if any(marker in lowered for marker in _MARKERS):
        return True
    return ("://" in text and "@" in text) or b"x" * _SHORTEST_TOKEN in text.encode().translate(_AS_RUNS)


def _is_random(token: str) -> bool:
    """Mixed case and digits with few words in it. Hashes and UUIDs have one case; paths and names have words."""
    import re

    if token in (token.lower(), token.upper()) or not any(character.isdigit() for character in token):
        return False
    parts = re.split("[_-]", token)
    is_name = len(parts) > 3 and max(map(len, parts)) < 24 and any(re.fullmatch("[a-z]{4,}", part) for part in parts)
    if is_name or re.match(r"sha(?:1|256|384|512)-|(?:(?:srv|mcp)?toolu|msg|req|call|resp)_|chatcmpl-", token):
        return False
    token = re.sub(r"(?<![A-Za-z0-9])(?:[0-9a-z_]{16,200}+|[0-9a-f]{4,}+|[0-9A-F]{4,}+)(?![A-Za-z0-9])", "", token)
    words = re.findall(r"[A-Z]?[a-z]{3,}|[A-Z]{4,}(?=[_/-]|$)", token)
    worded, letters = sum(len(word) for word in words if re.search("[aeiouAEIOU]", word)), sum(map(str.isalnum, token))
    return letters >= 24 and worded < (0.35 if token.count("/") > 2 else 0.55) * letters


def without_private(text: str) -> str:
    """Spans may nest, and one that is never closed hides the rest. So does the one after ten thousand."""
    if "<" not in text or "<private>" not in text.lower():
        return text
    data = text.encode("utf-8", "surrogatepass")
    lowered = b"\n".join(map(_without_mentions, data.lower().split(b"\n")))  # bytes keep every position
    kept, position, closed = [], 0, 0
    while (start := lowered.find(b"<private>", position)) >= 0:
        kept.append(data[position:start])
        position, depth = start, 0
        while depth or position == start:
            end = lowered.find(b"</private>", position)
            closed += 1
            if end < 0 or closed > _MOST_PRIVATE_SPANS:
                position = len(data)
                break
            depth += lowered.count(b"<private>", position, end) - 1
            position = end + len(b"</private>")
    return b"".join([*kept, data[position:]]).decode("utf-8", "surrogatepass")


def _without_mentions(line: bytes) -> bytes:
    """A tag without its partner in a code span is spoken of, not used."""
    parts = line.replace(b"``", b"` ").split(b"`")
    for at in range(1, len(parts), 2) if len(parts) % 2 else ():
        if (b"<private>" in parts[at]) != (b"</private>" in parts[at]):
            parts[at] = b" " * len(parts[at])
    return b"`".join(parts)


def _shortened(text: str, limit: int) -> str:
    if not 0 < limit < len(text):
        return text
    # Half a secret matches no pattern, so a word that the cut runs through goes too.
    word = _TOKEN_CHARACTERS.decode() + "/=.:"
    head, tail = text[: limit // 2].rstrip(word), text[-(limit // 2) :].lstrip(word)
    return f"{head}\n[…]\n{tail}"
