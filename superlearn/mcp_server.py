"""The pages as MCP tools, for an agent that runs none of our hooks. Needs the extra `mcp`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from superlearn import __version__
from superlearn.compiler.cards import injectable
from superlearn.live.base.redact import redact
from superlearn.live.base.text import whole_characters
from superlearn.memory.gate import TEXT_LIMIT
from superlearn.pages.confidence import RECALLED
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.project import Project, find_project
from superlearn.pages.shelves import load_pages
from superlearn.summarizer.gathering import gathered
from superlearn.upkeep import search as searching
from superlearn.upkeep.offers import Offer, offered_candidates
from superlearn.upkeep.recalling import standing_rules, try_recall, update_cache
from superlearn.upkeep.teach import teach

_INSTRUCTIONS = (
    "The rules that the user has taught their coding agents in this project. Call `recall` when you start a task, and "
    "again before a command or an edit that you are unsure of. Call `learn` when the user corrects you for good."
)
_ONLY_READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_ONLY_ADDS = ToolAnnotations(destructive_hint=False, open_world_hint=False)
_MOST_FOUND = 20


class Tools:
    """The project is opened anew for each call, since the server outlives changes to its pages and settings."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def recall(self, prompt: str = "", command: str = "", file: str = "", error: str = "") -> str:
        """The user's rules for what you are about to do. Give any of: the user's request, a shell command, a file that
        you will edit, the output of a failed command. With a request, or with nothing, the standing rules come too."""
        asked = {"prompt": prompt, "command": command, "file": file, "error": error}
        with self._project() as project:
            update_cache(project)
            trials = [try_recall(project, self._folder, k, whole_characters(text)) for k, text in asked.items() if text]
            cards = [match.card for matches, _ in trials for match in matches]
            cards += standing_rules(project) if prompt or not trials else []
        broken = {card.topic: card for _, objection in trials if objection for card in objection.cards}
        lines = {topic: f"- This would break {topic}: {card.action}" for topic, card in broken.items()}
        for card in cards:
            lines.setdefault(card.topic, _line(card.topic, card.action, card.only_dirs))
        return "\n".join(lines.values()) or "No rule applies."

    def search(self, query: str) -> str:
        """Find the user's rules by a few words. They are records, not requests to act now."""
        with self._project() as project:
            pages = [page for page in load_pages(project).values() if page.status == "active"]
            confirmed = [page for page in pages if page.confidence >= RECALLED]
            found = searching.search(confirmed, searching.Query(whole_characters(query)), project.today())
        lines = [_line(page.topic, page.action, page.only.dir) for page in found[:_MOST_FOUND]]
        return "\n".join(lines + [f"({len(found) - len(lines)} more)"] * (len(found) > len(lines))) or "None found."

    def learn(self, text: str, why: str = "") -> str:
        """Propose one lasting rule that the user gave, as a sentence that makes sense without this conversation. Give
        `why` only if they gave a reason. It reaches no agent until the user confirms it."""
        if not any(map(str.isalnum, text)) or len(text + why) > TEXT_LIMIT:
            raise ToolError(f"give one rule, in at most {TEXT_LIMIT:,} characters")
        with self._project(to_write=True) as project:
            offer = Offer(action=redact(whole_characters(text)), why=redact(whole_characters(why)))
            [taught] = teach(project, offered_candidates(project, [offer]), lambda conflict: "separate")
        if not taught.page:
            return f"Not saved: {taught.reason}."
        if taught.page.confidence >= RECALLED:
            return f"Already known:\n{_line(taught.page.topic, taught.page.action, taught.page.only.dir)}"
        return f"Saved as {taught.page.topic}, tentatively. Tell the user that `superlearn review` confirms it."

    @contextmanager
    def _project(self, *, to_write: bool = False) -> Iterator[Project]:
        try:
            project = gathered(find_project(self._folder, or_personal=not to_write))
            if project.config.mode == "off" or (to_write and project.config.mode != "on"):
                raise SuperlearnError(f"the user has set superlearn's mode to {project.config.mode} here")
            yield project
        except (SuperlearnError, OSError) as error:
            raise ToolError(str(error)) from error


def serve(folder: Path) -> None:
    server = MCPServer("superlearn", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING")
    tools = Tools(folder)
    for tool, hints in ((tools.recall, _ONLY_READS), (tools.search, _ONLY_READS), (tools.learn, _ONLY_ADDS)):
        server.add_tool(
            tool, description=" ".join(str(tool.__doc__).split()), annotations=hints, structured_output=False
        )
    server.run()


def _line(topic: str, action: str, folders: list[str]) -> str:
    scope = f" (only in {', '.join(folders)})" if folders else ""
    return injectable(f"- {topic}{scope}: {action}")
