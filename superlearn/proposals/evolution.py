"""Gathers related pages into a skill, a command or an agent."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from superlearn.live.base.text import digest
from superlearn.pages.confidence import INDEXED, RECALLED
from superlearn.pages.page import Page
from superlearn.proposals.edit import Edit
from superlearn.proposals.markdown import plain
from superlearn.proposals.promotion import page_item
from superlearn.proposals.proposal import Lead, Proposal, Wording
from superlearn.proposals.shapes import document, shape_of, stem
from superlearn.proposals.site import Site
from superlearn.wording.naming import slug

EVOLUTION = "Evolution"
MOST_PAGES = 25
_VAGUE = {"workflow", "tooling", "domain"}  # a tag of the same pages makes a better name


def evolution_leads(site: Site, pages: list[Page]) -> Iterator[Lead]:
    """Pages are related by a domain or a tag. Where two groups mostly overlap, only the larger is offered."""
    groups: defaultdict[str, list[Page]] = defaultdict(list)
    for page in filter(_is_general, pages):
        for subject in {slug(label) for label in (page.domain, *page.tags)} - {""}:
            groups[subject].append(page)
    domains, taken = {page.domain for page in pages} - _VAGUE, set[str]()
    for subject in sorted(groups, key=lambda name: (-len(groups[name]), name in _VAGUE, name not in domains, name)):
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
    triggers = list(dict.fromkeys(plain(page.trigger, 100).rstrip(".") for page in pages if page.trigger))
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
