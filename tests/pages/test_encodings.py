import pytest
from hypothesis import given
from hypothesis import strategies as st

from superlearn.pages.files import text_of

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
RULES = {
    "cp1251": "Перед коммитом всегда запускай тесты.",
    "gbk": "提交之前必须先运行测试。",
    "big5": "提交之前必須先執行測試。",
    "euc-kr": "커밋하기 전에 항상 테스트를 실행하세요.",
    "shift_jis": "コミットの前に必ずテストを実行する。",
    "cp1252": "Não faça commit sem revisão.",
}


@pytest.mark.parametrize("encoding", RULES)
def test_a_page_in_a_legacy_code_page_reaches_the_agent_as_written(workspace, encoding):
    path = workspace.write_page("tests", RULES[encoding], confidence=0.9)
    path.write_bytes(path.read_text(encoding="utf-8").encode(encoding))
    workspace.index()
    assert RULES[encoding] in workspace.session().start().context


@pytest.mark.parametrize("text", ["Ask José.", "Don’t use npm – use pnpm.", "Prices are in £.", "naïve", "Größe", "é"])
def test_short_windows_1252_text_is_not_taken_for_another_script(text):
    assert text_of(text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_needs_no_byte_order_mark(encoding):
    assert text_of("## Action\r\n金額 in cents, café 😀\r\n".encode(encoding)) == "## Action\n金額 in cents, café 😀\n"


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
def test_valid_utf_8_always_reads_as_itself(text):
    assert text_of(text.encode()) == text


def test_the_first_accent_may_come_late_in_a_long_file():
    assert text_of(b"plain words\n" * 50_000 + "café".encode()).endswith("café")


@pytest.mark.parametrize("encoding", [*UNICODE, "gbk"])
@pytest.mark.parametrize(("mode", "records"), [("off", 0), ("on", 1)])
def test_hooks_and_commands_read_the_same_mode(workspace, encoding, mode, records):
    workspace.project.make()
    workspace.write(workspace.store / "config.toml", f'# 不要记录\r\nmode = "{mode}"\r\n'.encode(encoding))
    workspace.session().say("rename the parser")
    assert (workspace.project.config.mode, len(workspace.trace())) == (mode, records)
