"""What the model is shown of a project: the names of its files, scripts and make targets. No other content."""

import re
from collections import Counter
from contextlib import suppress
from pathlib import PurePosixPath

import orjson

from superlearn.live.base.store import FOLDER
from superlearn.live.base.text import one_line
from superlearn.pages.documents import read_document
from superlearn.pages.project import Project
from superlearn.pages.repository import Repository

_MOST_FILES = 100
_MOST_SCRIPTS = 40
_MOST_MANIFESTS = 6
_TARGET = re.compile(r"(?m)^([A-Za-z][\w:.-]{0,40}?)(?: [^:=\n]{0,80})?:(?:\s|$)")
_TASK = re.compile(r'(?m)^\[tasks\."?([\w:.-]{1,40})')
_RUNNERS = {"makefile": ("make", _TARGET), "justfile": ("just", _TARGET), "mise.toml": ("mise run", _TASK)}


def outline_of(project: Project) -> dict[str, list[str]]:
    files = [path for path in Repository(project).files if not path.startswith((f"{FOLDER}/", ".git/"))]
    manifests = [path for path in files if PurePosixPath(path).name.lower() in ("package.json", *_RUNNERS)]
    nearest = sorted(manifests, key=lambda path: path.count("/"))[:_MOST_MANIFESTS]
    scripts = [script for path in nearest for script in _scripts(path, read_document(project.worktree, path))]
    return {"files": [one_line(path, 120) for path in _summary(files)], "scripts": scripts[:_MOST_SCRIPTS]}


def _summary(files: list[str]) -> list[str]:
    """Of a large project, the files at its top and the commonest kinds of file in each folder."""
    if len(files) <= _MOST_FILES:
        return files
    at_top = [path for path in files if "/" not in path][: _MOST_FILES // 3]
    paths = (PurePosixPath(path) for path in files if "/" in path)
    kinds = Counter(f"{'/'.join(path.parent.parts[:2])}/**/*{path.suffix}" for path in paths)
    return at_top + sorted(glob for glob, _ in kinds.most_common(_MOST_FILES - len(at_top)))


def _scripts(path: str, text: str) -> list[str]:
    name = PurePosixPath(path).name.lower()
    if name in _RUNNERS:
        runner, pattern = _RUNNERS[name]
        return [f"{path}: {runner} {target}" for target in dict.fromkeys(pattern.findall(text))]
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        return [one_line(f"{path}: {script} = {line}", 120) for script, line in orjson.loads(text)["scripts"].items()]
    return []
