"""The shape of a model's answer. `prompt.md` explains each field; a docstring here would be sent as well."""

from typing import Any, Literal

from pydantic import BaseModel, model_validator

from superlearn.pages.page import Words


class WhereItHolds(BaseModel):
    dir: Words = []
    branch: Words = []


class Item(BaseModel):
    ref: str
    quote: str
    action: str = ""
    kind: Literal["rule", "correction", "unsure", "wish"]
    relation: Literal["new", "supports", "contradicts", "supersedes", "narrows", "withdraws"] = "new"
    target: str = ""
    agreed: bool = False
    everywhere: bool = False
    trigger: str = ""
    why: str = ""
    tags: Words = []
    only: WhereItHolds = WhereItHolds()

    @model_validator(mode="before")
    @classmethod
    def _as_given(cls, fields: object) -> object:
        if not isinstance(fields, dict):
            return fields
        # 0.1.0 may have left an answer that is paid for and not yet merged.
        stored = (
            {"kind": {"clear": "correction"}.get(str(fields["certainty"]), "unsure")} if "certainty" in fields else {}
        )
        return stored | {key: value for key, value in fields.items() if value}


class Wanted(BaseModel):
    lessons: list[Item]


class Answer(BaseModel):
    """As it came. Items are validated one by one, so that a bad one doesn't cost the rest."""

    lessons: list[Any]
