"""What brings a page back: its words, and the commands, files and errors that it bears on."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from superlearn.compiler.cache_writer import Entries
from superlearn.compiler.error_phrases import error_postings, is_about_trouble
from superlearn.compiler.filing import command_key, file_keys
from superlearn.compiler.guards import Guard
from superlearn.compiler.vocabulary import RARE, Job, rarity, subjects, subjects_in
from superlearn.live.base.sentences import clauses
from superlearn.live.base.terms import terms
from superlearn.live.base.text import one_line
from superlearn.live.guard.commands import parts_of
from superlearn.live.recall.by_words import pairs
from superlearn.live.recall.ranking import CERTAIN, ENOUGH, FOLDERS_KEY, NAMED, key
from superlearn.live.shell import programs
from superlearn.live.shell.lines import commands
from superlearn.pages.compiled import Compiled
from superlearn.pages.page import Page
from superlearn.wording.bans import named

_FIELD_LIMIT = 600
# How much one occurrence of a term counts, by where it stands.
_IN_TRIGGER, _IN_TAG, _IN_ACTION, _IN_WHY = 1.5, 1.0, 0.5, 0.4
_OWN_WORDS = 0.7  # beside a model's cues and requests, which count 1 each
_SATURATION = 1.0  # BM25's k1
_FULL_WEIGHT = 1.3  # of a rare term that a page keeps using
_FOR_A_PAIR = 0.6
_LEAST_RARITY, _FLATTENING = 0.15, 0.3  # a model chose its words, so even everyday ones tell something
_WHOLE_CUE = 1.1  # what a cue in the page's header is worth by itself
_WHOLE_TRIGGER = 1.3  # shared out among its words, so that a trigger of everyday words can still be met
_SUBJECT = 1.2
_FAINT = 0.05
_COMPILED = 1.3
_DESCRIBED, _FOR_WHOLE_TRIGGER = 0.95, 0.45
_RUNNING = frozenset(terms("run rerun execute invoke launch call command cli 运行 执行 実行"))
_WRITING = frozenset(
    terms("add write edit change modify create implement touch define code file 编写 添加 修改 追加 変更")
)

Lead = tuple[str, str, float, str]  # run or file, a pattern, its points, and the subject that gave it


def file_recall(entries: Entries, guard: Guard, own_name: frozenset[str]) -> bool:
    """Whether a command or a file brings it back. The project's `own_name` turns up everywhere, so it says nothing."""
    page, compiled = guard.page, guard.compiled if guard.compiled and guard.compiled.cues else None
    postings: list[tuple[str, list[object]]] = [
        (f"word {term}", [round(weight, 2)])
        for term, weight in _word_weights(page, compiled).items()
        if weight >= _FAINT and own_name.isdisjoint(term.split())
    ]
    leads = [*_listed(guard), *(_by_the_model(page, compiled) if compiled else _in_its_sentences(page))]
    leads += [
        (kind, f"{text}:*", points, why) for kind, text, points, why in leads if kind == "run" and _names_a_script(text)
    ]
    for kind, pattern, points, subject in {lead[:2]: lead for lead in sorted(leads, key=lambda lead: lead[2])}.values():
        reason = (
            f"is about {subject}" if subject else f"{'runs' if kind == 'run' else 'matches'} {one_line(pattern, 60)}"
        )
        for name in ([command_key(pattern)] if kind == "run" else file_keys(pattern)) if points >= ENOUGH else ():
            postings.append((name, [round(points, 2), kind, pattern, reason]))
    if not (compiled or page.commands or page.files):
        entries.values[f"unlisted:{page.topic}"] = True
    if errors := error_postings(page):
        entries.values["recall:errors"] = True
    if is_about_trouble(page) and not page.errors:
        entries.values[f"trouble:{page.topic}"] = True
    folders = [posixpath.normpath(folder.strip("/*")) for folder in page.only.dir]
    for folder in [""] if not folders or "." in folders else folders:
        for name, posting in (*postings, *errors):
            entries.post(key(name, folder), page.topic, *posting)
        if folder:
            entries.post(FOLDERS_KEY, page.topic, folder)
    return any(points >= ENOUGH for _, _, points, _ in leads)


