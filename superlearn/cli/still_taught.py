"""Tells the user where a dropped rule lives on."""

from superlearn.cli.output import say
from superlearn.memory.coverage import Coverage
from superlearn.memory.still_taught import warning


def say_still_taught(places: list[Coverage]) -> None:
    for place in places:
        say(f"  {warning(place)}", color="yellow")
