"""Judges what a clause is about: how the work is done, or what the product should do."""

import re

from superlearn.summarizer.offline.grammar import Language, Needs, load_language
from superlearn.summarizer.offline.prose import mask
from superlearn.summarizer.offline.tools import TOOL

ABOUT_PRODUCT = "describes the product being built"
ABOUT_TASK = "nothing shows that it holds beyond this task"
_OUTRIGHT_CONTRAST = re.compile(r", not |\binstead of |\brather than ")
_FLAG = re.compile(r"(?<![\w-])--?[a-z]")


def shortfall(subject: str, text: str, needs: Needs, language: Language, *, stated: bool) -> str:
    """Why `text`, whose terms are in `subject`, lacks what a shape needs. English terms count in every language."""
    if needs is Needs.NOTHING:
        return ""
    english = load_language("english")
    craft = len({*TOOL.findall(subject), *language.craft.findall(subject), *english.craft.findall(subject)})
    work = len({*language.work.findall(subject), *english.work.findall(subject), *_FLAG.findall(subject)})
    product = len(language.product.findall(mask(text)))
    # In a stated rule any word of work outweighs one of the product. Elsewhere only craft does.
    against_product = 2 * craft + (work + bool(work) if stated or needs is Needs.NO_PRODUCT else 0)
    if product and product >= against_product:
        return ABOUT_PRODUCT
    if not craft and language.behaviour.match(mask(text)):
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
