"""All the work that needs a model, in order: reading prompts, splitting followed files, and compiling pages."""

import contextlib
import time
from collections.abc import Callable

from superlearn.clients.choice import Route, routes
from superlearn.live.hooks import background
from superlearn.model import failures
from superlearn.model.consent import see_told
from superlearn.model.interface import HeldBackError, ModelError
from superlearn.pages.candidate import Verdict
from superlearn.pages.files import LockBusyError, locked
from superlearn.pages.page import Page
from superlearn.pages.project import Project
from superlearn.pages.state import State, open_state
from superlearn.summarizer.claim import holding_words
from superlearn.summarizer.compiling.run import compile_batch, uncompiled
from superlearn.summarizer.following.run import split_batch, unsplit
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
        state, found = stack.enter_context(open_state(project)), routes(project)
        backlog.expire(project, state)

        def merge() -> list[Verdict]:
            with holding_words(project):
                merged(new := merge_saved(project, state))
            return new

        verdicts = merge()
        ends = time.monotonic() + _RUN_SECONDS
        for route in found:
            try:
                may_call = project.can_write_home() and _may_call(project, state, route)  # the ledger is there
                while may_call and (everything or time.monotonic() < ends):
                    if back_off and failures.is_pausing(project, route.model):
                        break
                    if backlog.weight(state, route) if everything else is_due(project, state, route):
                        progress(read_batch(project, state, route))
                        verdicts += merge()
                    elif route.takes("") and split_batch(project, state, route.model):
                        continue
                    elif not compile_batch(project, state, route, everything=everything):
                        break
            except ModelError as error:
                stopped(error)
        failures.clear_if_over(project, [route.model for route in found])
        return verdicts


def compile_in_background(project: Project, among: list[Page] | None = None) -> None:
    """For pages that came by a command or by hand, which no hook will start a summarizer for."""
    if project.folder.is_dir() and (usable := [route for route in routes(project) if not route.model.obstacle]):
        with open_state(project) as state:
            if any(_has_rules_waiting(project, state, route, among) for route in usable):
                background.start("summarize", project.store)


def _has_rules_waiting(project: Project, state: State, route: Route, among: list[Page] | None = None) -> bool:
    return bool((route.takes("") and unsplit(project, state)) or uncompiled(project, state, route, among))


def _may_call(project: Project, state: State, route: Route) -> bool:
    if not (backlog.weight(state, route) or _has_rules_waiting(project, state, route)):
        return False
    if obstacle := route.model.obstacle:
        failures.say_once(project, f"a run learned offline, which finds fewer rules: {obstacle}")
        raise HeldBackError(obstacle)
    return see_told(project, route.model)
