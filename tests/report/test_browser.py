"""The report in a real Chromium. Every test also fails on a request, a script error or a breach of the policy."""

import dataclasses
import datetime
import os
from pathlib import Path

import pytest
from support.browser import chromium
from support.past import correct_then_repeat
from support.workspace import Workspace, candidate

from superlearn.report.document import render
from superlearn.report.overview import gather

MARKUP = "</script><script>document.title='ran'</script><img src=x onerror=alert(1)><!-- {{ 7*7 }} &amp;"


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    """One for all the tests, because a new one starts a process and loads its fonts."""
    program = os.environ.get("CHROMIUM_TEST_BINARY")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("CHROMIUM_TEST_BINARY names no Chromium")
    with chromium(program, tmp_path_factory.mktemp("chromium")) as browser:
        page, complaints, requests = browser.new_page(permissions=["clipboard-read"]), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error))
        yield page, complaints, requests


@pytest.fixture
def visit(tab, workspace):
    (page, complaints, requests), files = tab, []
    complaints.clear()
    requests.clear()

    def open_report(path=None, *, reload=False):
        files.append(files[-1] if reload else Path(path or workspace.json("report")["path"]).as_uri())
        page.set_viewport_size({"width": 1280, "height": 720})
        page.emulate_media(color_scheme="light")
        page.reload() if reload else page.goto(files[-1])
        return page

    yield open_report
    assert (complaints, requests) == ([], files)


@pytest.fixture
def some_pages(workspace):
    workspace.write_page("cafe", "Spell Café with its accent.", "See [[old-tabs]].", confidence=0.9, tags=["naming"])
    workspace.write_page("dates", "日付はISO形式で書く。", type="preference", folder=workspace.store / "team")
    workspace.write_page("small", "Keep pull requests small.", confidence=0.3)
    workspace.write_page("old-tabs", "Use tabs.", status="deprecated", confidence=0.5)


def topics(page):
    return page.locator(".page .topic").all_inner_texts()


def focused_topic(page):
    return page.locator("summary:focus .topic").inner_text()


def test_search_and_filters(visit, some_pages):
    page = visit()
    assert topics(page) == ["cafe", "dates", "small"]
    for words, found in {"ACCENT café": ["cafe"], "naming": ["cafe"], "形式": ["dates"], "(.*": []}.items():
        page.get_by_label("Search pages").fill(words)
        assert topics(page) == found
    page.get_by_text("Show all pages").click()
    assert len(topics(page)) == 4
    choices = [("state", "to review", "small"), ("state", "deprecated", "old-tabs"), ("band", "stated", "cafe")]
    choices += [("shelf", "team", "dates"), ("type", "preference", "dates"), ("tags", "naming", "cafe")]
    for name, value, topic in choices:
        page.select_option(f"[name={name}]", value)
        assert topics(page) == [topic]
        page.select_option(f"[name={name}]", "")


def test_a_search_finds_deprecated_pages_and_tells_voiced_kana_apart(visit, workspace, some_pages):
    workspace.write_page("bug", "バグは先に再現する。")
    workspace.write_page("hug", "ハグの絵文字は使わない。")
    page = visit()
    for words, found in {"use tabs": ["old-tabs"], "バグ": ["bug"], "ﾊﾞｸﾞ": ["bug"], "ハ": ["hug"]}.items():
        page.get_by_label("Search pages").fill(words)
        assert topics(page) == found


def test_a_search_outlasts_a_link_the_way_back_and_a_reload(visit, some_pages):
    page = visit()
    search = page.get_by_label("Search pages")
    search.fill("accent")
    page.select_option("[name=band]", "stated")
    page.click(".page > summary")
    page.click(".inside a")
    page.wait_for_selector(".deprecated .inside")
    assert (search.input_value(), topics(page)) == ("accent", ["old-tabs", "cafe"])
    search.fill("other words")
    page.go_back()
    page.wait_for_selector(".page")
    assert (search.input_value(), topics(page)) == ("accent", ["cafe"])
    visit(reload=True)
    assert (search.input_value(), page.input_value("[name=band]"), topics(page)) == ("accent", "stated", ["cafe"])


def test_a_page_says_what_it_stops_or_obliges_as_the_guard_command_does(visit, workspace):
    owed = [{"when": {"edit": ["api/**"]}, "then": {"edit": ["CHANGELOG.md"]}}]
    workspace.write_page("unread", "Leave secrets unread.", avoid={"read": [".env"]})
    workspace.write_page("unedited", "Leave secrets as they are.", avoid={"files": [".env"]}, guard="off")
    workspace.write_page("owed", "Note each change of the API.", checks=owed)
    workspace.write_page("plain", "Keep pull requests small.")
    page = visit()
    for topic, expected in {
        "unread": ["Stops a call that would read .env."],
        "unedited": ["stops nothing", "would edit .env"],
        "owed": ["it must edit CHANGELOG.md before its turn ends"],
        "plain": ["stops nothing"],
    }.items():
        page.evaluate(f"location.hash = 'page={topic}'")
        shown = page.locator(f".page:has(.topic:text-is('{topic}')) .inside").inner_text()
        by_command = [check["words"].replace("`", "") for check in workspace.json("guard", topic)["checks"]]
        assert [words for words in expected + by_command if words not in shown] == []


