"""Rules that hold in several projects. Only this looks at the others' pages, once the user has turned that on."""

from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from superlearn.memory.backup import known_projects
from superlearn.memory.editing import Memory, editing
from superlearn.memory.relation import relate
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import read_text
from superlearn.pages.lookup import page_named
from superlearn.pages.page import Page
from superlearn.pages.project import Project, project_held_by
from superlearn.pages.shelves import load_pages, load_shelves
from superlearn.wording.neighbours import Neighbours

PERSONAL_FROM = 0.8


@dataclass(frozen=True)
class SharedRule:
    page: Page
    projects: list[Path]
    confidence: float  # the mean over those projects


def pages_by_project(project: Project) -> dict[Path, list[Page]]:
    """This project first. Personal pages are listed with it alone."""
    if not project.config.cross_project:
        raise SuperlearnError(
            "other projects are off limits until you run: superlearn config set --user cross_project true"
        )
    found = {project.root: list(load_pages(project).values())}
    for root in known_projects(project.home):
        try:
            other = project_held_by(root)
            if other.store.holder != project.store.holder and other.config.mode != "off":
                found[other.root] = [page for page in load_pages(other).values() if page.shelf != "personal"]
        except (SuperlearnError, OSError):
            continue  # another project's trouble is for its own `doctor`
    return found


def shared_rules(project: Project) -> list[SharedRule]:
    """This project's rules that other projects hold too, strongly enough to offer them as personal."""
    if not project.config.cross_project:
        return []
    everywhere = [(root, page) for root, pages in pages_by_project(project).items() for page in pages]
    active = [(root, page) for root, page in everywhere if page.status == "active"]
    active += [(project.root, page) for page in load_shelves(project).on["personal"].values()]
    neighbours = Neighbours()
    for position, (_, page) in enumerate(active):
        neighbours.add(str(position), page)
    found = []
    for page in (page for root, page in active if root == project.root and page.shelf != "personal"):
        near = (active[int(key)] for key in neighbours.near(page, limit=40))
        alike = [(root, other) for root, other in near if "same" in (relate(page, other), relate(other, page))]
        by_project = {root: other.confidence for root, other in alike} | {project.root: page.confidence}
        mean = round(fmean(by_project.values()), 3)
        is_personal = any(other.shelf == "personal" for _, other in alike)
        if (
            len(by_project) > 1
            and mean >= PERSONAL_FROM
            and not is_personal
            and not (page.only.dir or page.only.branch)
        ):
            found.append(SharedRule(page, sorted(by_project), mean))
    return found


def make_personal(project: Project, topic: str) -> None:
    with editing(project, "review") as memory:
        page = move_to_personal(memory, page_named(memory.pages, topic))
    join_twins(project, page)


def move_to_personal(memory: Memory, page: Page) -> Page:
    """It keeps its name. A copy that says something about this project alone stays, and counts as the same page."""
    own = memory.shelves.on["project"].get(page.topic)
    if not own or own.promoted_to or page.topic in memory.shelves.on["team"]:
        return memory.save(page.with_(promoted_to=""), "personal")
    moved = memory.save(own, "personal", text=read_text(own.path))
    memory.delete(own)
    return moved


def join_twins(project: Project, personal: Page) -> None:
    """Where another project has the same rule under another name, it takes this one, or it would be told twice."""
    for root, pages in pages_by_project(project).items() if project.config.cross_project else ():
        twins = [page for page in pages if page.shelf == "project" and page.status == "active"]
        twins = [page for page in twins if "same" == relate(page, personal) == relate(personal, page)]
        if root != project.root and twins and personal.topic not in (page.topic for page in pages):
            with editing(project_held_by(root), "review") as memory:
                if twin := memory.shelves.on["project"].get(twins[0].topic):
                    memory.save(twin.with_(topic=personal.topic), text=read_text(twin.path))
                    memory.delete(twin)
