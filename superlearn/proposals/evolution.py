"""Gathers related pages into a skill, a command or an agent, and writes its text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from superlearn.live.base.text import digest
from superlearn.pages.confidence import INDEXED, RECALLED
from superlearn.pages.page import Page
from superlearn.proposals.edit import Edit
from superlearn.proposals.markdown import code, for_skill, plain, quoted, sentence, title
from superlearn.proposals.promotion import advice, page_item
from superlearn.proposals.proposal import Lead, Proposal, Wording
from superlearn.proposals.site import Site
from superlearn.wording.naming import slug
from superlearn.wording.subjects import ANY_TASK

EVOLUTION = "Evolution"
MOST_PAGES = 25
_VAGUE = {"workflow", "tooling", "domain"}  # pages that share only this are not related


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


def evolution_leads(site: Site, pages: list[Page]) -> Iterator[Lead]:
    """Pages are related by a domain or a tag. Where two groups mostly overlap, only the larger is offered."""
    groups: defaultdict[str, list[Page]] = defaultdict(list)
    for page in filter(_is_general, pages):
        for subject in {slug(label) for label in (page.domain, *page.tags)} - {"", *_VAGUE}:
            groups[subject].append(page)
    domains, taken = {page.domain for page in pages}, set[str]()
    for subject in sorted(groups, key=lambda name: (-len(groups[name]), name not in domains, name)):
        group = groups[subject]
        topics = {page.topic for page in group}
        if len(group) >= 3 and _trusted(group) >= 2 and 2 * len(topics & taken) < len(group):
            taken |= topics
            name, weight = digest(EVOLUTION, subject)[:8], sum(max(page.evidence_count, 1) for page in group)
            yield Lead(name, EVOLUTION, partial(_draft, site, name, subject, group, weight), weight)


def _trusted(pages: list[Page]) -> int:
    return sum(page.confidence >= INDEXED for page in pages)


def _is_general(page: Page) -> bool:
    is_for_one_file = (
        len(page.files) == 1 and not any(mark in page.files[0] for mark in "*?{") and page.files[0][-1] != "/"
    )
    return page.confidence >= RECALLED and not is_for_one_file and not page.only.branch


def _draft(site: Site, cluster_id: str, subject: str, group: list[Page], weight: int) -> Proposal | None:
    pages = sorted(group, key=lambda page: (-page.confidence, page.topic))[:MOST_PAGES]
    shape, words = shape_of(pages), subject.replace("-", " ")
    name = stem(shape, subject[:48].strip("-") if subject.isascii() else cluster_id)
    file = site.file(shape.path.format(name))
    if file.data is not None:
        return None
    triggers = list(
        dict.fromkeys(plain(page.trigger, 100).rstrip(".") for page in pages if page.trigger not in ("", ANY_TASK))
    )
    description = shape.description.format(words) + (f" Use it for: {'; '.join(triggers[:4])}." if triggers else "")

    def edit(text: str) -> Edit:
        return Edit(file, document(shape, name, subject, text, pages))

    purpose = (
        f"the description of a {shape.kind} made of these lessons: what it covers, and when an agent should use it"
    )
    return Proposal(
        cluster_id=cluster_id,
        class_=EVOLUTION,
        kind=shape.kind,
        pattern=f"{name}: {len(pages)} lessons on {words}, as one {shape.kind}",
        evidence=list(map(page_item, pages)),
        rationale=f"{len(group)} pages are about {words}, {_trusted(group)} of them at 0.7 or more. {shape.reason}",
        edits=[edit(description)],
        expected_effect=shape.effect.format(name),
        weight=weight,
        wording=Wording(purpose, description, lambda text: edit(plain(text))),
    )
