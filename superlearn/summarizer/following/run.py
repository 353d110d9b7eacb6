"""Makes, revives and retires pages until they say what the followed files say."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from superlearn.compiler.guards import is_users_own
from superlearn.compiler.rebuild import stores_with_caches
from superlearn.live.base import notices, trace
from superlearn.live.base.text import digest, one_line
from superlearn.memory.editing import Memory, editing
from superlearn.memory.gate import prepare
from superlearn.memory.merge import is_newer, relatives, supersede
from superlearn.memory.retract import was_edited
from superlearn.model.interface import Model
from superlearn.pages import followed
from superlearn.pages.candidate import Candidate, Verdict
from superlearn.pages.compiled import Compilations
from superlearn.pages.confidence import RECALLED, STATED, with_evidence
from superlearn.pages.evidence import Evidence
from superlearn.pages.followed import Seen
from superlearn.pages.git import git
from superlearn.pages.instructions import InstructionFile, Part, Reading
from superlearn.pages.page import Avoid, GuardMode, Only, Page
from superlearn.pages.project import Project
from superlearn.pages.shelves import load_pages
from superlearn.pages.state import State, open_state
from superlearn.summarizer.following.splitting import Rule, saved_splits, split
from superlearn.wording.outline import plain_rules

MOST_RULES = 1000
_PROBLEM, _NEWS = f"following{notices.PROBLEM}", f"following{notices.NEWS}"


@dataclass
class StatedRule:
    """A rule that some file states."""

    candidate: Candidate
    is_whole: bool  # so a ban may be read from its words
    guard: GuardMode | None  # off where the file only advises it
    parts: list[str] = field(default_factory=list)


def catch_up(project: Project, *, announce: bool = True) -> bool:
    """Whether there was anything to do. It costs a few `stat` calls where no followed file has changed."""
    with open_state(project, create=False) as state:
        if followed.is_in_line(state, project.worktree):
            return False
        if not (sources := followed.sources(state)) and not (resumed := _left_by_lost_state(project)):
            followed.save_seen(state, {str(project.worktree): Seen()})
            return False
    with editing(project, "follow", undoable=False) as memory:  # the way back is to edit the file
        if not sources:
            followed.decide(memory.state, resumed, follow=True)
        before = {page.topic for page in memory.pages.values() if page.follows and page.status == "active"}
        reading = bring_in_line(memory, followed.sources(memory.state))
        retired = [page.topic for page in memory.pages.values() if page.topic in before and _has_left(page)]
    _tell(project, reading, retired if announce else [])
    return True


def read_sources(top: Path, sources: dict[str, bool]) -> Reading:
    reading = Reading(top, stopped=frozenset(name for name, is_on in sources.items() if not is_on))
    for name in sources:
        reading.add(name)
    return reading


def bring_in_line(memory: Memory, sources: dict[str, bool]) -> Reading:
    """A page stays while any worktree states it. Returns the reading of the current one."""
    readings = [read_sources(Path(store.worktree), sources) for store in stores_with_caches(memory.project)]
    wanted: dict[str, StatedRule] = {}
    split_by_model: dict[str, bool] = {}
    for reading in readings:
        seen = memory.journal.followed[str(reading.top)] = Seen(stamps=reading.stamps)
        for file in reading.files:
            parts = list(file.parts())
            splits = saved_splits(memory.state, [part.key for part in parts])
            for part in parts:
                seen.parts.setdefault(part.key, [file.name, *file.imported_by])
                split_by_model[part.key] = splits.get(part.key) is not None
            for part, rule, is_whole in _rules_in(file, parts, splits):
                candidate = _candidate(memory.project, reading, file, part, rule)
                if len(wanted) < MOST_RULES or candidate.evidence.ref in wanted:
                    first = StatedRule(candidate, is_whole, "off" if rule.is_advice else None)
                    wanted.setdefault(candidate.evidence.ref, first).parts.append(part.key)
                else:
                    reading.problems[file.name] = f"is cut short, since only {MOST_RULES:,} rules can be followed"
    for page in [page for page in memory.shelves.on["project"].values() if page.promoted_to]:
        stated = [wanted.pop(item.ref) for item in page.evidence if item.ref in wanted]
        _settle(memory, page, stated, split_by_model)
    for new in wanted.values():
        _add(memory, new)
    return readings[0]


def unsplit(project: Project, state: State) -> list[str]:
    """The keys of this worktree's parts that no model has read."""
    keys = list(followed.seen_in(state, project.worktree).parts)
    done = saved_splits(state, keys)
    return [key for key in keys if key not in done]


def split_batch(project: Project, state: State, model: Model) -> bool:
    """Whether anything was sent. Raises `ModelError` when it is time to stop."""
    if not unsplit(project, state):
        return False
    catch_up(project)
    keys, reading = set(unsplit(project, state)), read_sources(project.worktree, followed.sources(state))
    parts = {part.key: (file.name, part) for file in reading.files for part in file.parts() if part.key in keys}
    if parts:
        names = {name for name, _ in parts.values()}
        retired = (page for page in load_pages(project).values() if page.promoted_to in names and _has_left(page))
        split(project, state, model, list(parts.values()), sorted(page.action for page in retired))
        catch_up(project)
        notices.clear(project.store, _NEWS)  # it may name rules that only waited for this reading
    return bool(parts)


def passed_over(state: State, file: InstructionFile) -> int:
    """How many of its passages are no rule by themselves, and have not been read by a model."""
    parts, (rules, lines) = list(file.parts()), plain_rules(file.text)
    splits = saved_splits(state, [part.key for part in parts])
    unread = {line for part in parts if splits.get(part.key) is None for line in part.lines}
    return sum(line in unread for line in [*lines, *(rule.line for rule in rules if file.scope.situation)])


