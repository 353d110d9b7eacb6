"""Wires the hooks and skills into one place, and takes them out again."""

import contextlib
import os
from dataclasses import dataclass
from pathlib import Path

from superlearn.clients import git_exclude, skills
from superlearn.clients.client import Place
from superlearn.clients.receipt import Receipt, drop_receipt, load_receipt, save_receipt
from superlearn.clients.settings import HookFile
from superlearn.pages.errors import SuperlearnError


@dataclass
class Installed:
    changed: bool
    skills: list[str]
    skills_skipped: list[str]


def install(place: Place) -> Installed:
    if "SUPERLEARN_PLUGIN_DATA" in os.environ:
        raise SuperlearnError(
            "this superlearn is the plugin's, which brings its own hooks; "
            f"`superlearn uninstall{place.flag}` removes any that another install left"
        )
    _refuse_cloned_link(place, place.settings)
    if place.is_shared:
        raise SuperlearnError(
            f"{place.settings}: git tracks it, and the hooks name paths on this machine; "
            f"run `superlearn install{place.client.user_place().flag}` instead"
        )
    settings = HookFile(place)
    names = [name for name in skills.NAMES if _may_add_skill(place, name)]
    receipt = load_receipt(place) if settings.entries() else _new_receipt(settings)
    wanted = [place.settings, *place.settings.parents, *([place.skills] if names else [])]
    receipt.created = sorted({*receipt.created, *(str(path) for path in wanted if not path.exists())})
    save_receipt(place, receipt)
    if place.root:
        ours = [place.settings] if str(place.settings) in receipt.created else []
        git_exclude.hide(place.root, ours + [skills.skill_file(place.skills, name) for name in names])
    settings.wire()
    place.settings.resolve().parent.mkdir(parents=True, exist_ok=True)
    changes = [settings.save(), *(skills.add(place, name) for name in names)]
    return Installed(any(changes), names, [name for name in skills.NAMES if name not in names])


def uninstall(place: Place) -> bool:
    """False when there was nothing of ours."""
    settings, receipt = HookFile(place), load_receipt(place)
    wired = bool(settings.entries())
    if wired:
        _refuse_cloned_link(place, place.settings)
        settings.unwire(receipt.were_empty)
        if not settings.values and str(place.settings) in receipt.created:
            place.settings.resolve().unlink()
        else:
            if not settings.values and receipt.blank is not None:
                settings.text = receipt.blank
            settings.save()
    removed = [name for name in skills.NAMES if _may_add_skill(place, name) and skills.remove(place.skills, name)]
    for folder in reversed(receipt.created):
        with contextlib.suppress(OSError):
            Path(folder).rmdir()
    if place.root:
        # A file that has gained the user's own settings stays out of git's sight.
        gone = [] if place.settings.exists() else [place.settings]
        git_exclude.unhide(place.root, gone + [skills.skill_file(place.skills, name) for name in skills.NAMES])
    drop_receipt(place)
    return wired or bool(removed)


def _new_receipt(settings: HookFile) -> Receipt:
    blank = settings.text if settings.path.exists() and not settings.text.strip() else None
    return Receipt(were_empty=settings.empty_containers(), blank=blank)


def _may_add_skill(place: Place, name: str) -> bool:
    """The user's own skill of that name wins, wherever it is. One that git tracks belongs to the team."""
    file = skills.skill_file(place.skills, name)
    if place.root and (_cloned_link(place, file) or git_exclude.is_tracked(place.root, file)):
        return False
    in_the_way = any(skills.is_taken(folder, name) for folder in place.client.skill_folders(place))
    return skills.is_ours(place.skills, name) or not in_the_way


def _refuse_cloned_link(place: Place, path: Path) -> None:
    if link := _cloned_link(place, path):
        raise SuperlearnError(
            f"{link}: is a symbolic link that came with the repository, and superlearn never writes through one; "
            "use --user instead"
        )


def _cloned_link(place: Place, path: Path) -> Path | None:
    """A link that the user made is followed. One that git tracks could lead anywhere."""
    if place.root is None:
        return None
    for link in (part for part in (path, *path.parents) if place.root in part.parents and part.is_symlink()):
        if git_exclude.is_tracked(place.root, link):
            return link
    return None
