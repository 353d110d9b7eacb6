"""What secrets look like, as plain strings. Every look ahead is bounded, so a scan is linear."""

# Labels: of what a person chooses, of what a machine makes, and of a user's name with a password.
PASSWORDS = "password|passwort|passwd|passphrase|pwd|psk|mnemonic|mot de passe|identified by"
PASSWORDS += "|senha|contraseña|contrasena|clave|парол|密码|パスワード"
TOKENS = "secret|token|bearer|authorization|sessionid|sessid|_pat|chave|токен|ключ|密钥|令牌|トークン|キー"
ACCOUNTS = "creds|credential|credencia|login|логин|учетные|учётные|账号|認証情報"
_STAGE = r"[_-](?:prod(?:uction)?|staging|dev|test|live|local|old|new|base|data)|_?\d"
_END = rf"(?i:[а-я]{{1,2}}|{_STAGE})?(?![-./]?[A-Za-z_])"  # an inflection or a stage may follow
_PASSWORD = rf"(?i:{PASSWORDS}|[_-]pass|pw(?-i:(?<![a-z]pw))){_END}"
_PASS = r"(?:(?:\b|db|ssh)(?:pass|pin)|Pass|(?:\b|DB|SSH)(?:PASS|PIN))"  # everyday words, except in a setting
_KEY = "key" + "".join(f"(?<!{use}.key)" for use in ("cache", "primary", "foreign", "sort", "partition", "public"))
_KINDS = "api|access|secret|private|account|auth|license|client|the|my"
_TOKEN = rf"(?i:{TOKENS}|credentials?|[_\"-]auth|(?:[_-]|(?:{_KINDS}) ?){_KEY}){_END}"

# Links from a label to its value. Prose needs no grammar: the value comes next, or soon and in the same sentence.
_COLON = r"[\\\"'\]*]{0,3}[ \t]{0,40}[:：](?:\*\*| ?[|>]-?\n)?+[ \t]{0,40}+"
_SETS = (
    r"(?:: ?(?:str|string|&str) = |\"? value=|\n {0,40}value: |[\\\"'\]*]{0,3}[ \t]{0,40}(?:=>|:[=-]|=)[ \t]{0,40}"
    rf"|(?:{_COLON}|['\"\])]{{0,2}} (?:\|\||\?\?|or) )(?=\\?['\"“]))"
)
_QUOTES = r"(?: [^\W\d]{1,3})? (?=['\"“«])|\w?(?=「)"
_NEXT = r"(?:(?: (?:for|of|to)(?: [\w.-]{1,30}){1,3}?)? [ie]s:? | ?[^\0-~。，]{1,2} ?| |:\W{0,2} )`?"
_LETTER = r"[!#-&*+\-./0-9=?-Z\\^_a-z~À-я]"
_SOON = rf"(?::\s{{1,40}})?(?:[^\n.?!=。，、]|\.(?=\w)){{0,32}}?(?<!{_LETTER})"

