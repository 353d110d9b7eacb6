"""The shapes of secrets. Each pattern starts at a fixed word or the edge of a token, so a scan is linear."""

from __future__ import annotations

import re

_UNBROKEN = r"(?=[\w-]{0,200}?[A-Za-z0-9]{12})"  # a name made of words has no such run
_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_PREFIXED = (
    r"(?:sk|rk)[-_](?:ant|proj|live|test|or|svcacct|admin)[-_][\w-]{12,}",
    rf"sk-{_UNBROKEN}[\w-]{{0,20}}\d[\w-]{{12,}}|sk-[A-Za-z0-9]{{20,}}",
    r"(?:gh[pousr]|github_pat|npm|hf|whsec|shp(?:at|ss|ca|pa)|do[opr]_v1|lin_api|gsk|r8|sbp|sntry[su]|figd|ntn|secret"
    r"|rubygems|glsa|glc|nfp|pscale_(?:tkn|pw)|sb_secret|lsv2_(?:pt|sk)|sq[apu]|bkua|rnd|CCIPAT)_"
    rf"{_UNBROKEN}(?=\w{{0,200}}[A-Z\d])\w{{18,}}",
    r"(?:gl(?:pat|rt|dt|ptt)|xox[abeoprs]|xapp|pypi|xai|pplx|PMAK|NRAK|GOCSPX|tskey|sq0(?:atp|csp)|AGE-SECRET-KEY"
    r"|xkeysib|tvly|nvapi)-(?=[\w-]{0,200}[A-Z\d])[\w-]{16,}",
    r"dckr_pat_[\w-]{16,}|(?:key-|fc-|dapi|SK)[0-9a-f]{32}|[0-9a-f]{32}-us\d{1,2}|pul-[0-9a-f]{40}",
    r"(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}|AIza[\w-]{30,}|ATATT[\w=-]{20,}|(?:ya29|hv[sb]|dp\.(?:pt|st))\.[\w.-]{20,}",
    r"SG\.[\w-]{16,}\.[\w-]{16,}|eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*|\d{8,10}:AA[\w-]{30,}",
    r"[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}",
    rf"LTAI[A-Za-z0-9]{{12,}}|pat-[a-z]{{2}}\d-{_UUID}|[\w.~-]{{3}}\dQ~[\w.~-]{{31,}}|A3(?:-[A-Z0-9]{{5,11}}){{5,6}}",
)
QUOTES = "\"'`“”\\"
_QUOTED = r"""\\"[^"\n]{1,500}"|"[^"\n]{1,500}"|'[^'\n]{1,500}'"""
_VALUE = rf"""(?:{_QUOTED}|[^\s"'`&;,]+)"""
PASSWORD = r"pass(?:wor[dt]|wd|phrase)?|pwd|_pw|psk|mnemonic|mot de passe|senha|contraseña|пароль|密码|パスワード"
_NAME = (
    rf"{PASSWORD}|secret|token|credentials?|[_\"-]auth|authorization|[_-]key|key_base|key-data|_pat|sess(?:ion)?id"
    r"|(?:api|access|secret|private|account|auth|license|client|subscription|the|my)[ -]?key"
)
_STAGE = r"[_-](?:prod(?:uction)?|staging|dev|test|live|local|old|new)|_?\d"
_LINKS = (
    r": ?(?:str|string|&str) =[ ]{0,3}",  # a typed variable
    r"[\\\"'\]*]{0,3}[ \t]{0,40}(?:=>|:=|[:=：])(?:\*\*| ?[|>]-?\n)?[ \t]{0,40}",
    r"\"? value=|\n {0,40}value: ",  # a name and a value, in XML or YAML
    r"(?: (?:for|of|to)(?: [\w.-]{1,30}){1,3}?)? is:? |[ 是は] ?",
)

