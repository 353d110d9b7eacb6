import os
import shlex
import shutil
import subprocess
from pathlib import Path

import click

from superlearn.cli.options import complete_topic, current_project, json_option
from superlearn.cli.output import can_ask, say, say_json, warn
from superlearn.live.base.text import one_line
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.lookup import page_json
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.summarizer.model_work import compile_in_background
from superlearn.upkeep.drafts import BrokenDraftError, open_draft, save_draft

_USUAL_EDITORS = ("sensible-editor", "nano", "vi", "notepad")
_SECONDS_WITHOUT_A_TERMINAL = 30


@click.command("edit")
@click.argument("topic", shell_complete=complete_topic)
@json_option
def command(topic: str, as_json: bool) -> None:
    """Open a page in $VISUAL or $EDITOR. Once it is valid it is saved, and open sessions follow it."""
    page = edit_page(current_project(or_personal=True), topic)
    if as_json:
        say_json({"changed": page is not None, "page": page and page_json(page)})
    else:
        say(f"Saved {page.topic}: {one_line(page.action, 200)}" if page else "Nothing was changed.")


def edit_page(project: Project, topic: str) -> Page | None:
    editor, draft = _editor(), open_draft(project, topic)
    if draft.is_resumed:
        warn(f"Going on with the edit that was not saved. To start afresh, delete {draft.path}")
    while True:
        try:
            _run(editor, draft.path)
            page = save_draft(project, draft)
        except BrokenDraftError as error:
            if can_ask():
                warn(str(error))
                if click.confirm("Open it again?", default=True, err=True):
                    continue
            again = f"superlearn edit {shlex.quote(draft.path.stem)}"
            raise SuperlearnError(f"{error}\nThe page is as it was. `{again}` goes on with your text.") from error
        compile_in_background(project)
        return page


def _editor() -> list[str]:
    chosen = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    chosen = chosen or next(filter(shutil.which, _USUAL_EDITORS if can_ask() else ()), "")
    if not chosen:
        raise SuperlearnError("there is no editor to open: set VISUAL or EDITOR, or change the file that `show` names")
    try:
        words = [chosen] if shutil.which(chosen) else shlex.split(chosen, posix=os.name == "posix")
    except ValueError as error:
        raise SuperlearnError(f"the editor {chosen!r} is not a command: {error}") from error
    if not (program := shutil.which(os.path.expanduser(words[0].strip('"')))):
        raise SuperlearnError(f"the editor {words[0]!r} was not found; set VISUAL or EDITOR")
    return [program, *words[1:]]


def _run(editor: list[str], path: Path) -> None:
    """With no terminal, an editor that waits for keys would never return."""
    try:
        if can_ask():
            status = subprocess.call([*editor, path])
        else:
            seconds, nothing = _SECONDS_WITHOUT_A_TERMINAL, subprocess.DEVNULL
            status = subprocess.call(
                [*editor, path], stdin=nothing, stdout=nothing, timeout=seconds, start_new_session=True
            )
    except subprocess.TimeoutExpired as error:
        raise BrokenDraftError(f"{editor[0]}: did not finish, and there is no terminal here") from error
    if status:
        raise BrokenDraftError(f"{editor[0]}: ended with status {status}")
