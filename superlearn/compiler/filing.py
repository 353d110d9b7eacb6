"""Files each check in the cache under a key that any step which matches it has; see `Step.keys`."""

from superlearn.compiler.backtest import for_hooks
from superlearn.compiler.cache_writer import Entries
from superlearn.compiler.cards import injectable
from superlearn.compiler.guards import Guard
from superlearn.live.base.globs import PATTERN_LIMIT, alternatives, segments
from superlearn.live.guard.checks import Pattern
from superlearn.live.guard.commands import parts_of
from superlearn.live.guard.done import WATCH_KEY
from superlearn.live.guard.objections import BEFORE_CALL_KEY, GUARD_KEY, TURN_END_KEY
from superlearn.live.guard.requests import names_of
from superlearn.live.guard.steps import DEEPEST_ANCHOR
from superlearn.live.guard.texts import TextPattern
from superlearn.live.shell.programs import TARGET_RUNNERS
from superlearn.wording.bans import recommended

_ANY = "any"


def file_guard(entries: Entries, guard: Guard, *, holds: bool) -> None:
    page = guard.page
    checks = [each for check in guard.checks for each in for_hooks(check, page)] if guard.mode != "off" else []
    if guard.asks_for_review and (files := _files_it_applies_to(guard)):
        checks = [{"when": [{"edit": files}], "review": True, "dirs": page.only.dir, "branches": page.only.branch}]
    checks = [check for check in checks if holds or not ("then" in check or "review" in check)]
    if not checks:
        return
    entries.values[GUARD_KEY + page.topic] = {
        "mode": "ask" if guard.is_provisional else guard.mode,
        "checks": checks,
        "instead": injectable("".join(recommended(page.action)[:1]), 120) if page.avoid.commands else "",
        "taught_by": [item.ref for item in page.evidence[-3:]],
    }
    for check in checks:
        is_due_at_end = "then" in check or "review" in check
        patterns = [Pattern(**each) for each in check["when"]]
        for pattern in patterns:
            for key in _keys(pattern):
                entries.post((TURN_END_KEY if is_due_at_end else BEFORE_CALL_KEY) + key, page.topic, _needles(pattern))
        if is_due_at_end or "first" in check:
            looked_back = [
                *(patterns if is_due_at_end else []),
                *(Pattern(**each) for key in ("unless", "first", "then") for each in check.get(key, ())),
            ]
            _watch(entries, page.topic, looked_back, "then" if is_due_at_end else "first")
        else:
            _file_stakes(entries, page.topic, patterns)


def command_key(pattern: str) -> str:
    wanted = parts_of(pattern)[-1].wanted if parts_of(pattern) else None
    if not wanted or not wanted.program:
        return _ANY
    verb = "".join(wanted.verbs[:1]).partition(":")[0]
    is_plain_verb = verb.replace("-", "").isalpha() and (wanted.program not in TARGET_RUNNERS or len(wanted.verbs) == 1)
    if wanted.program == "*":
        return f"run * {verb}" if is_plain_verb else _ANY
    if {"*", "?"} & set(wanted.program):
        return _ANY
    has_verbs = wanted.program in ("git", "gh", "npm", "pnpm", "yarn", "cargo", "go", "docker")
    return f"run {wanted.program} {verb}" if is_plain_verb and has_verbs else f"run {wanted.program}"


def file_keys(glob: str) -> list[str]:
    globs = alternatives(glob.lower()) if len(glob) <= PATTERN_LIMIT else []
    return [_anchor(each) for each in globs if each.strip("/.")]


def _anchor(glob: str) -> str:
    """The most telling plain part of a glob."""
    parts = segments(glob)
    plain = [not {"*", "?"} & set(part) for part in parts]
    leading = plain.index(False) if False in plain else len(parts)
    if not glob.startswith(("~", "/")) and (leading > 1 or (leading == 1 and not any(plain[1:]))):
        return "file /" + "/".join(parts[: min(leading, DEEPEST_ANCHOR)])
    if names := [part for part, is_plain in zip(parts, plain, strict=True) if is_plain and part != "~"]:
        return f"file {names[-1]}"
    _, dot, ending = parts[-1].rpartition(".")
    return f"file .{ending}" if dot and ending.isalnum() else _ANY


def _keys(pattern: Pattern) -> set[str]:
    if pattern.run:
        return set(map(command_key, pattern.run))
    return {key for glob in (*pattern.edit, *pattern.create, *pattern.read) for key in file_keys(glob)} or {_ANY}


def _needles(pattern: Pattern) -> list[str]:
    """One of these is in the call's text or its tool's name, so most checks under a shared key are never loaded."""
    found = [TextPattern(text).needle for text in pattern.text] or [
        max(name.lower().replace("?", "*").split("*"), key=len) for name in pattern.tool
    ]
    return found if all(found) else []


def _watch(entries: Entries, topic: str, patterns: list[Pattern], kind: str) -> None:
    texts = [text for pattern in patterns if not pattern.run for text in pattern.text]
    for need in (kind, *["create"] * any(pattern.create for pattern in patterns)):
        entries.post(WATCH_KEY + need, topic)
    for text in texts:
        entries.post(WATCH_KEY + "text", topic, text)


def _file_stakes(entries: Entries, topic: str, patterns: list[Pattern]) -> None:
    """A prompt that names what a ban forbids may be taking it back."""
    for pattern in patterns:
        keys = ("text", "code", "run", "tool", "edit", "create", "read")
        key = next(key for key in keys if getattr(pattern, key))
        for names in filter(
            None, (sorted(names_of(key, each), key=lambda name: (-len(name), name)) for each in getattr(pattern, key))
        ):
            entries.post(f"stake:{names[0]}", topic, names)


def _files_it_applies_to(guard: Guard) -> list[str]:
    """A rule that is only about commands applies to none."""
    page, compiled = guard.page, guard.compiled
    files = page.files or (compiled.files if compiled else [])
    return files or ([] if page.commands or (compiled and compiled.commands) else ["*"])
