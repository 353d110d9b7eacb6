import click

from superlearn.cli.commands.edit import edit_page
from superlearn.cli.options import complete_topic, current_project, json_option
from superlearn.cli.output import can_ask, counted, read_key, say, say_diff, say_json, say_table, warn
from superlearn.live.base.text import one_line
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.lookup import page_json
from superlearn.pages.project import Project
from superlearn.report.inbox import Inbox, Need, Option
from superlearn.summarizer.model_work import compile_in_background
from superlearn.upkeep.acceptance import accept, waiting_pages
from superlearn.upkeep.forget import forget


@click.command("review")
@click.argument("topics", metavar="[TOPIC]...", nargs=-1, shell_complete=complete_topic)
@click.option("--accept", "accepting", is_flag=True, help="Let these waiting pages reach the agent.")
@click.option("--edit", "action", metavar="ACTION", help="Accept one waiting page, with this as its Action.")
@click.option("--forget", "forgetting", is_flag=True, help="Delete these waiting pages for good.")
@click.option("--do", "choice", metavar="CHOICE", help="Take this choice for one item of any kind.")
@json_option
def command(
    topics: tuple[str, ...], accepting: bool, action: str | None, forgetting: bool, choice: str | None, as_json: bool
) -> None:
    """Go through all that needs you, most useful first, with one key an item.

    With no terminal this lists the items, and the flags decide. `--json` lists the pages that wait to be accepted;
    `status --json` has every item, under `needs`.
    """
    decisions = accepting + forgetting + (action is not None) + (choice is not None)
    if decisions > 1:
        raise click.UsageError("Choose one of --accept, --edit, --forget and --do.")
    if decisions and not topics:
        raise click.UsageError("Name a TOPIC; `superlearn review` lists those that wait.")
    if (action, choice) != (None, None) and len(topics) > 1:
        raise click.UsageError("--edit and --do take one TOPIC.")
    project = current_project(or_personal=True)
    if choice is not None:
        option = Inbox(project).option(topics[0], choice)
        done = _carry_out(project, topics[0], option)
        say_json({"subject": topics[0], "choice": option.name}) if as_json else say(done, color="green")
    elif decisions:
        _decide(project, [page.topic for page in waiting_pages(project, topics)], action, forgetting, as_json)
    elif as_json:
        say_json([page_json(page) for page in waiting_pages(project, topics)])
    else:
        _go_through(project, topics)


def _decide(project: Project, topics: list[str], action: str | None, forgetting: bool, as_json: bool) -> None:
    if forgetting:
        forget(project, topics)
    else:
        accept(project, topics, action)
        compile_in_background(project)
    if as_json:
        say_json({"accepted": [] if forgetting else topics, "forgotten": topics if forgetting else []})
    else:
        say(f"{'Forgot' if forgetting else 'Accepted'} {', '.join(topics)}.", color="green")


def _go_through(project: Project, topics: tuple[str, ...]) -> None:
    inbox = Inbox(project)
    needs = [need for topic in topics for need in inbox.about(topic)] if topics else list(inbox)
    for problem in dict.fromkeys(inbox.problems):
        warn(f"Some items are left out: {problem}")
    if not needs:
        say("Nothing is waiting for review.", error=True)
    elif can_ask():
        _ask_about_each(project, needs)
        compile_in_background(project)
    else:
        rows = [
            (need.subject, need.state, need.text, " ".join(each.name for each in need.options if each.run))
            for need in needs
        ]
        say_table(("Topic", "State", "Action", "Choices"), rows)
        say(f"{counted(len(needs), 'item')} waiting: superlearn review TOPIC --do CHOICE", error=True)


def _ask_about_each(project: Project, needs: list[Need]) -> None:
    """Each answer is saved at once, so leaving early loses none, and no lock is held while the person thinks."""
    inbox = None
    for number, listed in enumerate(needs, 1):
        # An earlier answer may have cleared this item, or changed the file that it would.
        need = inbox.current(listed) if inbox else listed
        if need is None:
            continue
        _show(need, f"[{number}/{len(needs)}]")
        key = _ask(need)
        if key == "q":
            return
        for option in (option for option in need.options if option.key == key):
            try:
                say(_carry_out(project, need.subject, option), color="green")
            except SuperlearnError as error:  # a slip, or a page that changed meanwhile, needn't end the review
                warn(f"Skipped {need.subject}: {error}")
            inbox = Inbox(project)


def _show(need: Need, place: str) -> None:
    say(f"\n{place} {need.subject} ({need.state})", bold=True)
    for line in (*need.text.split("\n"), need.why):
        say(f"  {one_line(line)}")
    for label, value in need.details:
        say(f"  {label:<8} {one_line(value, 600)}")
    say_diff(need.diff)


def _ask(need: Need) -> str:
    labels = {option.key: option.label for option in need.options} | {"s": "skip", "q": "quit"}
    question = "  ".join(f"[{key}] {label}" for key, label in labels.items())
    while (key := read_key(question, labels)) == "f":
        if read_key("It can't be undone. Forget it? [Y/n]", "yn\n") != "n":
            break
    return key


def _carry_out(project: Project, subject: str, option: Option) -> str:
    if option.run:
        option.run()
        return option.done
    if option.name == "reword":
        accept(project, [subject], click.prompt("New Action"))
        return f"Accepted {subject}."
    return f"Saved {subject}." if edit_page(project, subject) else "Nothing was changed."
