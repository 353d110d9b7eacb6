"""Splits a page's body into sections, and keeps text that is put into one from acting as structure."""

import re
from dataclasses import dataclass

OURS = ("trigger", "action", "why", "evidence")

_HEADING = re.compile(
    r" {0,3}(?:(?P<marks>#{1,6})(?P<title>[ \t].*|(?i:trigger|action|why|evidence):?)|\*\*(?P<bold>\w+):?\*\*:? *)"
)
_FENCE = re.compile(r" {0,3}(```|~~~)[^`]*")
_STRUCTURE = re.compile(r"^(?=\\* {0,3}(?:#|\*\*\w+:?\*\*:? *$|```|~~~|---|<{7}|={7}|>{7}))", re.MULTILINE)
_ESCAPED = re.compile(r"^\\" + _STRUCTURE.pattern[1:], re.MULTILINE)


@dataclass
class Section:
    heading: str  # the line as written; "" for what stands above the first heading
    title: str
    body: str = ""

    @property
    def name(self) -> str:
        return self.title.lower()

    @property
    def text(self) -> str:
        """What the section says, without its comments."""
        parts = self.body.split("<!--")
        said = parts[0] + "".join(part.partition("-->")[2] if "-->" in part else f"<!--{part}" for part in parts[1:])
        return _ESCAPED.sub("", said).replace("<\\!--", "<!--").strip()


def escape(text: str) -> str:
    return _STRUCTURE.sub(r"\\", text.strip()).replace("<!--", "<\\!--")


def split_sections(body: str) -> list[Section]:
    """In a page with no Action heading, the text under the title, or else the title, is the Action."""
    sections, lines, level, fence = [Section("", "")], [list[str]()], 0, ""
    marks = [found[1] if (found := _FENCE.fullmatch(line)) else "" for line in body.split("\n")]
    last_place = {mark: place for place, mark in enumerate(marks)}
    for place, (line, mark) in enumerate(zip(body.split("\n"), marks, strict=True)):
        if mark and fence in ("", mark):  # a fence that is never closed must not swallow the sections below it
            fence = mark if not fence and place < last_place[mark] else ""
        heading = None if fence else _HEADING.fullmatch(line)
        title = (heading["title"] or heading["bold"]).strip(" \t#*:") if heading else ""
        depth = len(heading["marks"] or "#" * 7) if heading else 0
        if heading and (title.lower() in OURS or depth <= max(level, 2)):
            sections.append(Section(line, title))
            lines.append([])
            level = min(depth, 6)
        else:
            lines[-1].append(line)
    for section, own_lines in zip(sections, lines, strict=True):
        section.body = "\n".join(own_lines).strip("\n")
    return _with_action(sections)


def join_sections(sections: list[Section]) -> str:
    blocks = ("\n".join(filter(None, (section.heading, section.body))) for section in sections)
    return "\n\n".join(filter(None, blocks)) + "\n"


def _with_action(sections: list[Section]) -> list[Section]:
    if any(section.name == "action" for section in sections):
        return sections
    opening = [section for section in sections[:2] if section.name not in OURS]
    source = next((section for section in opening if section.text), opening[-1])
    action = Section("## Action", "Action", source.body if source.text else source.title)
    source.body = "" if source.text else source.body
    sections.insert(sections.index(source) + 1, action)
    return sections
