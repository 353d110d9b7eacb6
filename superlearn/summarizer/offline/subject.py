"""Judges what a clause is about: how the work is done, or what the product should do."""

import re

from superlearn.summarizer.offline.grammar import Language, Needs
from superlearn.summarizer.offline.languages.english import ENGLISH
from superlearn.summarizer.offline.prose import mask
from superlearn.summarizer.offline.tools import TOOL

ABOUT_PRODUCT = "describes the product being built"
ABOUT_TASK = "nothing shows that it holds beyond this task"
_FLAG = re.compile(r"(?<![\w-])--?[a-z]")


def shortfall(text: str, needs: Needs, language: Language) -> str:
    """Why `text` isn't about what a shape needs; empty when it is. English terms count in every language."""
    if needs is Needs.NOTHING:
        return ""
    craft = len({*TOOL.findall(text), *language.craft.findall(text), *ENGLISH.craft.findall(text)})
    work = len({*language.work.findall(text), *ENGLISH.work.findall(text), *_FLAG.findall(text)})
    product = len(language.product.findall(mask(text)))
    if product and product >= 2 * craft + (work if needs in (Needs.NO_PRODUCT, Needs.MARKER) else 0) + (
        needs is Needs.NO_PRODUCT and work > 0
    ):
        return ABOUT_PRODUCT
    general, contrast = language.general.search(text), language.contrast.search(mask(text))
    enough = {
        Needs.WORK: craft or work,
        Needs.HABIT: craft or (work and general),
        Needs.CRAFT: craft,
        Needs.CONTRAST: craft and re.search(r", not |\binstead of |\brather than ", text),
        Needs.BREADTH: ((craft or work) and general) or (craft and contrast),
    }.get(needs, True)
    return "" if enough else ABOUT_TASK
