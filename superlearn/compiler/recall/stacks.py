"""Which languages a page is about, so that a rule for one stays quiet in another."""

from functools import cache

from superlearn.compiler.recall.general import items, phrases, sections
from superlearn.live.base.terms import terms
from superlearn.live.recall.index import key
from superlearn.pages.page import Page


def stacks_of(page: Page) -> list[str]:
    text = " ".join([page.trigger[:600], page.action[:600], *page.tags, *page.files, *page.commands])
    said = [_terms_by_stack()[term] for term in _terms_by_stack().keys() & terms(text)]
    named = {stacks[0] for stacks in said if len(stacks) == 1}
    if "go" in page.tags or " Go " in f" {page.trigger} " or "go test" in text or ".go" in text:
        named.add("go")
    return sorted(named or {stack for stacks in said for stack in stacks})  # "backend" could be any of several


def stack_entries() -> dict[str, object]:
    """The stack of each program and file ending."""
    rows = _table().items()
    return {key(f"stack {name}"): stack for stack, row in rows for name in items(f"{row['programs']},{row['endings']}")}


@cache
def stack_programs() -> frozenset[str]:
    return frozenset(name for row in _table().values() for name in items(row["programs"]))


@cache
def _table() -> dict[str, dict[str, str]]:
    return sections("stacks")


@cache
def _terms_by_stack() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for stack, row in _table().items():
        for term in phrases(row["words"]):
            found.setdefault(term, []).append(stack)
    return found
