"""The Active Projects list in the personal `MEMORY.md`."""

import re
from dataclasses import dataclass
from pathlib import Path

from superlearn.live.base.text import one_line
from superlearn.memory.change_log import change_line, log_changes
from superlearn.pages.files import locked, read_text, write_file
from superlearn.pages.project import Project

FILE = "MEMORY.md"
_SECTION = re.compile(r"^#+ *active projects *\n(?P<body>(?:(?!#+ ).*\n)*)", re.IGNORECASE | re.MULTILINE)
_ENTRY = re.compile(r" *[-*+] +(?P<name>.+?)(?::(?: +|$)(?P<status>.*?))?(?: +\((?P<date>\d{4}-\d\d-\d\d)\))? *")

_NAME = r"(?P<name>\"[^\"]+\"|[\w./-]*\w(?: [\w./-]*\w){0,2}?)"
_DETAIL = r"(?:(?:[,:;]| [—–-]) +(?P<detail>.+))?"
_STATE = r"(?P<state>done|finished|completed?|over|shipped|launched|cancell?ed|paused|on hold|blocked|active|in review)"
_WE = r"(?:(?:i|we)(?:['’](?:m|re|ve)| am| are| have)? )?(?:just |now )?"
_NEW = r"(?:a |the )?(?:new )?project(?: called| named|:)?"
_IS = r"(?:is|was|has been)(?: now)?"
_LIFECYCLE = tuple(
    (state, re.compile(pattern, re.IGNORECASE))
    for state, pattern in (
        (
            "started",
            rf"(?:{_WE}(?:starting|started|kicking off|kicked off|adding|added) |(?=new )){_NEW} {_NAME}{_DETAIL}",
        ),
        ("done", rf"{_WE}(?:finished|completed|wrapped up) (?:the )?project {_NAME}{_DETAIL}"),
        ("", rf"(?:the )?project {_NAME} {_IS} {_STATE}(?: now)?(?:,? (?P<detail>(?:until|on|by|since) .+)|[,:;] .+)?"),
        ("", rf"the {_NAME} project {_IS} {_STATE}{_DETAIL}"),
        (
            "updated",
            rf"(?:updat(?:e|ing) (?:the )?)?status of project {_NAME}(?:(?:[,:]| to| is| [—–-]) +(?P<state>.+))?",
        ),
        ("unsure", rf"{_WE}working on (?:the )?project {_NAME}{_DETAIL}"),
        ("started", r"(?:开始|启动)了?新?项目 ?(?P<name>[\w.-]+)"),
        ("done", r"项目 ?(?P<name>[\w.-]+?) ?(?:已经?)?(?:完成|结束)了?"),
    )
)
_RULE_WORDS = re.compile(r"\b(?:always|never|use[sd]?|must|should|needs?|requires?|to|for|with|in|when|if)\b", re.I)


@dataclass(frozen=True)
class ActiveProject:
    name: str
    status: str = ""
    date: str = ""


def lifecycle_event(sentence: str) -> tuple[ActiveProject, bool] | None:
    """The start, end or status of a project that `sentence` announces, and whether that reading is certain."""
    text = one_line(sentence).rstrip(".!。")
    for state, pattern in _LIFECYCLE if len(text) <= 300 else ():
        if (match := pattern.fullmatch(text)) and not _RULE_WORDS.search(match["name"]):
            groups = match.groupdict()
            status = ", ".join(
                filter(None, [groups.get("state") or state.replace("unsure", "active"), groups.get("detail")])
            )
            hides_rule = re.search(r"\b(?:always|never|use)\b", text, re.IGNORECASE)
            return ActiveProject(
                match["name"].strip('"').replace(":", ""), status
            ), state != "unsure" and not hides_rule
    return None


def active_projects(home: Path) -> list[ActiveProject]:
    """The list as it stands, also where a person has edited it."""
    section = _SECTION.search(_text(home))
    entries = map(_ENTRY.fullmatch, (line[:1000] for line in section["body"].split("\n")) if section else ())
    return [
        ActiveProject(entry["name"].strip("*"), entry["status"] or "", entry["date"] or "")
        for entry in entries
        if entry
    ]


def record_project(project: Project, news: ActiveProject) -> ActiveProject:
    """Add or replace one line. The rest of the file stays as it is."""
    news = ActiveProject(news.name, news.status, project.today().isoformat())
    line = f"- {news.name}: {news.status} ({news.date})"
    with locked(project.make_home() / "home.lock", 30):
        text = _text(project.home)
        if section := _SECTION.search(text):
            lines = section["body"].rstrip("\n").split("\n")
            names = [(entry := _ENTRY.fullmatch(old[:1000])) and entry["name"].strip("*").casefold() for old in lines]
            position = names.index(news.name.casefold()) if news.name.casefold() in names else len(lines)
            lines[position : position + 1] = [line]
            rest = text[section.end() :]
            text = text[: section.start("body")] + "\n".join(lines) + ("\n\n" if rest else "\n") + rest
        else:
            text = f"{text.rstrip() or '# Memory'}\n\n## Active Projects\n\n{line}\n"
        write_file((project.home / FILE).resolve(), text, mode=0o600)
    log_changes(project, [change_line(project, "updated", FILE, "personal", "learn", f"{news.name}: {news.status}")])
    return news


def _text(home: Path) -> str:
    return f"{read_text(home / FILE).rstrip()}\n" if (home / FILE).exists() else ""
