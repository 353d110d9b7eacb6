"""What a model made of a page's wording. It is paid for, so it outlives the cache."""

from typing import Literal

from pydantic import BaseModel, ValidationError

from superlearn.live.base.text import digest
from superlearn.pages.checks import Check
from superlearn.pages.page import Page
from superlearn.pages.state import State

_WORDINGS_KEPT = 4  # a team page may read differently on each branch


class ExampleStep(BaseModel):
    run: str = ""
    edit: str = ""
    create: str = ""
    read: str = ""
    tool: str = ""
    text: str = ""
    branch: str = ""

    def in_words(self) -> str:
        said = [f"{key} {value}" for key, value in self if value and key not in ("text", "branch")]
        return " ".join([*said, *[f"with {self.text}"] * bool(self.text), *[f"on {self.branch}"] * bool(self.branch)])


Example = list[ExampleStep]  # one turn's steps


class Proof(BaseModel):
    """A check with its examples and its backtest. It is in force only if there is no `problem`."""

    check: Check
    breaks: list[Example] = []
    spares: list[Example] = []
    calls: int = 0  # of the project's history
    hits: int = 0
    hit_calls: list[str] = []  # a few
    problem: str = ""


class Compiled(BaseModel):
    """`retry` goes back to the model once. `review` then waits for the user. `narrowed` has yet to be compiled."""

    v: int = 1
    stage: Literal["done", "retry", "review", "narrowed"] = "done"
    proofs: list[Proof] = []
    malformed: list[str] = []  # what was wrong with the entries that are no check at all
    in_header: bool = False  # its checks were written into the page
    provisional: list[Check] = []  # those from before the user narrowed the rule, which ask until new ones are proved
    cues: list[str] = []
    requests: list[str] = []
    commands: list[str] = []
    files: list[str] = []

    @property
    def checks(self) -> list[Check]:
        return [proof.check for proof in self.proofs if not proof.problem]

    @property
    def problems(self) -> list[str]:
        return [*(proof.problem for proof in self.proofs if proof.problem), *self.malformed]


class Compilations:
    """Of each page, for its present wording and for a few earlier ones."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.keys = {key for (key,) in state.rows("SELECT key FROM compiled")}

    def of(self, page: Page) -> Compiled | None:
        key = wording_key(page) if self.keys else ""
        return next(iter(self._load("key", key)), None) if key in self.keys else None

    def wrote_checks_of(self, page: Page) -> bool:
        """False for checks that a person wrote or has changed."""
        earlier = self._load("topic", page.topic) if page.checks and self.keys else []
        return any(each.in_header and each.checks == page.checks for each in earlier)

    def _load(self, column: str, value: str) -> list[Compiled]:
        try:
            rows = self._state.rows(f"SELECT data FROM compiled WHERE {column} = ?", value)
            return [Compiled.model_validate_json(data) for (data,) in rows]
        except ValidationError:  # `forget` took a part of it
            return []


def wording_key(page: Page) -> str:
    return digest(page.topic, *page.trigger.split(), "", *page.action.split(), "", *page.files, *page.only.dir)


def save_compiled(state: State, key: str, topic: str, compiled: Compiled) -> None:
    state.rows(
        "INSERT OR REPLACE INTO compiled VALUES (?, ?, ?)", key, topic, compiled.model_dump_json(exclude_defaults=True)
    )
    newest = "SELECT rowid FROM compiled WHERE topic = ?1 ORDER BY rowid DESC LIMIT ?2"
    state.rows(f"DELETE FROM compiled WHERE topic = ?1 AND rowid NOT IN ({newest})", topic, _WORDINGS_KEPT)
