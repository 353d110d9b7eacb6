"""Tells a sentence about how the work is done from one about the product being built."""

from itertools import pairwise

from superlearn.live.base.terms import terms, words
from superlearn.wording.bans import PLAIN_PROGRAMS


def _phrases(text: str) -> frozenset[str]:
    return frozenset(" ".join(terms(phrase, parts=False)) for phrase in text.split(","))


# Matters of habit, which are seldom a term of one task.
_CRAFT = _phrases("""
    mock, stub, fixture, table-driven, tdd, fake data, emoji, em dash, semicolon, indent, indentation, use tabs,
    use spaces, single quotes, double quotes, line length, long lines, camelcase, camel case, snake case, kebab case,
    naming, convention, abbreviation, english, chinese,
    comments, docstring, jsdoc, type hint, type annotation, any type,
    default export, named export, relative import, absolute import, wildcard import, barrel, arrow function,
    early return, nested, ternary, tuple, enum, dataclass, singleton, global variable, inheritance, magic number,
    hardcode, hard code, inline style, raw sql, try catch, unwrap, console.log, print statement, logger, ts-ignore,
    noqa, force push, no-verify, amend, rebase, squash, stash, worktree, feature branch, to main, to master,
    commit message, conventional commit, co-author, generated file, lock file, vendor, secrets, credentials,
    new dependency, backwards compatibility, backward compatibility, workaround, shim, placeholder, dev server,
    business logic, own file, utc, standard library, linter, formatter, test suite, suppress, swallow, dead code,
    lodash, axios, jquery, httpx, pathlib, pandas, zod, pydantic, tailwind, typescript
""")
_WORK = _phrases("""
    test, spec, commit, push, merge, branch, pr, prs, pull request, ci, lint, build, release, deploy, code, codebase,
    repo, repository, file, folder, directory, module, package, library, script, dependency, import, export, function,
    method, class, type, variable, constant, component, endpoint, docs, documentation, readme, changelog, markdown,
    log, exception, error, query, sql, schema, migration, config, env, environment, command, terminal, shell, tool,
    production, staging, api, name, pattern, framework, hook, helper, plan, agent, subagent, skill, database, db,
    format, refactor, version, warning, answer, cli, container, python, javascript, rust, json, yaml, css, path, token
""")
_PRODUCT = _phrases("""
    button, page, screen, modal, dialog, popup, toast, tooltip, menu, sidebar, navbar, header, footer, dropdown,
    checkbox, icon, logo, banner, card, panel, chart, spinner, form, column, row, section, color, colour, font, padding,
    margin, border, background, hover, click, scroll, animation, width, height, display, show, shown, visible, hidden,
    hide, render, appear, select, selection, expand, collapse, redirect, user, customer, player, visitor, admin, camera,
    login, cart, ui, notification, dashboard, the app, the game, the bot, the site, dark mode, upload, the response,
    the list, the result, the output
""")


def subject(text: str) -> str:
    """The nearest to a habit that `text` speaks of: "craft", "work" or "". It is "product" where that outweighs."""
    stems = terms(text, parts=False)
    said = {*stems, *map(" ".join, pairwise(stems))}
    craft, work = len(said & _CRAFT) + len(PLAIN_PROGRAMS.intersection(words(text.lower()))), len(said & _WORK)
    craft += sum(word.startswith("-") and word.lstrip("-")[:1].isalpha() for word in text.replace("`", " ").split())
    if (product := len(said & _PRODUCT)) and product >= 2 * craft + work + bool(work):
        return "product"
    return "craft" if craft else "work" if work else ""
