"""Claude Code: its hooks, settings, plugin and transcripts."""

import contextlib
import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from superlearn.clients.claude import version
from superlearn.clients.claude.model import Claude
from superlearn.clients.claude.transcript import ClaudeTranscript
from superlearn.clients.client import Client, Place, Plugin, Values
from superlearn.clients.transcripts import Rows, checkouts_of, is_part_of, jsonl_under
from superlearn.live.clients.claude import NAME
from superlearn.live.clients.claude_files import SLUG_LIMIT, client_folder, client_project_folder, slug_of
from superlearn.pages.documents import CLAUDE_FILES, MOST_FILES, RULES, loaded_documents
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.faults import Fault, broken
from superlearn.pages.files import read_text
from superlearn.pages.project import Project

# No entry has a matcher, since a check can name any tool.
HOOKS = {
    "SessionStart": "session_start.py",
    "UserPromptSubmit": "user_prompt_submit.py",
    "PreToolUse": "pre_tool_use.py",
    "PostToolUse": "post_tool_use.py",
    "PostToolUseFailure": "post_tool_use_failure.py",
    "PostToolBatch": "post_tool_batch.py",
    "SubagentStart": "subagent_start.py",
    "Stop": "stop.py",
    "PreCompact": "pre_compact.py",
    "SessionEnd": "session_end.py",
}
_CALL: dict[str, object] = {"tool_name": "Bash", "tool_input": {"command": "make check"}}
_TRIAL_PAYLOADS: dict[str, dict[str, object]] = {
    "SessionStart": {"source": "startup"},
    "UserPromptSubmit": {"prompt": "Run the checks."},
    "PreToolUse": _CALL,
    "PostToolUse": {**_CALL, "tool_response": {"stdout": "ok"}},
    "PostToolUseFailure": {**_CALL, "error": "Exit code 2\nmake: *** No rule to make target 'check'."},
    "PostToolBatch": {"tool_calls": [{**_CALL, "tool_response": "ok"}]},
    "SubagentStart": {"agent_id": "doctor", "agent_type": "general-purpose"},
    "Stop": {"last_assistant_message": "Done."},
}


class ClaudeCode(Client):
    name, title, is_default = NAME, "Claude Code", True
    instructions, transcript, model = "CLAUDE.md", ClaudeTranscript, Claude
    transcripts_name = "projects"
    hooks, trial_payloads = HOOKS, _TRIAL_PAYLOADS
    session_variable = "CLAUDE_CODE_SESSION_ID"

    def folder(self) -> Path:
        return Path(client_folder())

    def project_place(self, root: Path) -> Place:
        """It applies the main checkout's local settings in subdirectories and worktrees too."""
        return Place(self, root / ".claude" / "settings.local.json", root)

    def places(self, root: Path | None) -> list[Place]:
        if not root:
            return [self.user_place()]
        shared = Place(self, root / ".claude" / "settings.json", root, is_shared=True)
        return [self.user_place(), shared, self.project_place(root)]

    def too_old(self, project: Project) -> str:
        with contextlib.suppress(SuperlearnError):  # a broken config file is named elsewhere
            if program := Claude(project).path:
                return version.too_old(program)
        return ""

    def plugin(self, settings: Mapping[Place, Values]) -> Plugin | None:
        enabled: dict[str, object] = {}
        for values in settings.values():
            enabled |= plugins if isinstance(plugins := values.get("enabledPlugins"), dict) else {}
        ours = (name for name, is_on in enabled.items() if is_on is True and name.startswith("superlearn@"))
        return next(filter(None, map(_installed_plugin, ours)), None)

    def obstacles(self, settings: Mapping[Place, Values]) -> Iterator[Fault]:
        for place, values in settings.items():
            if not all(map(_is_well_formed, values.get("hooks", {}).get("PreToolUse", []))):
                problem = f"{place.settings}: a malformed PreToolUse entry makes Claude Code ignore the whole file"
                yield broken(problem, 'give each entry a "hooks" array of objects with a "type"')
        deciding = [place for place, values in settings.items() if "disableAllHooks" in values][-1:]
        if deciding and settings[deciding[0]]["disableAllHooks"] is True:
            yield broken(f"{deciding[0].settings}: disableAllHooks is on", "delete that line")

    def hook_environment(self, worktree: Path) -> dict[str, str]:
        return {"CLAUDE_PROJECT_DIR": str(worktree)}

    def loaded_documents(self, top: Path, name: str) -> list[str]:
        is_read_on_the_way = Path(name).name in CLAUDE_FILES or name.startswith(f"{RULES}/")
        return [name] if is_read_on_the_way else loaded_documents(top)

    def own_notes(self, project: Project) -> list[Path]:
        auto_memory = Path(client_project_folder(project.store.root)).glob("memory/*.md")
        return super().own_notes(project) + sorted(auto_memory)[:MOST_FILES]

    def transcripts_of(self, project: Project) -> list[Path]:
        tops = checkouts_of(project)
        slugs = tuple(slug_of(top)[:SLUG_LIMIT].lower() for top in tops)
        folders = [folder for folder in self.transcript_folder().glob("*/") if folder.name.lower().startswith(slugs)]

        def is_ours(folder: Path, path: Path) -> bool:
            # `app-two` and `app/two` have one slug, so only the folder that a file names can tell.
            begun_in = _first_folder(path)
            # When a project moves, people move its transcripts along, and those still name the old folder.
            names_another = begun_in and not slug_of(begun_in).lower().startswith(folder.name.lower())
            return bool(names_another and folder.name in map(slug_of, tops)) or is_part_of(project, tops, begun_in)

        return [path for folder in folders for path in jsonl_under(folder) if is_ours(folder, path)]

    def subagent_transcripts(self, transcript: Path) -> list[Path]:
        return jsonl_under(transcript.with_suffix("") / "subagents")


CLAUDE = ClaudeCode()


def _is_well_formed(group: object) -> bool:
    hooks = group.get("hooks") if isinstance(group, dict) else None
    return isinstance(hooks, list) and all(isinstance(hook, dict) and "type" in hook for hook in hooks)


def _installed_plugin(name: str) -> Plugin | None:
    folder = Path(client_folder(), "plugins")
    with contextlib.suppress(SuperlearnError, ValueError, LookupError, TypeError):
        installed = json.loads(read_text(folder / "installed_plugins.json"))
        root = Path(installed["plugins"][name][0]["installPath"])
        return Plugin(name, root, folder / "data" / name.replace("@", "-"), "claude plugin uninstall superlearn")
    return None


def _first_folder(path: Path) -> str:
    try:
        return next((row["cwd"] for row in Rows(path) if isinstance(row.get("cwd"), str)), "").replace("\0", "")
    except OSError:
        return ""