# A token may also follow `\n`, `%20` or a colour code.
_EDGE = r"(?<![\w-])|(?<=\\[nrt])|(?<=%[0-9A-F]{2})|(?<=\[m)|(?<=[\[;]\dm)|(?<=[\[;]\d\dm)"
TOKEN = re.compile(rf"(?:{_EDGE})(?:{'|'.join(_PREFIXED)})", re.ASCII)
PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----.*?(?:-----END [A-Z ]{5,50}-----|\Z)", re.S
)
_PORTS = r"\d{2,5}:\d{2,5}\b"
_WORDS = r"\b[^\n|;&]{0,200}?"  # the rest of one command
# Group 1 stays; the rest of the match is the secret. Few texts hold the word, so most patterns are never compiled.
AFTER_MARKER = (
    ("@", r"(://[^\s/:@]{0,200}:)(?!\d{1,5}[/?#]|[/\\])(?:[^\s/]{1,300}|[^\s@]{1,100})(?=@)"),
    ("@", r"(://)[0-9A-Za-z_-]{20,200}(?=@)"),
    ("@tcp(", r"(\w:)[^\s:]{1,100}(?=@tcp\()"),
    ("sqlplus", rf"(\bsqlplus{_WORDS} \w{{1,50}}/)[^\s@]{{1,100}}"),
    ("hooks", r"(hooks\.slack\.com/\w{1,20}/|discord(?:app)?\.com/api/webhooks/)[\w/-]+"),
    (
        "authorization",
        r"(?i)(authorization[\"']?\s{0,3}[:=]\s{0,3}[\"']?(?:bearer|basic|token|bot|digest) )(?!\$)[^\s\"']+",
    ),
    ("cookie", r"(?i)(cookie: (?=\S{1,99}=))(?!\$)[^\n\"']+?(?=[\n\"']|(?<!;) |\Z)"),
    ("=", r"(?i)([?&](?:sig|signature|x-amz-signature|key|auth|code)=)[^\s&\"']{12,}"),
    (" -p", rf"(\b(?:mysql\w{{0,8}}|mariadb){_WORDS} -p)(?!\$|{_PORTS}){_VALUE}"),
    (" -p", rf"(\b(?:sshpass|login|mongo(?:sh|dump|restore)){_WORDS}(?<!mkdir) -p ?+)(?!\$|{_PORTS}){_VALUE}"),
    (" -p", rf"(\b(?:sqlcmd|unzip){_WORDS} -P ?+)(?!\$){_VALUE}"),
    ("redis-cli", rf"(redis-cli{_WORDS} -a )(?!\$){_VALUE}"),
    ("curl", r"(\bcurl\b[^\n|;&]{0,300}? (?:-u|--user)[ =]?[\"']?[^\s:]{0,100}:)(?!\$)[^\s\"']+"),
    ("curl", rf"(\bcurl{_WORDS} (?:-b|--cookie) (?=\S{{1,99}}=)){_VALUE}"),
    (" -a ", r"(\bhttps? -a [^\s:]{1,100}:)(?!\$)\S+"),
    ("pass", rf"(-pass(?:in|out)? pass:|-(?:store|key)pass |\bhtpasswd -\w?b\w?(?: \S{{1,99}}){{2}} )(?!\$){_VALUE}"),
    ("password", rf"(\bmachine \S{{1,99}}\s+login \S{{1,99}}\s+password |\bENV \w{{0,40}}PASSWORD )(?!\$){_VALUE}"),
    ("echo ", rf"(\becho (?:-n )?)(?![\"']?\$){_VALUE}(?= ?\| ?(?:sudo -S|[^\n|;&]{{0,200}}?--password-stdin))"),
    ("secret", rf"(\bsecret (?:set|generic){_WORDS} (?:--body |-b |--from-literal=[\w.-]{{1,99}}=))(?!\"?\$){_VALUE}"),
    ("securestring", rf"(?i)(ConvertTo-SecureString (?:-String )?)(?![$-]){_VALUE}"),
    ("'", r"(?i)((?:identified by|(?:with|encrypted|(?:user|role) \S{1,99}) password) )'[^'\n]{1,200}'"),
    ("</", r"(?i)(<(?:password|passphrase|secret|token|api_?key)>)(?!\$)[^<\s]{4,500}(?=</)"),
    ("auth", rf"(?i)(auth ?=? ?\((?:{_QUOTED}), ?)(?:{_QUOTED})"),
    ("define", rf"(define\( ?['\"]\w{{0,40}}(?:PASSWORD|SECRET|KEY|SALT)['\"], ?)(?:{_QUOTED})"),
)
NAMED = re.compile(
    rf"(?i)(?P<name>{_NAME}|bearer)(?:{_STAGE})?(?P<link>{'|'.join(_LINKS)})"
    rf"(?=(?P<value>`[^`\s]{{1,500}}`|{_VALUE}))"
)
RANDOM_LOOKING = re.compile(r"(?<![A-Za-z0-9+/_-])(?<!h1:)(?<!SHA256:)[A-Za-z0-9+/_-]{32,}+={0,2}")
