"""The globs that a rule needs, to load where its findings are."""

import posixpath
import re
from collections import defaultdict
from itertools import takewhile

_MOST_FOLDERS = 4  # for one kind of file
_MOST_GLOBS = 12
_SPECIAL = re.compile(r"[*?\[\]{}(),!#\\\"'`$\x00-\x1f]|^[-: ]| $")


def globs_for(files: list[str]) -> list[str]:
    """For each kind of file, the deepest folder that holds them in each top folder. None at all means everywhere."""
    groups: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for file in filter(is_in_project, files):
        *folders, name = file.split("/")
        suffix = posixpath.splitext(name)[1]
        kind = "*" if not name or _SPECIAL.search(suffix or name) else f"*{suffix}" if suffix else name
        folders = list(takewhile(lambda folder: folder and not _SPECIAL.search(folder), folders))
        groups[kind]["".join(folders[:1])].append("/".join(folders))
    globs = []
    for kind, by_top in sorted(groups.items()):
        everywhere = "" in by_top or len(by_top) > _MOST_FOLDERS
        shared = sorted(posixpath.commonpath(folders) for folders in by_top.values())
        globs += [f"**/{kind}"] if everywhere else [f"{folder}/**/{kind}" for folder in shared]
    return globs if len(globs) <= _MOST_GLOBS and "**/*" not in globs else []


def is_in_project(file: str) -> bool:
    return file not in ("", ".") and not file.startswith("/") and ".." not in file.split("/") and file[1:3] != ":/"


def where(globs: list[str]) -> str:
    return ", ".join(globs) or "any file"
