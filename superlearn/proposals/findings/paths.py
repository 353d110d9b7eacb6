"""Turns the paths in other tools' reports into the project's own."""

import os
import posixpath
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from superlearn.pages.project import Project


def project_path(project: Project, uri: str, base: str = "") -> str:
    """`base` is the folder that a relative `uri` starts from. One that is foreign to this project adds nothing."""
    path = _nearest(project, uri)
    if not (base and path) or _is_absolute(uri):
        return path
    placed = _nearest(project, base + uri)
    return path if _is_absolute(placed) else posixpath.normpath(placed)


def _is_absolute(path: str) -> bool:
    return path.startswith("/") or ":/" in path.replace("\\", "/")


def _nearest(project: Project, uri: str) -> str:
    """A report made in CI names another checkout, so its longest ending that exists here is taken."""
    path = unquote(urlsplit(uri).path if uri.startswith("file:") else uri).replace("\\", "/").replace("\0", "")
    if not path or not _is_absolute(path):
        return path.removeprefix("./")
    own = project.store.relative(path) if os.path.isabs(path) else path
    if own != path:
        return own
    parts = PurePosixPath(path).parts[-40:]
    endings = ("/".join(parts[start:]) for start in range(1, len(parts)))
    return next((end for end in endings if ".." not in end and os.path.isfile(project.worktree / end)), path)
