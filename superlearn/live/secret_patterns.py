"""The shapes of secrets. Each pattern starts at a fixed word or the edge of a token, so a scan is linear."""

from __future__ import annotations

import re

MASK = "[redacted]"

_PREFIXED = (
    r"(?:sk|rk)[-_](?:ant|proj|live|test|or|svcacct|admin)[-_][\w-]{12,}|sk-[\w-]{0,20}\d[\w-]{12,}|sk-[A-Za-z0-9]{20,}",
    r"(?:gh[pousr]|github_pat|npm|hf|whsec|shp(?:at|ss|ca|pa)|do[opr]_v1|lin_api|gsk|r8|sbp|sntry[su]|figd|ntn|secret"
    r"|rubygems|glsa|glc|nfp|pscale_(?:tkn|pw)|sb_secret|lsv2_(?:pt|sk))_(?=\w{0,200}[A-Z\d])\w{18,}",
    r"(?:gl(?:pat|rt|dt|ptt)|xox[abeoprs]|xapp|pypi|xai|pplx|PMAK|NRAK|GOCSPX|tskey|sq0(?:atp|csp)|AGE-SECRET-KEY"
    r"|xkeysib)-(?=[\w-]{0,200}[A-Z\d])[\w-]{16,}",
    r"dckr_pat_[\w-]{16,}|key-[0-9a-f]{32}|dapi[0-9a-f]{32}|SK[0-9a-f]{32}|[0-9a-f]{32}-us\d{1,2}|pul-[0-9a-f]{40}",
    r"(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}|AIza[\w-]{30,}|ATATT[\w=-]{20,}|(?:ya29|hv[sb]|dp\.(?:pt|st))\.[\w.-]{20,}",
    r"SG\.[\w-]{16,}\.[\w-]{16,}|eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*|\d{8,10}:AA[\w-]{30,}",
    r"[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}",
)
_VALUE = r"""(?:"[^"\n]{1,500}"|'[^'\n]{1,500}'|[^\s"'`&;,]+)"""
_PASSWORD = r"pass(?:word|wd|phrase)?|pwd|senha|contraseña|пароль|密码|パスワード"
_NAME = (
    rf"{_PASSWORD}|secret|token|credentials?|[_-]auth|_key|key_base|key-data"
    r"|(?:api|access|secret|private|account|auth|license|client|subscription)[ -]?key"
)

_TOKEN = re.compile(rf"(?<![\w-])(?:{'|'.join(_PREFIXED)})", re.ASCII)
_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----.*?(?:-----END [A-Z ]{5,50}-----|\Z)", re.S
)
# Group 1 stays; the rest of the match is the secret.
_AFTER_MARKER = [
    re.compile(pattern)
    for pattern in (
        r"(://[^\s/:@]{0,200}:)[^\s/]{1,300}(?=@)",
        r"(://)[0-9A-Za-z_-]{20,200}(?=@)",
        r"(hooks\.slack\.com/\w{1,20}/|discord(?:app)?\.com/api/webhooks/)[\w/-]+",
        r"(?i)(authorization[\"']?\s{0,3}[:=]\s{0,3}[\"']?(?:bearer|basic|token|bot|digest) "
        r"|(?:set-)?cookie: (?=\S{1,99}=))"
        r"(?!\$)[^\n\"']+?(?=[\n\"']|(?<!;) |\Z)",
        r"(?i)([?&](?:sig|signature|x-amz-signature|key|auth|code)=)[^\s&\"']{12,}",
        rf"(\b(?:mysql\w{{0,8}}|mariadb)\b[^\n|;&]{{0,200}}? -p)(?!\$){_VALUE}",
        rf"(\b(?:sshpass|login)\b[^\n|;&]{{0,200}}? -p ?|redis-cli\b[^\n|;&]{{0,200}}? -a )(?!\$){_VALUE}",
        r"(\bcurl\b[^\n|;&]{0,300}? (?:-u|--user)[ =]?[\"']?[^\s:]{0,100}:)(?!\$)[^\s\"']+",
        r"(?i)((?:identified by|with password) )'[^'\n]{1,200}'",
    )
]
_NAMED = re.compile(
    rf"(?i)(?P<name>{_NAME}|bearer)(?P<link>[\"']?[ \t]{{0,3}}(?:[:=：]|=>|:=)[ \t]{{0,3}}| is:? |[ 是は] ?)"
    rf"(?=(?P<value>{_VALUE}))"
)
_RANDOM_LOOKING = re.compile(r"(?<![A-Za-z0-9+/_-])[A-Za-z0-9+/_-]{32,}+={0,2}")
_WORD = re.compile(r"[A-Z]?[a-z]{3,}|[A-Z]{4,}(?=[_/-]|$)")
_NOT_A_VALUE = re.compile(r"[$<{%\[(*/~.=-]|os\.|process\.|env\.|(?:true|false|null|none|str|string|undefined)$", re.I)


def mask_secrets(text: str) -> str:
    text = _TOKEN.sub(MASK, _PRIVATE_KEY.sub(MASK, text))
    for pattern in _AFTER_MARKER:
        text = pattern.sub(rf"\1{MASK}", text)
    return _RANDOM_LOOKING.sub(lambda match: MASK if _is_random(match[0]) else match[0], _mask_named(text))


def _mask_named(text: str) -> str:
    """Values that follow a name such as `password`, in settings, flags or prose."""
    kept, position, search_from = [], 0, 0
    while match := _NAMED.search(text, search_from):
        search_from = match.end()
        if _is_secret(match):
            kept += [text[position : match.end()], MASK]
            position = search_from = match.end("value")
        elif len(match["value"]) > 500:
            search_from = match.end("value")
    return "".join([*kept, text[position:]])


def _is_secret(match: re.Match[str]) -> bool:
    name, link, value = match["name"].lower(), match["link"], match["value"].strip("\"'")
    if len(value) < 4 or _NOT_A_VALUE.match(value):
        return False
    before = match.string[max(match.start() - 40, 0) : match.start()]
    if name == "pass" and not before.endswith(("_", "-")):
        return False
    is_password = re.fullmatch(_PASSWORD, name) is not None
    is_flag = before.rpartition(" ")[2].startswith("--")
    assigned = "=" in link or is_flag or (":" in link and match["value"][0] in "\"'")
    has_digit = any(character.isdigit() for character in value)
    if is_password or (name == "secret" and assigned):
        return assigned or has_digit or (":" in link and not match.string.startswith(" ", match.end("value")))
    if assigned or ":" in link:
        return (has_digit and len(value) >= 8) or (len(value) >= 16 and value.isalpha())
    return has_digit and len(value) >= 16 and not re.search(r"[/.]\w{1,4}$", value)


def _is_random(token: str) -> bool:
    """Mixed case and digits with few words in it. Hashes and UUIDs have one case; paths and names have words."""
    if token in (token.lower(), token.upper()) or not any(character.isdigit() for character in token):
        return False
    token = re.sub(r"(?<![A-Za-z0-9])(?:[0-9a-f]{4,}+|[0-9A-F]{4,}+)(?![A-Za-z0-9])", "", token)
    words = [word for word in _WORD.findall(token) if re.search("[aeiouAEIOU]", word)]
    letters = sum(character.isalnum() for character in token)
    return letters >= 24 and sum(map(len, words)) < (0.35 if token.count("/") > 2 else 0.55) * letters
