"""The only code that looks at other projects' pages, and only once the user has turned that on."""

from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from superlearn.memory.backup import known_projects
from superlearn.memory.relation import relate
from superlearn.pages.errors import SuperlearnError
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
