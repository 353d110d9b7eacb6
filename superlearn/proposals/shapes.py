"""Whether a group of pages is a skill, a command or an agent, and the file for each."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from superlearn.pages.page import Page
from superlearn.proposals.markdown import code, for_skill, plain, quoted, sentence, title
from superlearn.proposals.promotion import advice


@dataclass(frozen=True)
class Shape:
    kind: str
    path: str
    suffix: str  # of its name, which keeps it from hiding one of the client's own, such as /review
    description: str
    reason: str
    effect: str


SKILL = Shape(
    kind="skill",
    path=".claude/skills/{}/SKILL.md",
    suffix="practices",
    description="What this project has learned about {}.",
    reason="They are knowledge to apply, which makes a skill.",
    effect="The agent loads {} when the subject comes up.",
)
COMMAND = Shape(
    kind="command",
    path=".claude/commands/{}.md",
    suffix="steps",
    description="Run this project's {} steps.",
    reason="Most are steps to run, which makes a command.",
    effect="Typing /{} runs the steps.",
)
AGENT = Shape(
    kind="agent",
    path=".claude/agents/{}.md",
    suffix="reviewer",
    description="Reviews changes against this project's {} rules.",
    reason="Most say what to check in a review, which makes an agent.",
    effect="Reviews can be handed to {}, which only reads.",
)
_REVIEWING = re.compile(r"\b(?:review(?:s|ing|er)?|audit(?:s|ing|or)?|act as)\b", re.IGNORECASE)
_RUNNING = re.compile(r"(?:(?:first|then|finally|always),? )?run\b", re.IGNORECASE)
_ANTI_PATTERNS = re.compile(r"anti.?patterns?|failed approaches|don'?ts?", re.IGNORECASE)
_MOST_LINES = 12


def shape_of(pages: list[Page]) -> Shape:
    if 2 * sum(bool(_REVIEWING.search(f"{page.trigger} {page.action[:30]}")) for page in pages) > len(pages):
        return AGENT
    steps = sum(page.type == "workflow" or bool(_RUNNING.match(page.action)) for page in pages)
    return COMMAND if 2 * steps > len(pages) else SKILL


def stem(shape: Shape, subject: str) -> str:
    """The subject and the shape's suffix, with no word said twice."""
    echo = r"review\w*" if shape is AGENT else f"{shape.suffix}?"
    words = [word for word in subject.split("-") if not re.fullmatch(echo, word)]
    return "-".join([*(words or ["project"]), shape.suffix])


def document(shape: Shape, name: str, subject: str, description: str, pages: list[Page]) -> str:
    header = [f"name: {quoted(name)}"] * (shape is not COMMAND) + [f"description: {quoted(description)}"]
    lessons, opening = map(advice, pages), ""
    if shape is SKILL:
        triggers = (sentence(page.trigger, 200) for page in pages)
        sections = [_section("When to activate", triggers), _section("Core concepts", lessons, len(pages))]
    elif shape is COMMAND:
        header.append("disable-model-invocation: true")
        opening = "Carry out each step that applies, in the order that they imply. Stop and report if one fails."
        sections = [_section("Steps", lessons, len(pages))]
    else:
        header.append("tools: Read, Grep, Glob")
        opening = "Check the changes against each rule. Report each breach with its file and line, and change nothing."
        sections = [_section("What to check", lessons, len(pages))]
    sections += [_section("Practical examples", _examples(pages)), _section("Anti-patterns", _anti_patterns(pages))]
    body = "\n\n".join(filter(None, [f"# {title(stem(shape, subject))}", opening, *sections]))
    return "\n".join(["---", *header, "---", "", body if shape is AGENT else for_skill(body), ""])


def _section(heading: str, lines: Iterable[str], limit: int = _MOST_LINES) -> str:
    items = list(dict.fromkeys(filter(None, lines)))[:limit]
    return f"## {heading}\n" + "".join(f"\n- {item}" for item in items) if items else ""


def _examples(pages: list[Page]) -> Iterator[str]:
    """What was seen to work. The user's own prompts stay out of a file that the team reads."""
    for page in pages:
        seen = [item.quote for item in page.evidence if item.kind in ("fix", "observed", "note") and item.quote]
        yield from (plain(quote.lstrip("-*+ "), 240) for quote in seen[-1:])


def _anti_patterns(pages: list[Page]) -> Iterator[str]:
    for page in pages:
        for heading, text in page.extra_sections.items():
            if _ANTI_PATTERNS.fullmatch(heading.strip()):
                yield from (plain(re.sub(r"^[-*+] +", "", item.strip())) for item in re.split(r"\n(?=[-*+] |\n)", text))
        avoid = page.avoid
        breaches = {"Running": avoid.commands, "Using": avoid.tools, "Editing": avoid.files, "Writing": avoid.text}
        inside = f" in {', '.join(map(code, page.only.dir))}" * bool(page.only.dir)
        for verb, names in (breaches | {"Reading": avoid.read}).items():
            yield f"{verb} {' or '.join(map(code, names[:6]))}{inside}." if names else ""
