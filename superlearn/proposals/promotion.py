"""Moves a strong, stable page into a file that the whole team's agents read."""

import datetime
from collections.abc import Iterator
from functools import partial

from superlearn.live.base.text import digest, one_line
from superlearn.pages.confidence import STRONG
from superlearn.pages.documents import RULES
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.page import Page
from superlearn.proposals.edit import Edit
from superlearn.proposals.markdown import code, plain, rule_file, sentence, title, with_item
from superlearn.proposals.proposal import Item, Lead, Proposal
from superlearn.proposals.scope import where
from superlearn.proposals.site import DOCUMENT_SUFFIXES, Site
from superlearn.wording.subjects import ANY_TASK
from superlearn.wording.terms import terms

PROMOTION = "Promotion"
SETTLED_DAYS = 7
ACTION_LIMIT = 4000
HEADING = "Learned rules"


def promotion_leads(site: Site, pages: list[Page], target: str) -> Iterator[Lead]:
    ready = [page for page in pages if _is_ready(page, site.project.today())]
    for page in sorted(ready, key=lambda page: (-page.confidence, -page.evidence_count, page.topic)):
        yield promotion_lead(site, page, target)


def promotion_lead(site: Site, page: Page, target: str, *, asked: bool = False) -> Lead:
    """Each target has an id of its own, so that a yes can't land in a file other than the one shown."""
    name = digest(PROMOTION, page.topic, *filter(None, [target]))[:8]
    return Lead(name, PROMOTION, partial(_draft, site, name, page, target, asked), max(page.evidence_count, 1))


def page_item(page: Page) -> Item:
    return {"topic": page.topic, "date": str(page.last_seen), "confidence": page.confidence, "message": page.action}


def advice(page: Page) -> str:
    """The page in one line, in its own words. A trigger that the action already holds is left out."""
    is_implied = page.trigger == ANY_TASK or terms(page.trigger) <= terms(page.action)
    situation = "" if is_implied else plain(page.trigger.strip().rstrip(".:"), 200)
    if situation.partition(" ")[0].endswith("ing"):
        situation = f"When {situation[0].lower()}{situation[1:]}"
    folders = f"only in {', '.join(map(code, page.only.dir))}" if page.only.dir else ""
    branches = f"only on branch {', '.join(map(code, page.only.branch))}" if page.only.branch else ""
    opening = ", ".join(filter(None, [situation, folders, branches, "not for subagents" * bool(page.only.agent)]))
    why = page.why.partition("See [[")[0].replace("[[", "").replace("]]", "")
    action = plain(page.action, ACTION_LIMIT)
    action += "" if action.endswith(tuple(".!?…。！？")) else "."
    return " ".join(filter(None, [opening and f"{opening[0].upper()}{opening[1:]}:", action, sentence(why)]))


def _is_ready(page: Page, today: datetime.date) -> bool:
    dated = [(item.kind, item.date) for item in page.evidence if item.date]
    first_seen = min([page.last_seen, *(date for _, date in dated)])
    proven = page.evidence_count + page.reinforcements >= 2 or (today - first_seen).days >= SETTLED_DAYS
    in_doubt = any(kind == "contradiction" and (today - date).days < 30 for kind, date in dated)
    return page.confidence >= STRONG and proven and not (in_doubt or page.promoted_to or page.only.branch)


def _draft(site: Site, name: str, page: Page, target: str, asked: bool) -> Proposal | None:
    if not asked and (site.repository.files_gone(page) or site.documents.find(page)):
        return None  # a document has it already, or disagrees, which is a doc update's matter
    if target and "." in target.rpartition("/")[2][1:] and not target.lower().endswith(DOCUMENT_SUFFIXES):
        raise SuperlearnError(f"{target}: is not a Markdown or text file")
    folders = (folder.removeprefix("./").strip("/*") for folder in page.only.dir)
    globs = [f"{folder}/**" for folder in folders if folder not in ("", ".")] or page.files
    file = site.file(target or site.instructions) if target or not globs else site.new_file(RULES, page.topic, ".md")
    line = advice(page)
    if line in file.text:
        return None
    if file.data is None and file.name.startswith(f"{RULES}/"):
        text, effect = rule_file(title(page.topic), globs, line), f"Any agent gets the rule for {where(globs)}."
    else:
        text = with_item(file.name, file.text, HEADING, line)
        effect = f"{file.name} has the rule." if target else f"Any agent gets the rule from {file.name}."
    quotes = [{"topic": page.topic, "date": str(item.date or ""), "message": item.quote} for item in page.evidence]
    return Proposal(
        cluster_id=name,
        class_=PROMOTION,
        kind="promotion",
        pattern=one_line(f"{page.topic}: {page.action}", 200),
        evidence=[item for item in quotes if item["message"]] or [page_item(page)],
        rationale=f"The page has confidence {page.confidence:g} and evidence {page.evidence_count}, "
        f"last seen on {page.last_seen}. Only those who run superlearn get it now.",
        edits=[Edit(file, text)],
        expected_effect=f"{effect} The page points there, and goes on collecting evidence.",
        weight=max(page.evidence_count, 1),
        promotes=page.topic,
    )