def _word_weights(page: Page, compiled: Compiled | None) -> dict[str, float]:
    weights = _from_cues(page, compiled) if compiled else _from_its_sentences(page)
    for cue in page.cues[:40]:
        _raise(weights, terms(cue[:200], parts=False), _WHOLE_CUE)
    return weights


def _from_cues(page: Page, compiled: Compiled) -> dict[str, float]:
    """Plain BM25: each term's frequency, saturated. The hook adds its rarity among the pages."""
    fields = [(1.0, text) for text in (*compiled.cues, *compiled.requests)]
    fields += [(_OWN_WORDS, page.trigger), (_OWN_WORDS, " ".join(page.tags)), (_OWN_WORDS / 2, page.action)]
    counts = defaultdict[str, float](float)
    for worth, text in fields:
        for term in set(terms(text[:_FIELD_LIMIT])):
            counts[term] += worth
    return {term: max(rarity(term) ** _FLATTENING, _LEAST_RARITY) * _saturated(n) for term, n in counts.items()}


def _from_its_sentences(page: Page) -> dict[str, float]:
    """With no cues, a term counts by how rare it is when developers talk, and a subject brings its other names."""
    trigger = terms((page.trigger or page.action)[:_FIELD_LIMIT])
    fields = [
        (_IN_TRIGGER, trigger),
        (_IN_ACTION, terms(page.action[:_FIELD_LIMIT])),
        (_IN_WHY, terms(page.why[:_FIELD_LIMIT])),
    ]
    fields += [(_IN_TAG, terms(label[:100])) for label in (*page.tags, *page.commands)[:40]]
    counts = defaultdict[str, float](float)
    for worth, found in fields:
        for term in {*found, *(pairs(found) if worth >= _IN_TAG else ())}:
            counts[term] += worth
    weights = {term: _rarity(term) * _saturated(count) for term, count in counts.items()}
    whole = max(sum(map(rarity, set(trigger))), 0.4)
    for term in set(trigger):
        weights[term] += _WHOLE_TRIGGER * rarity(term) / whole
    for subject, _ in subjects_in([*trigger, *terms(" . ".join(page.tags[:12]))]):
        for name in subject.names:
            _raise(weights, name, subject.weight * _SUBJECT)
    return weights


def _saturated(count: float) -> float:
    return _FULL_WEIGHT * count / (count + _SATURATION)


def _rarity(term: str) -> float:
    one, _, other = term.partition(" ")
    return _FOR_A_PAIR * (rarity(one) > 0 < rarity(other)) if other else rarity(one)


def _raise(weights: dict[str, float], phrase: list[str], worth: float) -> None:
    """So that the whole phrase scores `worth` at least."""
    parts = pairs(phrase) or phrase
    lacking = worth - sum(weights.get(term, 0) for term in {*phrase, *parts})
    for part in parts if lacking > 0 and any(map(rarity, phrase)) else ():
        weights[part] = weights.get(part, 0) + lacking / len(parts)


def _listed(guard: Guard) -> Iterator[Lead]:
    page = guard.page
    yield from (("run", text.removesuffix(":*") + "*" * text.endswith(":*"), CERTAIN, "") for text in page.commands)
    yield from (("file", glob, CERTAIN, "") for glob in page.files)
    for pattern in (pattern for check in guard.checks for pattern in check.when):
        if not (pattern.text or pattern.branch or getattr(pattern, "code", None)):
            yield from (("run", text, NAMED, "") for text in pattern.run)
            yield from (("file", glob, NAMED, "") for glob in (*pattern.edit, *pattern.read) if glob.strip("*/"))


