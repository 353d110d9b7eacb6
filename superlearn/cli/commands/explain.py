import json
import sys

import click

from superlearn.cli.options import current_project, json_option, read_standard_input, start_folder
from superlearn.cli.output import say, say_json
from superlearn.live.base.store import find_store
from superlearn.live.base.text import one_line
from superlearn.memory.editing import Memory
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.state import open_state
from superlearn.summarizer.explanation import Explanation, Learning, explain, what_differs

INPUT_LIMIT = 64 << 20
_SIGNALS = {
    "strong": "strong (read when the turn ends, and by a model if one is set up)",
    "weak": "weak (read when the turn ends)",
    "": "none (read with the next batch)",
}


@click.command("explain")
@click.argument("text", required=False)
@click.option("--prev", metavar="TEXT", default="", help="The end of the agent's answer before it.")
@json_option
def command(text: str | None, prev: str, as_json: bool) -> None:
    """Show what the prompt TEXT would teach offline, and why. Writes nothing and calls no model.

    In a project, it also says where that project's pages, documents or settings change the outcome; JSON doesn't.

    Without TEXT, the prompt is read from standard input. With --json and no TEXT, each input line is
    {"id", "text", "prev"} and each output line is {"id", "signal", "learnings", "sentences"}.
    """
    if text is None and as_json:
        for identifier, prompt, before in _rows(_standard_input()):
            say_json({"id": identifier, **explain(prompt, before or prev).model_dump()}, indent=None)
    elif as_json:
        say_json({"id": None, **explain(text or "", prev).model_dump()}, indent=None)
    else:
        _describe(explain(_standard_input() if text is None else text, prev))


def _standard_input() -> str:
    if not sys.stdin or sys.stdin.isatty():
        raise click.UsageError("Give the prompt as TEXT, or pipe it in.")
    return read_standard_input(INPUT_LIMIT)


def _rows(lines: str) -> list[tuple[object, str, str]]:
    """Every line is checked before the first is answered, so a failure leaves no partial output."""
    return [_row(line, number) for number, line in enumerate(lines.split("\n"), 1) if line.strip()]


def _row(line: str, number: int) -> tuple[object, str, str]:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise SuperlearnError(f"standard input, line {number}: is not JSON") from error
    if not (isinstance(row, dict) and isinstance(row.get("text"), str) and isinstance(row.get("prev") or "", str)):
        raise SuperlearnError(f'standard input, line {number}: needs an object whose "text" and "prev" are strings')
    return row.get("id"), row["text"], row.get("prev") or ""


def _describe(explanation: Explanation) -> None:
    if not explanation.sentences:
        say("Nothing would be learned: the text is empty, private, or not the person speaking.")
        return
    say(f"Signal: {_SIGNALS[explanation.signal]}\n")
    for sentence in explanation.sentences:
        say(f"{'+' if sentence.taken else '-'} {one_line(sentence.text, 110)}", bold=sentence.taken)
        say(f"    {sentence.reason}")
    for learning, difference in zip(explanation.learnings, _in_this_project(explanation.learnings), strict=True):
        _describe_learning(learning)
        if difference:
            say(f"In this project, {difference}.", color="yellow")
    if not explanation.learnings:
        say("\nNothing would be learned offline. To teach a rule anyway: superlearn learn TEXT")


def _in_this_project(learnings: list[Learning]) -> list[str]:
    from superlearn.backfill.scratch import copy_for_learning  # slow to import, and JSON lines don't need it

    if not (learnings and find_store(str(start_folder()))):
        return [""] * len(learnings)
    project = current_project()
    if project.config.mode != "on":
        return [f"nothing is learned, because the mode is {project.config.mode}"] * len(learnings)
    with copy_for_learning(project) as copy, open_state(copy) as state:
        memory = Memory(copy, state, "explain")
        return [what_differs(memory, learning) for learning in learnings]


def _describe_learning(learning: Learning) -> None:
    level = learning.confidence
    reach = "in every session" if level >= 0.7 else "when relevant" if level >= 0.5 else "after `superlearn review`"
    say(f"\nWould learn at {level:g}, and tell the agent {reach}:", color="green")
    for label, value in (("Trigger", learning.trigger), ("Action", learning.action), ("Why", learning.why)):
        if value:
            say(f"  {label:<8} {value}")
