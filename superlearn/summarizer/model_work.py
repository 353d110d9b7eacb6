"""All the work that needs a model, in order: reading prompts, and compiling pages."""

import contextlib
import time
from collections.abc import Callable

from superlearn.clients.choice import choose_model
from superlearn.live.hooks import background
from superlearn.model import failures
from superlearn.model.consent import see_told
from superlearn.model.interface import ModelError
from superlearn.pages.candidate import Verdict
from superlearn.pages.files import LockBusyError, locked
from superlearn.pages.project import Project
from superlearn.pages.state import open_state
from superlearn.summarizer.compiling.run import compile_batch, uncompiled
from superlearn.summarizer.reading import backlog
from superlearn.summarizer.reading.run import is_due, merge_saved, read_batch

LOCK_FILE = "model.lock"
_WAIT_SECONDS = 600
_RUN_SECONDS = 120  # a long backlog is left for later runs


def use_model(
    project: Project,
    *,
    everything: bool = False,
    back_off: bool = False,
    progress: Callable[[int], object] = lambda prompts: None,
    merged: Callable[[list[Verdict]], object] = lambda verdicts: None,
    stopped: Callable[[ModelError], object] = lambda cause: None,
) -> list[Verdict]:
    """Calls the model while enough is waiting, or with `everything` while anything is, until a cap or a failure.

    A failure becomes a notice, and what is not done stays queued. With `back_off`, recent failures delay the next call.
    `progress` gets the number of prompts in each batch that was read, `merged` its verdicts, and `stopped` the cap or
    the failure.
    """
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(locked(project.make("local") / LOCK_FILE, _WAIT_SECONDS if everything else 0))
        except LockBusyError:
            return []
        state, model = stack.enter_context(open_state(project)), choose_model(project)
        backlog.expire(project, state)
        merged(verdicts := merge_saved(project, state))
        may_call = model and (backlog.weight(state) or uncompiled(project, state)) and see_told(project)
        ends = time.monotonic() + _RUN_SECONDS
        while model and may_call and (everything or time.monotonic() < ends):
            if back_off and failures.is_pausing(project, model):
                break
            try:
                if backlog.weight(state) if everything else is_due(project, state):
                    progress(read_batch(project, state, model))
                    merged(new := merge_saved(project, state))
                    verdicts += new
                elif not compile_batch(project, state, model, everything=everything):
                    break
            except ModelError as error:
                stopped(error)
                break
        failures.clear_if_over(project, model)
        return verdicts


def compile_in_background(project: Project) -> None:
    """For pages that came by a command or by hand, which no hook will start a summarizer for."""
    if choose_model(project) and project.folder.is_dir():
        with open_state(project) as state:
            if uncompiled(project, state):
                background.start("summarize", project.store)