# Values. The weaker the label and the link, the more a value has to look like a secret.
_QUOTED = r"""\\"[^"\n]{1,500}"|"[^"\n]{1,500}"|'[^'\n]{1,500}'|[“«「][^”»」\n]{1,500}[”»」]"""
_NO_CODE = (
    r"(?![\\\"'`]{0,2}+(?:[<{\[(/]|[$%*~.=-](?!\w{0,30}(?:[a-z][A-Z]|[A-Z][a-z])\w{0,30}\d)|(?:os|process|env)\.|(?i:true"
    r"|false|null|none|string|boolean|undefined|1password|(?:bcrypt|argon|pbkdf|sha-?\d|md5|base64|utf-?\d|oauth2)[\w-]{0,8}"
    r")(?![\w:!@#-]))|[A-Za-z_.]{1,99}(?:[(\[]|\.pass)|(?:self|this|settings|config|req|request|args|options)\.[A-Za-z_.]+\b)"
)
_ANY = rf"""{_NO_CODE}(?!['"][^'"]{{0,3}}['"])(?:{_QUOTED}|`[^`\s]{{4,500}}`|[^\s"'`&;,，。]{{4,}})"""
_CHOSEN = rf"{_NO_CODE}(?!(?a:[\w@./-]{{1,99}}\.[A-Za-z]+\b)|[A-Z]+_[A-Z]|\d*[#.-]\d|\d+m?s\b){_LETTER}{{4,}}(?<![.?])"
_NO_HASH = r"(?!(?:[\da-f]{7,12}|[\da-f]{40}|[\da-f]{64})(?a:\b)(?<!\d{7})|[\da-f]{8}-)"
_JUMBLED = r"(?a:(?=[\w!@-]{0,30}?(?:(?=[A-Za-zÀ-я\d]{6})[A-Za-zÀ-я]{0,30}+\d|\w[!#$%&*]{1,9}\w\w))(?![\w-]{0,99}/))"
_LONG = rf"(?=[\\\"'`]{{0,2}}+(?:(?=[^\s\"'`&;,]{{8}})[^\s\"'`&;,]{{0,99}}\d|[A-Za-z]{{16,99}}+(?![\w.)-]))){_ANY}"
_MADE = rf"(?=[\w/+-]{{0,99}}\d)(?![\w/-]{{0,200}}\.\w){_NO_CODE}[A-Za-z\d_/+=-]{{16,}}"
_UNWORDED = r"(?a:(?=[\w/+-]{0,40}?(?=[^\W_]{12})[A-Za-z]{0,40}+\d{1,40}+[A-Za-z]{1,40}+\d))"
_ARGUMENT = rf"""(?![\"']?\$|\d{{2,5}}:\d{{2,5}}\b)(?:{_QUOTED}|[^\s"'`&;,]+)"""  # no variable, and no pair of ports
_NO_COMMAND = r"(?=\w+ [a-z]*[aeiou][a-z])(?!\w+ \w+ (?:run|exec|compose) )"  # unlike `x npm test`, `x poetry run a`
_WORDS = r"\b[^\n|;&]{0,200}?"  # the rest of one command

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
# A token may also follow `\n`, `%20` or a colour code.
_EDGE = r"(?<![\w-])|(?<=\\[nrt])|(?<=%[0-9A-F]{2})|(?<=\[m)|(?<=[\[;]\dm)|(?<=[\[;]\d\dm)"

