"""Messages that background work leaves for the user, one file each, shown by the next attended hook."""

from __future__ import annotations

import os

from superlearn.live.base import files
from superlearn.live.base.store import Store
from superlearn.live.base.text import printable

NEWS = ".news"  # shown once
PROBLEM = ".problem"  # shown at every session start until it is cleared
TRACKED = f"tracked{PROBLEM}"  # while this is up, hooks record nothing and show no other notice
TRACKED_TEXT = (
    "learning is off here, because git tracks private files in .superharness/. "
    "They may be someone else's, and what you type would be committed. `superlearn doctor` names them"
)
FOLDER = ("local", "notices")
_MOST_SHOWN = 8


def post(store: Store, name: str, text: str) -> None:
    """`name` ends in NEWS or PROBLEM. A later notice of the same name replaces this one."""
    files.replace(os.path.join(store.make(*FOLDER), name), text.encode("utf-8", "replace"))


def clear(store: Store, name: str) -> None:
    if name in files.names(store.path(*FOLDER)):
        files.remove(os.path.join(store.make(*FOLDER), name))


def is_posted(store: Store, name: str) -> bool:
    return os.path.lexists(store.path(*FOLDER, name))


def set_tracked(store: Store, is_tracked: bool) -> None:
    if not is_tracked:
        clear(store, TRACKED)
    elif not is_posted(store, TRACKED):
        post(store, TRACKED, TRACKED_TEXT)


def waiting(store: Store, kind: str) -> dict[str, str]:
    """The text of each notice of one kind, by name."""
    if is_posted(store, TRACKED):
        return {TRACKED: TRACKED_TEXT} if kind == PROBLEM else {}
    names = [name for name in files.names(store.path(*FOLDER)) if name.endswith(kind)][:_MOST_SHOWN]
    return {name: printable(files.read(store.path(*FOLDER, name), 2000).decode("utf-8", "replace")) for name in names}


def take_news(store: Store) -> list[str]:
    news = waiting(store, NEWS)
    for name in news:
        clear(store, name)
    return list(news.values())
