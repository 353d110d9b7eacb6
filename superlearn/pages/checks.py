"""A page's `checks`, as people and the model write them, and in plain words. `superlearn.live.guard` matches them."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, ValidationError, model_validator

from superlearn.live.base.globs import PATTERN_LIMIT

MOST_CHECKS = 40
MOST_ALTERNATIVES = 200
_DOING = {"run": "run", "tool": "use the tool", "edit": "edit", "create": "create", "read": "read"}
_CAUSES = {
    "extra_forbidden": "there is no such key",
    "model_type": "must be a mapping, such as {run: [npm]}",
    "string_pattern_mismatch": "has a blank item",
}


def _listed(value: object) -> object:
    """People write one item where a list belongs."""
    return value if isinstance(value, list) else [value] if value else []


_Text = Annotated[str, StringConstraints(pattern=r"\S", max_length=PATTERN_LIMIT)]
Alternatives = Annotated[list[_Text], Field(max_length=MOST_ALTERNATIVES), BeforeValidator(_listed)]


class Pattern(BaseModel):
    # A misspelt key would otherwise widen the check in silence.
    model_config = ConfigDict(extra="forbid")

    run: Alternatives = []
    edit: Alternatives = []
    create: Alternatives = []
    read: Alternatives = []
    tool: Alternatives = []
    text: Alternatives = []
    branch: Alternatives = []
    dir: Alternatives = []

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not any(value for _, value in self):
            raise ValueError("it is empty")
        return self

    def in_words(self, *, most: int = 6) -> str:
        def any_of(values: list[str]) -> str:
            return " or ".join(f"`{value}`" for value in values[:most]) + " or the like" * (len(values) > most)

        doing = [f"{verb} {any_of(values)}" for key, verb in _DOING.items() if (values := getattr(self, key))]
        limits = (("with" if doing else "use", self.text), ("on the branch", self.branch), ("in", self.dir))
        return " ".join(
            [" to ".join(doing), *(f"{word} {any_of(values)}" for word, values in limits if values)]
        ).strip()


Patterns = Annotated[list[Pattern], Field(max_length=MOST_CHECKS), BeforeValidator(_listed)]


class Check(BaseModel):
    model_config = ConfigDict(extra="forbid")

    when: Patterns
    unless: Patterns = []
    first: Patterns = []
    then: Patterns = []
    fresh: bool = False
    asked: Alternatives = []

    @model_validator(mode="after")
    def _names_a_step(self) -> Self:
        for key in ("when", "first", "then"):
            if any(
                not {name for name, value in pattern if value} - {"branch", "dir"} for pattern in getattr(self, key)
            ):
                raise ValueError(f"`{key}` needs one of run, edit, create, read, tool and text")
        if not self.when:
            raise ValueError("`when` is empty")
        return self

    @property
    def is_ban(self) -> bool:
        return not (self.first or self.then)

    def as_written(self) -> dict[str, Any]:
        """For a header: one pattern needs no list."""
        fields = self.model_dump(exclude_defaults=True).items()
        return {key: value[0] if key not in ("fresh", "asked") and len(value) == 1 else value for key, value in fields}

    def in_words(self) -> str:
        """Such as "Stops a call that would run `npm`"."""
        what = in_words(self.when) + (f" (except: {in_words(self.unless)})" if self.unless else "")
        if self.is_ban:
            return f"Stops a call that would {what}" + (
                f", unless you say “{self.asked[0]}” or the like" if self.asked else ""
            )
        first = f"Before the agent may {what}, it must {in_words(self.first)}" + ", with no edit since" * self.fresh
        owed = "afterwards " * self.fresh + in_words(self.then)
        then = f"If the agent should {what}, it must {owed} before its turn ends"
        return ". ".join([first] * bool(self.first) + [then] * bool(self.then))


def in_words(patterns: list[Pattern], *, most: int = 6) -> str:
    return ", or ".join(pattern.in_words(most=most) for pattern in patterns[:most])


def parse_checks(written: object) -> tuple[list[Check], list[str]]:
    """The sound entries, and what is wrong with each of the others."""
    checks, problems = [], []
    entries = written if isinstance(written, list) else [written]
    for number, entry in enumerate(entries[:MOST_CHECKS], 1):
        try:
            checks.append(Check.model_validate(entry))
        except ValidationError as error:
            problems.append(f"checks entry {number}: {first_problem(error)}")
    return checks, problems + [f"checks: only the first {MOST_CHECKS} are used"] * (len(entries) > MOST_CHECKS)


def first_problem(error: ValidationError) -> str:
    problem = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    place = ".".join(part for part in problem["loc"] if isinstance(part, str))
    cause = _CAUSES.get(problem["type"]) or problem["msg"].removeprefix("Value error, ")
    return f"{place}: {cause}" if place else cause
