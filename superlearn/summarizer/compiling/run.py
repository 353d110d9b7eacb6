"""Compiles the pages that need it, a batch to a call."""

import datetime
from contextlib import suppress

from superlearn.clients.choice import Route
from superlearn.compiler.avoid import avoid_checks
from superlearn.compiler.backtest import fires_on
from superlearn.compiler.guards import is_users_own, is_written_by_hand
from superlearn.live.base import notices
from superlearn.live.base.text import digest
from superlearn.memory.editing import Memory, editing, finish_interrupted
from superlearn.memory.retract import was_edited
from superlearn.model import origins
from superlearn.model.calling import call_for_some
from superlearn.model.spend import spending
from superlearn.pages.compiled import Compilations, Compiled, wording_key
from superlearn.pages.confidence import RECALLED
from superlearn.pages.page import Avoid, Page
from superlearn.pages.project import Project
from superlearn.pages.shelves import load_pages
from superlearn.pages.state import State
from superlearn.pages.verdicts import find_verdicts
from superlearn.summarizer.compiling.outline import outline_of
from superlearn.summarizer.compiling.proof import Prover
from superlearn.summarizer.compiling.request import CompiledRules, request_for, shown
from superlearn.summarizer.reading import backlog

MOST_RULES = 10
_NEW_FOR = datetime.timedelta(days=2)
_SHARE_FOR_OLD_PAGES = 0.6  # of the day's cap, so that a large store leaves room to read today's prompts


def uncompiled(project: Project, state: State, route: Route, among: list[Page] | None = None) -> list[Page]:
    """Newest first. A page whose prompt the model has yet to read may still be reworded, and waits."""
    compilations, unread = Compilations(state), backlog.waiting_refs(state)
    pages = [
        page
        for page in (load_pages(project).values() if among is None else among)
        if page.status == "active" and page.confidence >= RECALLED and not _is_a_fix(page)
        if not page.evidence or page.evidence[0].ref not in unread
        if not (compiled := compilations.of(page)) or compiled.stage in ("retry", "narrowed")
        if any(map(route.takes, origins.of_refs(state, (item.ref for item in page.evidence)).values() or [""]))
    ]
    return sorted(pages, key=lambda page: (-page.last_seen.toordinal(), page.action, page.topic))


def compile_batch(project: Project, state: State, route: Route, *, everything: bool) -> int:
    """The number of pages that were sent. Raises `ModelError` when it is time to stop."""
    finish_interrupted(project)  # or checks that were half saved would pass for a person's
    pages, model = uncompiled(project, state, route), route.model
    if not everything and spending(project).today.share_of_cap(project.config) > _SHARE_FOR_OLD_PAGES:
        pages = [page for page in pages if project.today() - page.last_seen <= _NEW_FOR]
    if not (pages := pages[:MOST_RULES]):
        return 0
    compilations, outline = Compilations(state), outline_of(project)
    own_checks = [bool(page.checks) and not compilations.wrote_checks_of(page) for page in pages]
    rules = [
        _shown_to(route, state, page, compilations.of(page), has_checks)
        for page, has_checks in zip(pages, own_checks, strict=True)
    ]
    answer = call_for_some(project, model, rules, lambda: request_for(outline, rules), CompiledRules)
    answers = {str(each.get("id")): each for each in answer.rules if isinstance(each, dict)} if answer else {}
    prover, results = Prover(project, state), []
    for number, page in enumerate(pages[: len(rules)]):
        fields = answers.get(str(number + 1))
        compiled = prover.compiled(
            page, fields if isinstance(fields, dict) else None, has_checks=own_checks[number] or not is_users_own(page)
        )
        results.append((page, _staged(compiled, compilations.of(page))))
    with editing(project, "compile", undoable=False) as memory:
        for page, compiled in results:
            _keep(memory, page, compiled)
    return len(rules)


def _shown_to(route: Route, state: State, page: Page, earlier: Compiled | None, has_checks: bool) -> dict[str, object]:
    """Without what was said for it in a session that sends elsewhere, or may have been run in one."""
    if earlier and not all(map(route.takes, origins.every(state))):
        proofs = [proof.model_copy(update={"hit_calls": []}) for proof in earlier.proofs]
        earlier = earlier.model_copy(update={"proofs": proofs})
    verdicts = find_verdicts(state, topic=page.topic)
    typed_in = origins.of_refs(state, {item.ref for item in page.evidence} | {each.ref for each in verdicts})
    withheld = {ref for ref, origin in typed_in.items() if not route.takes(origin)}
    page = page.model_copy(update={"evidence": [item for item in page.evidence if item.ref not in withheld]})
    return shown(page, earlier, [each for each in verdicts if each.ref not in withheld], has_checks=has_checks)


def _is_a_fix(page: Page) -> bool:
    return bool(page.evidence) and page.evidence[0].kind == "fix" and not is_users_own(page)


def _staged(compiled: Compiled, earlier: Compiled | None) -> Compiled:
    if earlier and not compiled.cues:  # the second answer was no answer, so the first one stands
        compiled = earlier.model_copy(update={"malformed": compiled.malformed})
    if compiled.problems:
        compiled.stage = "review" if earlier and earlier.stage == "retry" else "retry"
        compiled.provisional = earlier.provisional if earlier else []
    return compiled


def _keep(memory: Memory, asked: Page, compiled: Compiled) -> None:
    """The page may have been forgotten or reworded during the call. Only our own pages get checks in their header."""
    page = memory.pages.get(asked.topic)
    if not page or wording_key(page) != wording_key(asked):
        return
    is_ours = page.shelf == "project" and not is_written_by_hand(page) and not page.flaws
    may_replace = not page.checks or Compilations(memory.state).wrote_checks_of(page)
    if is_ours and may_replace and compiled.stage != "retry":
        compiled.in_header = True
        avoid = Avoid() if _avoid_is_disproved(memory, page, compiled) else page.avoid
        memory.save(page.with_(checks=compiled.checks, avoid=avoid))
    memory.journal.compiled[wording_key(page)] = page.topic, compiled
    if (
        compiled.stage == "review"
        and any(proof.problem for proof in compiled.proofs)
        and not memory.project.config.quiet
    ):
        text = f"a check for {page.topic} could not be proved, and waits for `superlearn review`"
        with suppress(OSError):
            notices.post(memory.project.store, f"unproved-{digest(page.topic)}{notices.NEWS}", text)


def _avoid_is_disproved(memory: Memory, page: Page, compiled: Compiled) -> bool:
    """Whether a ban that was read offline stops one of the model's near misses. One that a person edited stays."""
    made = [verdict for verdict in memory.verdicts("topic", page.topic) if verdict.wrote]
    if not (page.avoid and made) or was_edited(page, made[0]):
        return False
    spares = [example for proof in compiled.proofs if not proof.problem for example in proof.spares]
    return any(fires_on(ban, page, memory.project.store, example) for ban in avoid_checks(page) for example in spares)
