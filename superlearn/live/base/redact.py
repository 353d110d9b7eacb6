"""Removes secrets and `<private>` spans from text before it is stored or sent anywhere."""

from __future__ import annotations

from superlearn.live.base.text import whole_characters

_HINTS = (
    *("key", "token", "secret", "pass", "pwd", "auth", "bearer", "credential", "cookie", "sig=", "signature"),
    *("login", "mysql", "mariadb", "mongo", "redis-cli", "sqlcmd", "sqlplus", "@tcp(", "identified by", "sessionid"),
    *("curl", "http -a", "https -a", "unzip -p", "sudo -s", "securestring", "_pw", "psk", "mnemonic", "q~"),
    *("senha", "contraseña", "пароль", "密码", "パスワード"),
)
_MOST_PRIVATE_SPANS = 10_000
_SHORTEST_TOKEN = 20
_TOKEN_CHARACTERS = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+"
_AS_RUNS = bytes(120 if byte in _TOKEN_CHARACTERS else 32 for byte in range(256))


def redact(text: str, limit: int = 0) -> str:
    """With a `limit`, longer text loses its middle first, so that the scan is bounded."""
    text = whole_characters(_shortened(without_private(text), limit))
    if not _may_hold_secret(text):
        return text
    from superlearn.live.base.secret_patterns import mask_secrets

    return mask_secrets(text)


def _may_hold_secret(text: str) -> bool:
    lowered = text.lower()
    if any(hint in lowered for hint in _HINTS) or ("://" in text and "@" in text):
        return True
    return b"x" * _SHORTEST_TOKEN in text.encode().translate(_AS_RUNS)


def without_private(text: str) -> str:
    """Spans may nest, and one that is never closed hides the rest. So does the one after ten thousand."""
    if "<" not in text:
        return text
    data = text.encode("utf-8", "surrogatepass")
    lowered = data.lower()  # unlike a string's, this keeps every position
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


def _shortened(text: str, limit: int) -> str:
    if not 0 < limit < len(text):
        return text
    # Half a secret matches no pattern, so a word that the cut runs through goes too.
    word = _TOKEN_CHARACTERS.decode() + "/=.:"
    head, tail = text[: limit // 2].rstrip(word), text[-(limit // 2) :].lstrip(word)
    return f"{head}\n[…]\n{tail}"