def test_a_fresh_project_with_a_personal_page_gets_the_first_steps(visit, workspace, home):
    Workspace(home).cli("learn", "--personal", "Write dates in ISO form.")
    page = visit()
    assert "superlearn install" in page.locator("#pages .command").all_inner_texts()
    assert len(topics(page)) == 1 and "cache" not in page.inner_text("#needs")


def test_forty_proposals_are_counted_as_forty(visit, workspace):
    for number in range(40):
        workspace.write_page(f"rule-{number}", f"Keep widget{number} frozen.", confidence=0.9)
    assert visit().inner_text("#needs-proposal > summary") == "40 open proposals"


def test_the_keyboard_reaches_a_page_follows_its_link_and_copies_a_command(visit, some_pages):
    page = visit()
    page.keyboard.type("/small")
    assert topics(page) == ["small"]
    for key in ("Escape", "Enter", "ArrowDown"):
        page.keyboard.press(key)
    assert focused_topic(page) == "dates"
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    page.wait_for_selector(".inside")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert "Linked from\ncafe" in page.locator(".deprecated .inside").inner_text()
    assert focused_topic(page) == "old-tabs"
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    page.wait_for_selector(".command[data-note=Copied]")
    assert page.evaluate("navigator.clipboard.readText()") == "superlearn show old-tabs"


def test_evidence_and_charts_show_what_was_recorded(visit, workspace):
    correct_then_repeat(workspace)
    page = visit()
    assert "2 mistakes caught" in page.locator("#helping").inner_text()
    bars = [page.locator(f".{name} rect").count() for name in ("corrections", "repeats", "catches")]
    assert bars == [2, 2, 2]
    page.locator("#knows .latest a").click()
    page.wait_for_selector(".inside")
    quotes = page.locator(".evidence q").all_inner_texts()
    assert len(quotes) == 2
    assert quotes[0] == "Always use pnpm, never npm."
    assert "2 caught" in page.locator(".use").inner_text()


def test_markup_stays_text_and_every_width_and_scheme_fits(visit, workspace):
    topic = "<b onclick='x'>&\"50%+"
    workspace.write_page(topic, f"{MARKUP} `<i>`", MARKUP, confidence=0.3, tags=[MARKUP], type=MARKUP)
    workspace.write(workspace.shelf / "<img src=y>.md", "---\n: [\n---\n")
    long_ago = datetime.date.today() - datetime.timedelta(days=20)
    workspace.admit(candidate(f"Always print {MARKUP} and {'w' * 300}", "rule", date=long_ago))
    workspace.admit(candidate(f"Just this once {MARKUP}"))
    page = visit()
    page.locator("#needs-review a").click()
    page.wait_for_selector(".inside")
    assert focused_topic(page) == topic
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    page.wait_for_selector(".evidence q")
    for part in ("#knows", "#needs-review", "#needs-proposal", "#gate", ".evidence", ".inside dl >> nth=1"):
        assert MARKUP in page.locator(part).text_content()
    assert "<img src=y>.md" in page.locator("#needs-problem").inner_text()
    assert page.title() == "app · superlearn"
    assert (page.locator("img, [onclick]").count(), page.locator("script").count()) == (0, 2)
    for width in (320, 720, 920, 1120):
        page.set_viewport_size({"width": width, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    light = page.evaluate("getComputedStyle(document.body).color")
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).color") != light


def test_an_empty_store_says_what_to_do(visit):
    page = visit()
    assert "superlearn install" in page.locator("#pages .command").all_inner_texts()
    assert page.locator(".charts, #filters").count() == 0


def test_five_thousand_pages_build_only_the_rows_on_show(visit, workspace):
    workspace.write_page("rule", "Use tabs.")
    view = gather(workspace.project)
    pages = [view.pages[0].with_(topic=f"rule-{number}", action=f"Use tool{number}x.") for number in range(5000)]
    view.outcomes.by_topic |= {each.topic: view.outcomes.by_topic["rule"] for each in pages}
    many = dataclasses.replace(view, pages=pages, in_use={each.topic for each in pages})
    page = visit(workspace.write("many.html", render(many)))
    assert (page.inner_text("#found"), len(topics(page))) == ("5,000 of 5,000", 25)
    page.click("#more")
    assert (len(topics(page)), focused_topic(page)) == (125, "rule-25")
    page.get_by_label("Search pages").fill("tool4999x")
    assert topics(page) == ["rule-4999"]
