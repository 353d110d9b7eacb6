import random
import re
import string
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.made_up_secrets import SECRETS

from superlearn.live.base.redact import redact

LINES = Path(__file__).with_name("secret_cases.txt").read_text(encoding="utf-8").splitlines()
CASES = [line.replace("\\n", "\n") for line in LINES if line and not line.startswith("#")]


@pytest.mark.parametrize("case", CASES)
def test_the_value_after_a_label_goes_and_the_rest_stays(case):
    masked = redact(re.sub("[⟦⟧]", "", case))
    with_its_quotes = re.sub(r"""["'「]⟦.*⟧["'」]|⟦.*⟧}""", "[redacted]", case)
    assert masked in (with_its_quotes, re.sub("⟦.*⟧", "[redacted]", case))
    assert redact(masked) == masked


@pytest.mark.parametrize("text", ["make the tests pass", "add a key to the map", "fix the login and its password form"])
def test_everyday_words_load_no_regular_expressions(text):
    root = Path(__file__).parents[2]
    program = (
        f"import sys; from superlearn.live.base.redact import redact; redact({text!r}); print('re' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-S", "-c", program], cwd=root, text=True) == "False\n"


@pytest.mark.parametrize(("text", "secret"), SECRETS.values(), ids=SECRETS)
@pytest.mark.parametrize("frame", ["{}", "try {} again", "error: bad input\n  {}\nexit"])
def test_a_secret_is_removed(text, secret, frame):
    assert secret not in redact(frame.format(text))


@pytest.mark.parametrize(
    "text",
    [
        "revert 3fa9c1d27c01be553fa9c1d27c01be553fa9c1d2 please",
        "session 2c5c958f-0999-4f53-853c-d4a1fcd00699 and 2C5C958F-0999-4F53-853C-D4A1FCD00699",
        "open src/components/UserProfileV2/AccountSettingsPanel3/index.tsx",
        "/Users/Sam/Library/Caches/MyApp2/2c5c958f-0999-4f53-853c-d4a1fcd00699/Data",
        "image@sha256:" + "9f86d081884c7d65" * 4,
        "never put the password in the URL",
        "the token is refreshed every hour, and the secret is kept in Vault",
        "export API_KEY=$API_KEY; curl -H 'Authorization: Bearer $TOKEN' https://example.com/a?b=c",
        "use npm_config_registry_mirror_setting and sk-learn-style-estimators-everywhere",
        "max_tokens=4096 and primary_key=True",
        "git@example.com:team/app.git and ssh://git@example.com/app",
        "all tests pass: 12 passed",
        "mkdir -p build && docker run -p 8080:80 app",
        "AbstractSingletonProxyFactoryBean2024Implementation",
        '"integrity": "sha512-' + "Qz7x9KpL2vB8mW4tR6yN1cH5" * 3 + 'Jd3Fs0Ga8Zq2Xw=="',
        "example.com/m v1.2.3 h1:RXkYEmc7oAIs3A4FP8jq7EyW4SI9c0vI4M1kbXk2Lq9=",
        "srvtoolu_01kXqeH0028dxgUBUX9P2If3",
        "/var/folders/zz/zyxvpxvq6csfxvn_n0000000000000/T/tmpAb3xYz9Q",
        "test_parseHTTP2XMLResponse_v3_IPv6_UTF8 and hf_hub_download_Model2_snapshot_dir",
        "cache_key=user_profile_v2, primary_key: user_id_v2",
        'password = get_password() or password = request.form["password"]',
        "Store the password argon2id hashed, and clear the login and password fields",
        "http://localhost:8080?email=sam@example.com",
        "docker run --name mysql -p3306:3306 mysql, then fix login and mkdir -p build",
    ],
)
def test_ordinary_text_survives(text):
    assert redact(text) == text


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("a <private>x</private>b", "a b"),
        ("İİ <PRIVATE>x\ny</Private>b", "İİ b"),
        ("a <private>x <private>y</private> z</private>b", "a b"),
        ("a <private>never closed", "a "),
        ("Wrap it in `<private>` and `</private>`, always.", "Wrap it in `<private>` and `</private>`, always."),
        ("Keep ``<private>`` tags. <private>x</private>Really.", "Keep ``<private>`` tags. Really."),
        ("run `ssh <private>box</private>` now", "run `ssh ` now"),
        ("it`s <private>x `y`</private> b", "it`s  b"),
    ],
)
def test_private_spans_go(text, kept):
    assert redact(text) == kept


def test_past_ten_thousand_private_spans_the_rest_is_hidden():
    assert redact("a<private>x</private>" * 20_000) == "a" * 10_001


def test_a_cut_leaves_no_half_of_a_secret():
    text, secret = SECRETS["github"]
    for padding in range(60, 100):
        cut = redact("a " * (padding // 2) + text + " b" * 500 + " " + text + " c" * (padding // 2), 200)
        assert not any(secret[start : start + 8] in cut for start in range(len(secret) - 8))


@pytest.mark.parametrize(
    "unit",
    [
        "a",
        "Ab1",
        "eyJ",
        "sk-",
        "token=",
        "password ",
        "://a:",
        "-----BEGIN PRIVATE KEY",
        "<private>",
        "curl -u ",
        "1meyJ",
        "pw:",
        "key1",
        "密码",
        "creds a:",
        "_pass=$",
        "`<private>`",
    ],
)
def test_a_megabyte_of_token_like_text_is_scanned(unit):
    """A pattern that backtracks would never finish here."""
    assert redact(unit * (1_000_000 // len(unit)) + " ghp_" + "A1" * 18).count("A1" * 18) == 0


def test_random_tokens_with_no_prefix_are_mostly_caught():
    dice = random.Random(1)
    tokens = ["".join(dice.choices(string.ascii_letters + string.digits, k=40)) for _ in range(500)]
    assert sum(token in redact(f"try {token}") for token in tokens) < 25


@given(st.text(st.characters(), max_size=200))
def test_any_text_can_be_encoded_afterwards(text):
    assert redact(text + "\ud83d").encode()
