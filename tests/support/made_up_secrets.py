"""Secrets of the common kinds, drawn at random so that no scanner takes this file for a leak."""

import random
import string

_dice = random.Random(7)


def _draw(length, alphabet=string.ascii_letters + string.digits):
    return "".join(_dice.choices(alphabet, k=length - 1)) + "7"


def _hex(length):
    return _draw(length, "0123456789abcdef")


_SHAPES = {
    "anthropic": ("sk-ant-api03-{}", _draw(80)),
    "openai": ("sk-proj-{}", _draw(48)),
    "openai-old": ("sk-{}", _draw(48)),
    "github": ("ghp_{}", _draw(36)),
    "github-fine-grained": ("github_pat_{}", _draw(82)),
    "gitlab": ("glpat-{}", _draw(20)),
    "aws-id": ("AKIA{}", _draw(16, string.ascii_uppercase)),
    "aws-secret": ("aws_secret_access_key = {}", f"{_draw(13)}/{_draw(7)}/{_draw(18)}"),
    "google": ("AIza{}", _draw(35)),
    "google-oauth": ("ya29.{}", _draw(60)),
    "azure": ("AccountName=shop;AccountKey={}==;", _draw(86)),
    "azure-sas": ("https://example.com/blob?sv=2024&sig={}", _draw(28)),
    "slack": ("xoxb-1234567890-{}", _draw(24)),
    "slack-webhook": ("https://hooks.slack.com/services/T000/B000/{}", _draw(24)),
    "discord-webhook": ("https://discord.com/api/webhooks/123/{}", _draw(30)),
    "stripe": ("sk_live_{}", _draw(24)),
    "stripe-webhook": ("whsec_{}", _draw(32)),
    "sendgrid": ("SG.{}." + _draw(43), _draw(22)),
    "twilio": ("SK{}", _hex(32)),
    "mailgun": ("key-{}", _hex(32)),
    "mailchimp": ("{}-us14", _hex(32)),
    "npm": ("npm_{}", _draw(36)),
    "pypi": ("pypi-{}", _draw(70)),
    "hugging-face": ("hf_{}", _draw(34)),
    "docker": ("dckr_pat_{}", _draw(27)),
    "digital-ocean": ("dop_v1_{}", _hex(64)),
    "shopify": ("shpat_{}", _hex(32)),
    "databricks": ("dapi{}", _hex(32)),
    "vault": ("hvs.{}", _draw(24)),
    "telegram": ("123456789:AA{}", _draw(33)),
    "jwt": ("eyJhbGciOiJIUzI1NiJ9.{}." + _draw(20), _draw(24)),
    "private-key": ("-----BEGIN RSA PRIVATE KEY-----\n{}\n-----END RSA PRIVATE KEY-----", _draw(18)),
    "database-url": ("postgres://admin:{}@db.example.com/shop", "s3cr@t!pw"),
    "redis-url": ("redis://:{}@cache.example.com", "opensesame"),
    "token-in-url": ("https://example.com/v1?access_token={}&page=2", _hex(20)),
    "bearer": ("curl -H 'Authorization: Bearer {}'", _hex(24)),
    "basic": ("Authorization: Basic {}", "dXNlcjpwYXNzd29yZA"),
    "cookie": ("Cookie: theme=dark; session={}", _hex(18)),
    "header": ("X-Api-Key: {}", _hex(32)),
    "curl-user": ("curl -s -u admin:{} example.com", "opensesame"),
    "mysql": ("mysql -u root -p{} shop", "opensesame"),
    "sshpass": ("sshpass -p {} ssh box", "opensesame"),
    "environment": ("DB_PASSWORD={} make", "opensesame"),
    "flag": ("deploy --password {}", "opensesame"),
    "json": ('{{"client_secret": "{}"}}', "open sesame"),
    "yaml": ("password: {}", "hunter22"),
    "prose": ("the password is {}", "hunter22"),
    "sql": ("CREATE USER a IDENTIFIED BY '{}'", "opensesame"),
    "sql-role": ("ALTER USER a PASSWORD '{}'", "opensesame"),
    "netrc": ("machine example.com login sam password {}", "opensesame"),
    "docker-config": ('"auth": "{}"', "c2FtOm9wZW5zZXNhbWU3"),
    "xml": ("<password>{}</password>", "opensesame"),
    "xml-attribute": ('<add key="ApiKey" value="{}"/>', _hex(32)),
    "kubernetes": ("- name: DB_PASSWORD\n  value: {}", "opensesame"),
    "kubectl": ("kubectl create secret generic db --from-literal=url={}", "opensesame"),
    "escaped-json": ('{{\\"password\\": \\"{}\\"}}', "opensesame"),
    "aligned": ('api_key        = "{}"', _hex(24)),
    "typed": ('const apiKey: string = "{}"', _hex(24)),
    "subscript": ("os.environ['API_TOKEN'] = '{}'", _hex(24)),
    "by-stage": ("DB_PASSWORD_STAGING={}", "opensesame"),
    "opens-with-a-sign": ("PASSWORD={}", "$uperS3cret"),
    "prose-with-a-place": ("the password for staging is `{}`", "hunter22"),
    "markdown": ("**Password:** {}", "hunter22"),
    "slash-in-url": ("postgres://sam:{}@db.example.com/shop", "open/sesame"),
    "go-dsn": ("sam:{}@tcp(db:3306)/shop", "opensesame"),
    "piped": ("echo {} | sudo -S true", "opensesame"),
    "mongo": ("mongosh -u sam -p {}", "opensesame"),
    "openssl": ("openssl enc -pass pass:{}", "opensesame"),
    "python-auth": ('get(url, auth=("sam", "{}"))', "opensesame"),
    "after-a-colour": ("\x1b[31mAKIA{}", _draw(16, string.ascii_uppercase)),
    "after-an-escape": ("id\\nAKIA{}", _draw(16, string.ascii_uppercase)),
    "sonar": ("sqp_{}", _hex(40)),
}

# For each kind: the text, and the part of it that must never be stored.
SECRETS = {kind: (shape.format(secret), secret) for kind, (shape, secret) in _SHAPES.items()}