def _rules_in(
    file: InstructionFile, parts: list[Part], splits: dict[str, list[Rule] | None]
) -> Iterator[tuple[Part, Rule, bool]]:
    plain = [] if file.scope.situation else plain_rules(file.text)[0]
    for part in parts:
        if (rules := splits.get(part.key)) is not None:
            yield from ((part, rule, True) for rule in rules if rule.rule)
        else:
            yield from ((part, Rule(rule=each.text), each.is_whole) for each in plain if each.line in part.lines)


def _candidate(project: Project, reading: Reading, file: InstructionFile, part: Part, rule: Rule) -> Candidate:
    """Its ref comes from its words and scope, so a rule that moves, or comes back, is the same rule."""
    saved = min(int(reading.stamps[file.name].split()[0]) / 1e9, project.now().timestamp())
    ref = digest("follow", rule.rule.rstrip(".").casefold(), *part.scope.folders, "", *part.scope.globs)
    date = datetime.date.fromtimestamp(max(saved, 0))
    return Candidate(
        action=rule.rule,
        trigger=rule.trigger,
        why=rule.why,
        source="user-stated",
        files=list(part.scope.globs),
        only=Only(dir=list(part.scope.folders)),
        evidence=Evidence(date=date, kind="import", ref=ref, quote=f"from {file.name}", worth=STATED),
        promoted_to=file.name,
        ts=trace.timestamp(max(saved, 0)),
    )


def _has_left(page: Page) -> bool:
    """Whether its file retired it. One that the user retired keeps `follows`, and is never revived."""
    return page.status == "deprecated" and not (page.follows or page.superseded_by)


def _settle(memory: Memory, page: Page, stated: list[StatedRule], split_by_model: dict[str, bool]) -> None:
    if not (page.follows or _has_left(page)) or (page.follows and page.status == "deprecated"):
        return
    parts = list(dict.fromkeys(key for rule in stated for key in rule.parts))
    is_as_before = not set(parts).isdisjoint(page.follows)
    if stated and (is_as_before or stated[0].is_whole or not page.checks):  # checks know nothing of a new exception
        fresh = _prepared(stated[0])
        avoid = page.avoid if is_as_before or page.checks or page.action != fresh.action else fresh.avoid
        status = "active" if _has_left(page) else page.status
        page = page.with_(follows=parts, status=status, avoid=avoid, guard=page.guard or stated[0].guard)
        memory.save(page.with_(promoted_to=fresh.promoted_to))
    elif not (present := [key for key in page.follows if key in split_by_model]):
        memory.save(page.with_(follows=[], status="deprecated"))
    elif all(map(split_by_model.get, present)) and _is_untouched(memory, page):
        memory.delete(page)  # the same words have been read better


def _is_untouched(memory: Memory, page: Page) -> bool:
    made = [verdict for verdict in memory.verdicts("topic", page.topic) if verdict.wrote]
    own = page.with_(checks=[]) if Compilations(memory.state).wrote_checks_of(page) else page
    return bool(made) and len(page.evidence) == 1 and not was_edited(own, made[-1])


def _prepared(rule: StatedRule) -> Candidate:
    candidate = prepare(rule.candidate)
    return candidate if rule.is_whole else candidate.model_copy(update={"avoid": Avoid()})


def _add(memory: Memory, rule: StatedRule) -> None:
    """Rules in files are never weighed against each other. Against what the user said, the later one wins."""
    candidate, parts = _prepared(rule), list(dict.fromkeys(rule.parts))
    if any(stone.bars(candidate.model_copy(update={"ts": ""})) for stone in memory.tombstones):
        return
    found = relatives(memory, candidate)
    for page in (page for page in found.same if not page.follows and page.status == "active"):
        if page.promoted_to == candidate.promoted_to and page.shelf == "project":
            memory.save(with_evidence(page, candidate.evidence).with_(follows=parts))
            return
        if is_users_own(page) and page.confidence >= RECALLED:
            return
    opposed = [page for page in found.reverses if not page.follows and page.confidence >= RECALLED]
    later = next((page.topic for page in opposed if is_newer(memory, page, candidate)), "")
    page = memory.create(
        candidate,
        candidate.evidence,
        promoted_to=candidate.promoted_to,
        follows=parts,
        guard=rule.guard,
        status="deprecated" if later else "active",
        superseded_by=later,
    )
    facts = {"ref": candidate.evidence.ref, "kind": "import", "ts": candidate.ts, "author": memory.author}
    made = {"topic": page.topic, "action": page.action, "wrote": page.wording_digest(), "outcome": "save"}
    memory.record(
        Verdict.model_validate({**facts, **made, "key": facts["ref"], "reason": f"{page.promoted_to} says so"})
    )
    for old in [] if later else opposed:
        supersede(memory, old, page)


def _left_by_lost_state(project: Project) -> list[str]:
    """What pages still follow when the state is gone, as after `git clean`. Those of a clone don't count."""
    names = {page.promoted_to for page in load_pages(project).values() if page.follows and page.shelf == "project"}
    is_tracked = (
        names and project.store.git_folder and git(project.root, "ls-files", "--", str(project.shelf("project")))
    )
    return [] if is_tracked else sorted(name for name in names if name and not name.startswith(("/", "..")))


def _tell(project: Project, reading: Reading, retired: list[str]) -> None:
    if problem := next(iter(reading.problems.items()), None):
        notices.post(project.store, _PROBLEM, one_line(" ".join(problem) + ", so its rules are not enforced", 300))
    else:
        notices.clear(project.store, _PROBLEM)
    if retired and not project.config.quiet:
        text = f"your instruction files changed, so these are no longer in force: {one_line(', '.join(retired), 200)}"
        notices.post(project.store, _NEWS, text)
