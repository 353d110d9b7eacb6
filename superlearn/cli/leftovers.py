"""Tells the user where a dropped rule lives on."""

from superlearn.cli.output import say
from superlearn.knowledge.coverage import Coverage
from superlearn.live.text import one_line


def say_still_taught(places: list[Coverage]) -> None:
    for place in places:
        say(f'  {place.path} still teaches the old rule: "{one_line(place.line, 200)}"', color="yellow")
