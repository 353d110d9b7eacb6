import datetime
import re
import shlex

import click

from superlearn.cli.options import current_project, json_option, start_folder
from superlearn.cli.output import counted, say, say_json
from superlearn.live.base.text import one_line
from superlearn.pages.dates import parse_date
from superlearn.pages.lookup import page_json
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.shelves import load_pages
from superlearn.upkeep.cross_project import pages_by_project, shared_rules
from superlearn.upkeep.search import Query, search


@click.command("search")
@click.argument("words", metavar="[QUERY]", nargs=-1)
@click.option("--tag", "tags", metavar="TAG", multiple=True, help="Only pages with this tag. Can be repeated.")
@click.option("--file", metavar="PATH", default="", help="Only pages about this file.")
@click.option("--type", "kind", metavar="TYPE", default="", help="Only pages of this type, such as pitfall.")
@click.option("--since", metavar="WHEN", help="Only pages seen since a date, or within 7d or 2w.")
@click.option("--limit", metavar="N", type=click.IntRange(min=1), help="At most this many.")
@click.option("--all", "with_deprecated", is_flag=True, help="Include deprecated pages.")
@click.option("--all-projects", is_flag=True, help="Search your other projects too. Needs the cross_project setting.")
@json_option
def command(
    words: tuple[str, ...],
    tags: tuple[str, ...],
    file: str,
    kind: str,
    since: str | None,
    limit: int | None,
    with_deprecated: bool,
    all_projects: bool,
    as_json: bool,
) -> None:
    """Find pages, best first. With no QUERY, the newest come first."""
    project = current_project(or_personal=True)
    path = file and project.store.relative(file, str(start_folder()))
    query = Query(" ".join(words), tags, path, kind, _date(since, project.today()), with_deprecated)
    by_project = pages_by_project(project) if all_projects else {project.root: list(load_pages(project).values())}
    roots = {page.path: root for root, pages in by_project.items() for page in pages if all_projects}
    found = search((page for pages in by_project.values() for page in pages), query, project.today())[:limit]
    if as_json:
        say_json([page_json(page) | ({"project": roots[page.path]} if all_projects else {}) for page in found])
        return
    say(counted(len(found), "match", "matches") + (f' for "{one_line(query.words, 80)}"' if words else ""), bold=True)
    for page in found:
        _say_page(page, f" in {roots[page.path]}" if all_projects and page.shelf != "personal" else "")
    if all_projects:
        _offer_as_personal(project, found)


def _date(text: str | None, today: datetime.date) -> datetime.date | None:
    if text is None:
        return None
    text = {"today": "0", "yesterday": "1"}.get(text.strip().lower(), text)
    if span := re.fullmatch(r"(\d{1,4}) ?(?:d|days?|(w|weeks?))?", text.strip().lower()):
        return today - datetime.timedelta(days=int(span[1]) * (7 if span[2] else 1))
    if date := parse_date(text):
        return date
    raise click.BadParameter("give a date such as 2026-03-09, or a span such as 7d or 2w", param_hint="--since")


def _say_page(page: Page, place: str) -> None:
    notes = [f"confidence {page.confidence:g}", *sorted({page.shelf, page.status} - {"project", "active"})]
    say(one_line(f"[{page.last_seen}] {page.type or 'page'} | {page.topic} ({', '.join(notes)}){place}"))
    say(f"  {one_line(page.action)}")


def _offer_as_personal(project: Project, found: list[Page]) -> None:
    for rule in shared_rules(project):
        if rule.page in found:
            say(f"{rule.page.topic} holds in {len(rule.projects)} projects. To apply it everywhere:")
            say(f"  superlearn learn --personal {shlex.quote(one_line(rule.page.action))}")
