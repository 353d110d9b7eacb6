"""Settings: the user's `config.toml`, then the project's, which is untrusted."""

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from superlearn.live.base.settings import CAPS, FILE_LIMIT, kept_file, outlived_choices, stricter_mode
from superlearn.live.base.store import Store
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import read_text


class Config(BaseModel):
    mode: Literal["on", "recall-only", "off"] = Field("on", description="recall-only uses pages and records nothing")
    quiet: bool = Field(False, description="no line when a page is applied or learned")
    review_first: bool = Field(False, description="pages learned in the background wait for `superlearn review`")
    hold_turns: bool = Field(True, description="hold the end of a turn once, for what a rule says is still owed")
    track_pages: bool = Field(False, description="let git see spec/learnings/")
    cross_project: bool = Field(False, description="search other projects, and offer shared rules as personal")
    extractor: Literal["auto", "offline", "claude", "codex", "gemini", "api"] = Field(
        "auto", description="what reads your prompts; auto is the agent that you typed them to"
    )
    claude_program: str = Field("claude", description="the Claude Code program that the claude extractor runs")
    claude_model: str = Field("haiku", description="the model that it asks for")
    compile_model: str = Field("sonnet", description="the Claude model that compiles each rule into checks, once")
    codex_program: str = Field("codex", description="the Codex program that the codex extractor runs")
    codex_model: str = Field("", description="the model that it asks for; empty for a small one, or your provider's")
    gemini_program: str = Field("gemini", description="the Gemini CLI program that the gemini extractor runs")
    gemini_model: str = Field("flash", description="the model that it asks for")
    use_api_key: bool = Field(False, description="use an inherited ANTHROPIC_API_KEY even where no session does")
    api_url: str = Field("", description="base URL of an OpenAI-compatible server")
    api_model: str = Field("", description="the model on that server")
    api_key_variable: str = Field("", description="the environment variable that holds its key")
    daily_dollars: float = Field(0.25, ge=0, description="most to spend a day, over all projects")
    daily_tokens: int = Field(200_000, ge=0, description="most tokens a day, over all projects")
    call_tokens: int = Field(12_000, ge=0, description="most input tokens in one call")


PROJECT_KEYS = ("mode", "quiet", "review_first", "hold_turns", "track_pages")
_CHOICES = ("mode", "extractor")


def load_config(user_file: Path, store: Store | None) -> Config:
    user = read_config(user_file)
    project = project_config(store) if store else Config()
    allowed = {key: getattr(project, key) for key in project.model_fields_set if project_may_set(key, project, user)}
    config = user.model_copy(update={**allowed, "mode": stricter_mode(user.mode, project.mode)})
    if extractor := os.environ.get("SUPERLEARN_EXTRACTOR"):
        config.extractor = validate_config({"extractor": extractor}, "SUPERLEARN_EXTRACTOR").extractor
    return config


def project_config(store: Store) -> Config:
    """What the project's file says, with the stricter choices that outlived an earlier one."""
    outlived = validate_config(outlived_choices(store), kept_file(store))
    written = read_config(Path(store.path("config.toml")))
    return outlived.model_copy(update=written.model_dump(exclude_unset=True))


def project_may_set(key: str, project: Config, user: Config) -> bool:
    """A project may go offline or lower a cap, but never name a program, a URL or a key."""
    if key in CAPS:
        return bool(getattr(project, key) <= getattr(user, key))
    return key in PROJECT_KEYS or (key == "extractor" and project.extractor == "offline")


def read_config(path: Path) -> Config:
    if not path.exists():
        return Config()
    try:
        return validate_config(tomllib.loads(read_text(path, FILE_LIMIT).replace("\xa0", " ")), str(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise SuperlearnError(f"{path}: is not valid TOML: {error}") from error


def validate_config(values: Mapping[str, Any], origin: str) -> Config:
    tidy = {key.lower().replace("-", "_"): value for key, value in values.items()}
    for key, value in tidy.items():
        if isinstance(value, str) and key in _CHOICES:
            tidy[key] = value.strip().lower().replace("_", "-")
        elif isinstance(value, str) and key in CAPS:
            tidy[key] = value.strip().replace(",", "." if key == "daily_dollars" else "")
    try:
        return Config.model_validate(tidy)
    except ValidationError as error:
        problem = error.errors()[0]
        raise SuperlearnError(f"{origin}: {problem['loc'][0]}: {problem['msg']}") from error
