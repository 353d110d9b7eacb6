"""The shape of a model's answer. `prompt.md` explains each field; a docstring here would be sent as well."""

from typing import Any, Literal

from pydantic import BaseModel, model_validator

from superlearn.pages.candidate import Relation
from superlearn.pages.page import Phrases, Words


class Breaches(BaseModel):
    commands: Words = []
    files: Words = []
    read: Words = []
    text: Phrases = []


class Scope(BaseModel):
    dir: Words = []
    branch: Words = []


class Item(BaseModel):
    ref: str
    quote: str
    action: str
    certainty: Literal["clear", "unsure"]
    relation: Relation = "new"
    target: str = ""
    trigger: str = ""
    why: str = ""
    tags: Words = []
    cues: Words = []
    commands: Words = []
    files: Words = []
    errors: Phrases = []
    only: Scope = Scope()
    avoid: Breaches = Breaches()

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, fields: object) -> object:
        return {key: value for key, value in fields.items() if value} if isinstance(fields, dict) else fields


class Wanted(BaseModel):
    lessons: list[Item]


class Answer(BaseModel):
    """As it came. Items are validated one by one, so that a bad one doesn't cost the rest."""

    lessons: list[Any]
