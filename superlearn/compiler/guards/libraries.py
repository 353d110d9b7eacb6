"""Recognises a library that a rule forbids. Its guard is the text `import NAME`."""

import re

from superlearn.compiler.guards.clauses import shown
from superlearn.compiler.guards.things import without_articles

INSTALLERS = (
    *("npm install", "pnpm add", "pnpm install", "yarn add", "bun add", "bun install"),
    *("pip install", "uv add", "uv pip install", "poetry add", "pdm add", "cargo add"),
)
_KNOWN = re.compile(
    r"lodash(?:-es)?|underscore|ramda|jquery|moment|dayjs|luxon|date-fns|axios|node-fetch|superagent|bluebird|redux"
    r"|mobx|zustand|styled-components|classnames|enzyme|sinon|chai|yup|joi|zod|formik|mongoose|sequelize|typeorm|knex"
    r"|winston|chalk|dotenv|express|requests|httpx|aiohttp|urllib3?|pandas|numpy|polars|matplotlib|seaborn|tensorflow"
    r"|unittest|argparse|optparse|typer|pickle|pytz|pendulum|loguru|structlog|sqlalchemy|pydantic|marshmallow"
    r"|dataclasses|flask|django|fastapi|psycopg2|boto3|langchain|i?pdb|anyhow|thiserror|chrono|lazy_static|reqwest"
)
_EVERYDAY_WORDS = ("underscore", "moment", "requests", "express", "chalk", "pickle", "anyhow")
_NAMED = re.compile(r"(\S+?)(?:\.js)?(?: (library|lib|package|module|crate))?", re.IGNORECASE)
_NAME = re.compile(r"(?:@[a-z][a-z0-9-]*/)?[a-z][a-z0-9_-]+")
# "The standard library" and "a new package" name none.
_KINDS = re.compile(
    r"this|that|same|other|another|new|old|legacy|standard|external|third-party|extra|shared|internal|whole|entire"
    r"|deprecated|additional|wrong|local|separate|python|npm|js|ui|orm|date|http|logging|mocking|testing|utility"
)


def library_in(words: str, *, is_used: bool, advice: str) -> str:
    """The library that `words` name, and nothing more. With `is_used`, the sentence is about using it."""
    match = _NAMED.fullmatch(without_articles(words))
    name = shown(match[1]).lower().removesuffix(".js") if match else ""
    if not match or not _NAME.fullmatch(name):
        return ""
    is_quoted = match[1].startswith("`")
    if _KNOWN.fullmatch(name):
        has_rival = any(_KNOWN.fullmatch(word) for word in re.findall(r"[\w-]+", advice.lower()))
        is_clear = name not in _EVERYDAY_WORDS or is_quoted or match[2] or has_rival
        return name if is_clear or (is_used and words == match[0] and name != "underscore") else ""
    is_called_one = match[2] and (is_quoted or (words.lower().startswith("the ") and not _KINDS.fullmatch(name)))
    return name if is_called_one or name.startswith("@") else ""


def is_also_recommended(name: str, rule: str) -> bool:
    """As in "don't import lodash, import lodash/get"."""
    return bool(re.search(rf"(?<![\w-]){re.escape(name)}(?:/|::|\.(?!js\b))\w", rule, re.IGNORECASE))
