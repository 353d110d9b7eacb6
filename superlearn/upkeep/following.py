"""Which instruction files could be followed, and stopping. `import` starts."""

from pathlib import Path

from superlearn.pages import followed
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.instructions import Reading, instruction_sources
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.repository import Repository
from superlearn.pages.shelves import load_pages
from superlearn.pages.state import open_state
from superlearn.summarizer.following.run import catch_up


def followed_sources(project: Project) -> list[str]:
    with open_state(project, create=False) as state:
        return [name for name, is_on in followed.sources(state).items() if is_on]


def followed_pages(project: Project) -> list[Page]:
    return [page for page in load_pages(project).values() if page.follows and page.status == "active"]


def unfollowed_sources(project: Project) -> list[str]:
    """The instruction files and rule folders that can be read, and that the user has not decided on."""
    with open_state(project, create=False) as state:
        known = followed.sources(state).keys() | followed.seen_in(state, project.worktree).stamps.keys()
    found = instruction_sources(project.worktree, Repository(project).files)
    return [name for name in found if name not in known and _has_new_text(project.worktree, name, known)]


def stop_following(project: Project, paths: list[Path]) -> tuple[list[str], list[str]]:
    """Without `paths`, everything. Returns what is no longer followed, and the topics that this retired."""
    names, sources = [project.store.relative(str(path)) for path in paths], followed_sources(project)
    with open_state(project, create=False) as state:
        known = [*sources, *followed.seen_in(state, project.worktree).stamps]
    for name in names:
        if name not in known and name not in instruction_sources(project.worktree, Repository(project).files):
            raise SuperlearnError(f"{name}: is not followed; `superlearn import` lists what is")
    inside = [source for source in sources if not names or source.startswith(tuple(f"{name}/" for name in names))]
    before = followed_pages(project)
    if names or inside:
        with open_state(project) as state:
            followed.decide(state, [*names, *inside], follow=False)
        catch_up(project, announce=False)
    after = {page.topic for page in followed_pages(project)}
    return [*names, *inside], [page.topic for page in before if page.topic not in after]


def _has_new_text(top: Path, name: str, known: set[str]) -> bool:
    reading = Reading(top, stopped=frozenset(known))
    reading.add(name)
    return bool(reading.files)
