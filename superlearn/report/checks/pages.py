"""Whether every page can be read, and the hooks see them as they are now."""

import os
from collections.abc import Iterator
from functools import partial

from superlearn import __version__
from superlearn.live.base.cache import NOT_PAGES, Cache, fingerprint
from superlearn.memory.backup import unnoticed_losses
from superlearn.memory.editing import refresh
from superlearn.pages.faults import Fault, broken, real_root, warning
from superlearn.pages.project import Project
from superlearn.pages.shelves import load_shelves

_NEAR_MISSES = ("", ".txt", ".markdown", ".mdx", ".mdc", ".yaml", ".yml")


def check(project: Project) -> Iterator[Fault]:
    shelves = load_shelves(project)
    for problem in shelves.broken.values():
        yield broken(f"a page is left out: {problem}", "correct or delete that file")
    for flaw in shelves.flaws():
        yield broken(f"a check is left out: {flaw}", "correct that entry; the rest of the page works")
    for shelf in shelves.on:
        for path in sorted(project.shelf(shelf).glob("[!.]*")):
            if path.is_dir():
                yield warning(f"{path} is a folder, and no page inside one is read", "move its pages up one level")
            elif path.suffix.lower() in _NEAR_MISSES and path.name.lower() not in NOT_PAGES:
                yield warning(f"{path} is not read, because a page's name ends in .md", "rename or delete it")
    if kept := unnoticed_losses(project):
        yield warning(f"{kept:,} of this project's pages are gone, but a copy was kept", "run `superlearn restore`")
    header, wanted = Cache(project.store).header, fingerprint(project.store)
    outdated = header.get("fingerprint", "") != wanted or header.get("version", __version__) != __version__
    is_in_use = shelves.on["project"] or shelves.on["team"] or os.path.exists(project.store.cache)
    if outdated and is_in_use and real_root(project):
        problem = "the hooks' cache is stale or damaged, so open sessions don't see the pages as they are"
        yield warning(problem, "run `superlearn index`, or start a session", partial(refresh, project))