# In a text that holds one of the words, what a pattern matches after its group 1 is a secret.
SECRETS = (
    ("-----begin", r"(?s)()-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----.*?(?:-----END [A-Z ]{5,50}-----|\Z)"),
    ("", rf"(?a)({_EDGE})(?:{'|'.join(_PREFIXED)})"),
    ("@", r"(://[^\s/:@]{0,200}:)(?!\d{1,5}[/?#]|[/\\])(?:[^\s/]{1,300}|[^\s@]{1,100})(?=@)"),
    ("@", r"(://)[0-9A-Za-z_-]{20,200}(?=@)"),
    ("@tcp(", r"(\w:)[^\s:]{1,100}(?=@tcp\()"),
    ("hooks", r"(hooks\.slack\.com/\w{1,20}/|discord(?:app)?\.com/api/webhooks/)[\w/-]+"),
    ("://", r"(?i)([?&](?:sig|signature|x-amz-signature|key|auth|code)=)[^\s&\"']{12,}"),
    ("authorization", r"(?i)(authorization[\"' :=]{1,6}(?:bearer|basic|token|bot|digest) )(?!\$)[^\s\"']+"),
    ("cookie", r"(?i)(cookie: (?=\S{1,99}=))(?!\$)[^\n\"']+?(?=[\n\"']|(?<!;) |\Z)"),
    ("auth", rf"(?i)(auth ?=? ?\((?:{_QUOTED}), ?)(?:{_QUOTED})"),
    ("sqlplus", rf"(\bsqlplus{_WORDS} \w{{1,50}}/)[^\s@]{{1,100}}"),
    (" -p", rf"(\b(?:mysql\w{{0,8}}|mariadb){_WORDS} -p|\b(?:sqlcmd|unzip){_WORDS} -P ?+){_ARGUMENT}"),
    (" -p", rf"(\b(?:sshpass|login|mongo(?:sh|dump|restore)){_WORDS}(?<!mkdir) -p ?+){_ARGUMENT}"),
    (" -a ", rf"(redis-cli{_WORDS} -a |\bhttps? -a [^\s:]{{1,100}}:){_ARGUMENT}"),
    ("curl", r"(\bcurl\b[^\n|;&]{0,300}? (?:-u|--user)[ =]?[\"']?[^\s:]{0,100}:)(?!\$)[^\s\"']+"),
    ("curl", rf"(\bcurl{_WORDS} (?:-b|--cookie) (?=\S{{1,99}}=)){_ARGUMENT}"),
    ("pass", rf"(-pass(?:in|out)? pass:|-(?:store|key)pass |\bhtpasswd -\w?b\w?(?: \S{{1,99}}){{2}} ){_ARGUMENT}"),
    ("machine |env ", rf"(\bmachine \S{{1,99}}\s+login \S{{1,99}}\s+password |\bENV \w{{0,40}}PASSWORD ){_ARGUMENT}"),
    ("echo ", rf"(\becho (?:-n )?){_ARGUMENT}(?= ?\| ?(?:sudo -S|[^\n|;&]{{0,200}}?--password-stdin))"),
    ("secret", rf"(\bsecret (?:set|generic){_WORDS} (?:--body |-b |--from-literal=[\w.-]{{1,99}}=)){_ARGUMENT}"),
    ("securestring", rf"(?i)(ConvertTo-SecureString (?:-String )?)(?!-){_ARGUMENT}"),
    ("</", r"(?i)(<(?:password|passphrase|secret|token|api_?key)>)(?!\$)[^<\s]{4,500}(?=</)"),
    # Several words: a phrase, the groups of an app password, or the rest of a line of settings.
    ("mnemonic|phrase", r"((?i:mnemonic|(?:pass|seed )phrase)(?:=|:\s+| is (?=(?:\w+ ){11})))(?:[a-z]+ ){3,30}\w+"),
    ("pass", r"((?i:pass(?:word)?)(?:=|: ))(?:[a-z]{4} ){3}[a-z]{4}\b"),
    ("pass", rf"(?m)((?:^|: |export )\w{{0,40}}PASS(?:WORD)?=){_NO_COMMAND}(?:[a-z]+ ){{3,30}}[a-z]+$"),
    # What is plainly set as a password may look like anything.
    (f"{PASSWORDS}|pass|pw", rf"({_PASSWORD}(?:{_SETS}|{_COLON}(?![^\s,;]{{0,500}}+(?: |(?<=:)))|{_QUOTES})){_ANY}"),
    (":\n", rf"(?m)(^[\w*]{{0,40}}{_PASSWORD}:\s{{1,40}})(?=[^\s:]{{4,500}}$){_ANY}"),
    ("secret|-pass", rf"((?i:secret){_END}{_SETS}|--[\w-]{{0,30}}(?:pass(?:word|wd|phrase)?|secret) ){_ANY}"),
    ("pass|pin", rf"(?m)({_PASS}(?:=|{_SETS}(?=\\?['\"]))|^[ -]{{0,40}}(?:pass|[a-z]+Pass): (?=\S+$)){_ANY}"),
    ("',|\",", rf"(\( ?['\"]\w{{0,40}}(?:PASS(?:WORD)?|SECRET|SALT)['\"], ?(?:default=)?)(?=['\"]){_ANY}"),
    # A password that is told. A user's name may come first and look like one, so a sentence is read twice.
    *[
        (
            f"{PASSWORDS}|pass:|_pass|pw",
            rf"({_PASSWORD}(?:{_NEXT}(?={_LETTER}{{0,40}}\d)|(?<!pwd|PWD){_SOON}{_NO_HASH}{_JUMBLED})){_CHOSEN}",
        )
    ]
    * 2,
    (
        "pass:|pin:|pass is|secret is|cred",
        rf"((?!PASS:)(?:{_PASS}|secret)(?:: ?| is )|(?i:creds|credentials){_SOON}){_NO_HASH}{_JUMBLED}{_CHOSEN}",
    ),
    (ACCOUNTS, rf"((?i:{ACCOUNTS}){_SOON}[\w.@-]{{2,64}}(?::| / |/)){_NO_HASH}{_JUMBLED}{_CHOSEN}"),
    ("cred", rf"((?i:creds|creden[ct]ia){_SOON}[\w.@-]{{2,64}}:)(?!\d){_CHOSEN}"),
    # A token that is set, and one that is told. A mere key needs more than a name or a UUID.
    (
        f"{TOKENS}|key|auth|cred",
        rf"({_TOKEN}(?:{_SETS}|{_COLON}|(?<=[A-Z])['\"], ?)|--[\w-]{{0,30}}(?:token|key) ){_LONG}",
    ),
    (f"{TOKENS}|key|_auth|cred", rf"({_TOKEN}(?:{_NEXT}|{_SOON}{_NO_HASH}{_UNWORDED})){_MADE}"),
    ("key", rf"((?i:{_KEY})(?:{_SETS}\W?|{_NEXT}))(?!\w{{8}}-){_UNWORDED}{_MADE}"),
)
