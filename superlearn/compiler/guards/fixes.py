"""The commands that a rule recommends. No guard may stop those."""

import re
from functools import lru_cache

from superlearn.compiler.guards import vocabulary
from superlearn.compiler.guards.clauses import read_rule
from superlearn.compiler.guards.prohibitions import advised_commands
from superlearn.live.guard.patterns import ANY_RUNNER, RUNNERS, Pattern, invocations
from superlearn.live.shell.lines import commands

_ONLY_BY_PLAIN_NAME = re.compile(r"\b(?:bare|plain|directly|system|global|on (?:the )?PATH)\b", re.IGNORECASE)


@lru_cache(maxsize=256)
def recommended(action: str) -> tuple[str, ...]:
    advice = read_rule(action).advised
    return tuple(dict.fromkeys(command for each in advice for command in advised_commands(each, vocabulary.PROGRAMS)))


def spared_ways(pattern: str, action: str) -> list[str]:
    """The ways to start the pattern's program that the rule leaves open, as `uv run` is in "use uv run pytest"."""
    programs = {command.program for command in commands(pattern)}
    fixes = [command for fix in recommended(action) for command in commands(fix)]
    ways = [each.way for fix in fixes for each in invocations(fix) if each.program in programs and each.way]
    names_a_version = any(fix.program == f"{program}3" for fix in fixes for program in programs)
    if names_a_version or _ONLY_BY_PLAIN_NAME.search(action):
        ways.append(ANY_RUNNER)
    advised = {fix.program for fix in fixes if not fix.arguments or fix.arguments in (["run"], ["exec"])}
    ways += [runner for runner in RUNNERS if runner.split()[0] in advised]
    return sorted({way.removeprefix("./") for way in ways})


def matched_fix(pattern: str, action: str) -> str:
    """The recommended command that `pattern` would stop, if there is one."""
    parts = Pattern.parts(pattern, spared_ways(pattern, action))
    for fix in recommended(action) if parts else ():
        if all(any(map(part.matches, commands(fix))) for part in parts):
            return fix
    return ""
