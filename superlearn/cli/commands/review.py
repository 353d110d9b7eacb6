import click

from superlearn.cli.options import complete_topic, current_project, json_option
from superlearn.cli.output import can_ask, counted, say, say_json, say_table, warn
from superlearn.live.base.text import one_line
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.lookup import page_json
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.shelves import load_pages
from superlearn.upkeep.acceptance import accept, waiting_page, waiting_pages
from superlearn.upkeep.forget import forget


@click.command("review")
@click.argument("topics", metavar="[TOPIC]...", nargs=-1, shell_complete=complete_topic)
@click.option("--accept", "accepting", is_flag=True, help="Let these pages reach the agent.")
@click.option("--edit", "action", metavar="ACTION", help="Accept one page, with this as its Action.")
@click.option("--forget", "forgetting", is_flag=True, help="Delete these pages for good.")
@json_option
def command(topics: tuple[str, ...], accepting: bool, action: str | None, forgetting: bool, as_json: bool) -> None:
    """Accept, edit or forget the pages that are tentative or need review.

    In a terminal this asks about each page. Elsewhere it lists them, and the flags decide.
    """
    decisions = accepting + forgetting + (action is not None)
    if decisions > 1:
        raise click.UsageError("Choose one of --accept, --edit and --forget.")
    if decisions and not topics:
        raise click.UsageError("Name a TOPIC; `superlearn review` lists those that wait.")
    if action is not None and len(topics) > 1:
        raise click.UsageError("--edit takes one TOPIC.")
    project = current_project(or_personal=True)
    pages = _named(project, topics) if topics else waiting_pages(project)
    if decisions:
        _decide(project, [page.topic for page in pages], action, forgetting, as_json)
    elif as_json:
        say_json([page_json(page) for page in pages])
    elif not pages:
        say("Nothing is waiting for review.", error=True)
    elif can_ask():
        _ask_about_each(project, pages)
    else:
        say_table(("Topic", "State", "Action"), [(page.topic, _state(page), page.action) for page in pages])
        say(f"{counted(len(pages), 'page')} waiting: superlearn review TOPIC --accept, --edit or --forget", error=True)


def _named(project: Project, topics: tuple[str, ...]) -> list[Page]:
    pages = load_pages(project)
    return list({page.topic: page for page in (waiting_page(pages, topic) for topic in topics)}.values())


def _decide(project: Project, topics: list[str], action: str | None, forgetting: bool, as_json: bool = False) -> None:
    if forgetting:
        forget(project, topics)
    else:
        accept(project, topics, action)
    if as_json:
        say_json({"accepted": [] if forgetting else topics, "forgotten": topics if forgetting else []})
    else:
        say(f"{'Forgot' if forgetting else 'Accepted'} {', '.join(topics)}.", color="green")


def _ask_about_each(project: Project, pages: list[Page]) -> None:
    """Each answer is saved at once, so leaving early loses none, and no lock is held while the person thinks."""
    for number, page in enumerate(pages, 1):
        say(f"\n[{number}/{len(pages)}] {page.topic} ({_state(page)})", bold=True)
        quoted = next((item for item in reversed(page.evidence) if item.quote), None)
        said = f'"{quoted.quote}"' + (f" on {quoted.date}" if quoted.date else "") if quoted else ""
        for label, value in (("Trigger", page.trigger), ("Action", page.action), ("Why", page.why), ("From", said)):
            if value:
                say(f"  {label:<8} {one_line(value)}")
        choices = click.Choice(list("aefsq"), case_sensitive=False)
        answer = click.prompt("[a]ccept, [e]dit, [f]orget, [s]kip or [q]uit", "s", type=choices, show_choices=False)
        if answer == "q":
            return
        if answer != "s":
            action = click.prompt("Action", one_line(page.action), show_default=False) if answer == "e" else None
            try:
                _decide(project, [page.topic], action, answer == "f")
            except SuperlearnError as error:  # a slip, or a page that changed meanwhile, needn't end the review
                warn(f"Skipped {page.topic}: {error}")


def _state(page: Page) -> str:
    return "needs review" if page.status == "needs-review" else "tentative"
