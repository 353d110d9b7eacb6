"""Masks what has the shape of a secret, unless it is plainly code, a name or a checksum."""

from __future__ import annotations

import re

from superlearn.live.base import secret_shapes as shapes

MASK = "[redacted]"

_PUBLIC_ID = r"sha(?:1|256|384|512)-|(?:(?:srv|mcp)?toolu|msg|req|call|resp)_|chatcmpl-"
_WORD = re.compile(r"[A-Z]?[a-z]{3,}|[A-Z]{4,}(?=[_/-]|$)")
_PLACEHOLDER = r"[$<{%\[(*/~.=-]"
_NOT_A_VALUE = (
    r"(?i)os\.|process\.|env\.|(?:true|false|null|none|str|string|undefined)$"
    r"|(?:bcrypt|argon|pbkdf|sha-?\d|md5|base64|utf-?\d|oauth2)[\w-]{0,8}\.?$"
)
_CODE = r"[A-Za-z_][A-Za-z_.]*[(\[]|(?:self|this|settings|config|req|request|args|options)\.[A-Za-z_.]+$"
_OTHER_KEYS = r"(?i)(?:cache|primary|foreign|sort|partition|public|idempotency|lookup|unique|row|object)$"


def mask_secrets(text: str) -> str:
    text = shapes.TOKEN.sub(MASK, shapes.PRIVATE_KEY.sub(MASK, text))
    lowered = text.lower()
    for word, pattern in shapes.AFTER_MARKER:
        if word in lowered:
            text = re.sub(pattern, rf"\1{MASK}", text)
    return shapes.RANDOM_LOOKING.sub(lambda match: MASK if _is_random(match[0]) else match[0], _mask_named(text))


def _mask_named(text: str) -> str:
    """Values that follow a name such as `password`, in settings, flags or prose."""
    kept, position, search_from = [], 0, 0
    while match := shapes.NAMED.search(text, search_from):
        search_from = match.end()
        if _is_secret(match):
            kept += [text[position : match.end()], MASK]
            position = search_from = match.end("value")
        elif len(match["value"]) > 500:
            search_from = match.end("value")
    return "".join([*kept, text[position:]])


def _is_secret(match: re.Match[str]) -> bool:
    name, link, value = match["name"].lower(), match["link"], match["value"].strip(shapes.QUOTES)
    before, is_quoted = match.string[max(match.start() - 40, 0) : match.start()], value != match["value"]
    if len(value) < 4 or re.match(_NOT_A_VALUE, value) or (not is_quoted and re.match(_CODE, value)):
        return False
    if (name == "pass" and not before.endswith(("_", "-"))) or (name[1:] == "key" and re.search(_OTHER_KEYS, before)):
        return False
    is_password = re.fullmatch(shapes.PASSWORD, name) is not None
    if re.match(_PLACEHOLDER, value) and not (is_password and _is_jumbled(value)):
        return False
    is_flag = before.rpartition(" ")[2].startswith("--")
    assigned = "=" in link or "\n" in link or is_flag or (":" in link and match["value"][0] in "\"'\\")
    has_digit = any(character.isdigit() for character in value)
    if is_password or (name == "secret" and assigned):
        return assigned or has_digit or (":" in link and not match.string.startswith(" ", match.end("value")))
    if assigned or ":" in link:
        return (has_digit and len(value) >= 8) or (len(value) >= 16 and value.isalpha())
    return has_digit and len(value) >= 16 and not re.search(r"[/.]\w{1,4}$", value)


def _is_jumbled(value: str) -> bool:
    """Like `$uperS3cret`, and unlike `$PASSWORD`, `${db2Password}` or a path."""
    return all(re.search(kind, value) for kind in ("[a-z]", "[A-Z]", r"\d")) and not re.search(r"[/{(<]", value)


def _is_random(token: str) -> bool:
    """Mixed case and digits with few words in it. Hashes and UUIDs have one case; paths and names have words."""
    if token in (token.lower(), token.upper()) or not any(character.isdigit() for character in token):
        return False
    parts = re.split("[_-]", token)
    is_name = len(parts) > 3 and max(map(len, parts)) < 24 and any(re.fullmatch("[a-z]{4,}", part) for part in parts)
    if is_name or re.match(_PUBLIC_ID, token):
        return False
    token = re.sub(r"(?<![A-Za-z0-9])(?:[0-9a-z_]{16,200}+|[0-9a-f]{4,}+|[0-9A-F]{4,}+)(?![A-Za-z0-9])", "", token)
    words = [word for word in _WORD.findall(token) if re.search("[aeiouAEIOU]", word)]
    letters = sum(character.isalnum() for character in token)
    return letters >= 24 and sum(map(len, words)) < (0.35 if token.count("/") > 2 else 0.55) * letters
