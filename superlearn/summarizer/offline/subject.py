"""Judges what a clause is about: how the work is done, or what the product should do."""

import re

from superlearn.summarizer.offline.grammar import Language, Needs, load_language
from superlearn.summarizer.offline.prose import mask
from superlearn.summarizer.offline.tools import TOOL

ABOUT_PRODUCT = "describes the product being built"
ABOUT_TASK = "nothing shows that it holds beyond this task"
_OUTRIGHT_CONTRAST = re.compile(r", not |\binstead of |\brather than ")
_FLAG = re.compile(r"(?<![\w-])--?[a-z]")


def shortfall(text: str, needs: Needs, language: Language) -> str:
    """Why `text` isn't about what a shape needs; empty when it is. English terms count in every language."""
    if needs is Needs.NOTHING:
        return ""
    english = load_language("english")
    craft = len({*TOOL.findall(text), *language.craft.findall(text), *english.craft.findall(text)})
    work = len({*language.work.findall(text), *english.work.findall(text), *_FLAG.findall(text)})
    product = len(language.product.findall(mask(text)))
    # After "always" or "from now on", any word of work outweighs one of the product. Elsewhere only craft does.
    against_product = 2 * craft + (work + bool(work) if needs is Needs.NO_PRODUCT else 0)
    if product and product >= against_product:
        return ABOUT_PRODUCT
    general, contrast = language.general.search(text), language.contrast.search(mask(text))
    enough = {
        Needs.WORK: craft or work,
        Needs.HABIT: craft or (work and general),
        Needs.CRAFT: craft,
        Needs.CONTRAST: craft and _OUTRIGHT_CONTRAST.search(text),
        Needs.BREADTH: ((craft or work) and general) or (craft and contrast),
    }.get(needs, True)
    return "" if enough else ABOUT_TASK
