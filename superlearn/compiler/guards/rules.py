"""A page's `avoid` as the rules that `superlearn.live.guard.rules` matches."""

from typing import Any

from superlearn.compiler.guards.derive import stated_guard
from superlearn.compiler.guards.fixes import recommended, spared_ways
from superlearn.compiler.guards.libraries import INSTALLERS
from superlearn.live.base.globs import PATTERN_LIMIT
from superlearn.live.guard.imports import library_of
from superlearn.pages.page import Page

Rule = dict[str, Any]
ITEM_LIMIT = 200


def with_avoid(page: Page) -> Page:
    """The page with `avoid` read from its Action, if it has none: for a person who turns its guard on."""
    if page.avoid:
        return page
    avoid, only = stated_guard(page.action)
    return page.with_(avoid=avoid, only=only.model_copy(update={key: value for key, value in page.only if value}))


def rules_of(page: Page) -> list[Rule]:
    folders = [folder.removeprefix("./").removesuffix("**").strip("/") for folder in page.only.dir]
    place = {"dirs": [] if {"", "."} & set(folders) else folders, "branches": page.only.branch}
    rules = []
    for kind, patterns in page.avoid:
        for pattern in (pattern for pattern in patterns[:ITEM_LIMIT] if len(pattern) <= PATTERN_LIMIT):
            rule = {"kind": kind, "pattern": pattern, **place}
            if kind == "commands":
                rule |= {"spared": spared_ways(pattern, page.action), "instead": "".join(recommended(page.action)[:1])}
            elif kind == "text":
                rule |= {"within": page.files, "library": library_of(pattern)}
            rules += [rule, *_installing(rule)]
    return [{key: value for key, value in rule.items() if value} for rule in rules]


def _installing(rule: Rule) -> list[Rule]:
    """A library that no file may import is not to be installed either."""
    if not rule.get("library") or rule["within"] or rule["dirs"]:
        return []
    return [rule | {"kind": "commands", "pattern": f"{installer} {rule['library']}"} for installer in INSTALLERS]