def _by_the_model(page: Page, compiled: Compiled) -> Iterator[Lead]:
    """A page that lists its files has said where it ends."""
    yield from (("run", text, _COMPILED, "") for text in compiled.commands)
    yield from (("file", glob, _COMPILED, "") for glob in compiled.files if not page.files)


def _in_its_sentences(page: Page) -> Iterator[Lead]:
    in_trigger, in_action = named(page.trigger[:_FIELD_LIMIT]), named(page.action[: 2 * _FIELD_LIMIT])
    for text, is_about in [*((text, True) for text, _ in in_trigger.commands), *in_action.commands]:
        if " " in text or text not in _many_purposes() or (is_about and (text, True) in in_action.commands):
            yield (
                "run",
                text if is_about else " ".join(text.partition(" -")[0].split()[:3]),
                NAMED if is_about else ENOUGH,
                "",
            )
        for subject in (
            [] if is_about else _jobs_of(text)
        ):  # the page says how the job is done, so any other way is news
            yield from (("run", each, ENOUGH, subject.name) for each in subject.commands)
    for path, is_about in [] if page.files else [*((path, True) for path, _ in in_trigger.paths), *in_action.paths]:
        is_one_folder = path.endswith("/") and "/" not in path[:-1]  # it may hold half the project
        if (path, True) in in_action.paths or not is_one_folder:
            yield (
                "file",
                path if path.startswith("*") else f"**/{path}",
                NAMED if is_about else ENOUGH * ("/" in path or "_" in path),
                "",
            )
    for clause in (clause for clause in clauses(page.action[:_FIELD_LIMIT]) if clause.negated):
        for subject, name in subjects_in(terms(" ".join(clause.words))):
            yield from (
                ("run", text, NAMED, subject.name) for text in subject.commands if name[1:] and not subject.needs
            )
    yield from _described(page)


def _described(page: Page) -> Iterator[Lead]:
    """The subjects of its trigger, each by how much of the trigger it explains."""
    trigger = terms((page.trigger or page.action)[:_FIELD_LIMIT])
    said, names = set(trigger), defaultdict[Job, set[str]](set)
    for subject, name in subjects_in(trigger):
        names[subject].update(name)
    all_named = set[str]().union(*names.values())

    def points_for(explained: set[str]) -> float:
        share = sum(map(rarity, said & (explained | _RUNNING | _WRITING))) / max(sum(map(rarity, said)), 0.1)
        return _DESCRIBED + _FOR_WHOLE_TRIGGER * share

    for word in programs.TOOLS.intersection(page.trigger[:200].lower().split()) if not names else ():
        yield "run", word, points_for(set(terms(word))) * (rarity(terms(word)[0]) == RARE), ""
    for subject, words in names.items():
        points = points_for((all_named if subject.needs else words) | subject.needs)
        if not subject.needs or said & subject.needs:
            yield from (("run", text, points, subject.name) for text in subject.commands)
        if not page.files and (said & _WRITING or not said & _RUNNING):
            yield from (("file", glob, points - (1 - subject.weight) / 3, subject.name) for glob in subject.files)


def _names_a_script(text: str) -> bool:
    """A page about `npm run build` is about `npm run build:prod` too."""
    program, *words = text.split() or [""]
    return (program == "*" or program in programs.SCRIPT_RUNNERS) and "".join(words[-1:]).isalpha()


def _jobs_of(text: str) -> list[Job]:
    """What a command is for, as `cargo fmt` is for formatting."""
    rivals = (subject for subject in subjects() if subject.has_rivals)
    line = commands(text)[:1]
    return [each for each in rivals if any(parts_of(job)[0].fits(one, []) for job in each.commands for one in line)]


@cache
def _many_purposes() -> frozenset[str]:
    """The name of such a program doesn't say what is being done."""
    with_verbs = {
        text.split()[0] for subject in subjects() for text in subject.commands if " " in text and " -" not in text
    }
    return programs.INTERPRETERS.union(with_verbs, programs.LAUNCHERS, programs.TARGET_RUNNERS)
