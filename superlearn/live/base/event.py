"""What happens in a session, and what we answer, in our own terms. Payloads and transcripts become these."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from superlearn.live.base.store import Store

# The kinds of event. Each is handled by the module of that name in `superlearn.live.hooks`.
SESSION_START, PROMPT, BEFORE_CALL, AFTER_CALL = "session_start", "prompt", "before_call", "after_call"
REFUSAL, SUBAGENT_START, TURN_END = "refusal", "subagent_start", "turn_end"
COMPACTION, SESSION_END = "compaction", "session_end"

# The kinds of call, and of step. Only a step is ever CREATE: an edit of a file that didn't exist.
RUN, EDIT, CREATE, READ, TOOL = "run", "edit", "create", "read", "tool"


class FileUse:
    """One file of a call. For an edit, `text` takes the place of `old_text`, or with `whole` of all that it holds."""

    def __init__(self, path: str, text: str = "", old_text: str = "", *, whole: bool = False) -> None:
        self.path = path
        self.text = text
        self.old_text = old_text
        self.whole = whole
        self.created = False  # the client says that the call made it


class Call:
    """One tool call, and its outcome once it has one. `tool` is the client's name for it."""

    def __init__(self, kind: str, tool: str = "", id: str = "", command: str = "", files: list[FileUse] | None = None):
        self.kind = kind
        self.tool = tool
        self.id = id
        self.command = command
        self.files = files or []
        self.names: list[str] = []  # what else a check may call it, such as a skill's own name
        self.text = ""  # the arguments of a TOOL call
        self.starts_agent = ""  # the type of subagent whose task is `text`
        self.schedules = ""  # a prompt that will come back later, as if typed
        self.failed = False
        self.unfinished = False  # interrupted, or still running in the background
        self.exit = 0
        self.has_status = True  # otherwise only its output can show that it failed
        self.output = ""
        self.typed = ""  # the words with which the user refused it, or answered it


class Event:
    """`at` is in seconds since the epoch."""

    def __init__(self, kind: str, session: str, cwd: str, at: float) -> None:
        self.kind = kind
        self.session = session
        self.cwd = cwd
        self.at = at
        self.name = ""  # the client's name for it
        self.launch_folder = ""  # where the session was started, if the client says
        # Where typed words may be sent: the client's name, a colon and a digest of its provider. A transcript doesn't
        # show the provider, so it gives the name alone.
        self.origin = ""
        self.turn = ""  # the id that ties one turn's events together
        self.agent = ""  # a subagent's id; empty for the main agent
        self.agent_type = ""
        self.attended = True
        self.source = ""  # why a session started: startup, resume, fork, clear or compact
        self.text = ""  # the prompt, or the agent's answer
        self.calls: list[Call] = []
        self.was_held = False  # this turn has been held already
        self.is_busy = False  # work is still running in the background
        self.is_heard = True  # context in the reply reaches the agent
        self.recalls_late = False  # the client takes no context before a call, so its pages come after it
        self.restarted = ""  # clear or compact, where the context has lost its rules and no start could restore them
        self.hears_every_result = True  # false where an older install has hooks for shell commands and edits alone
        self.shell_setup = ""  # a file that the agent's shell reads before each command
        self.fills_in_skills = True  # the client writes a plugin's paths into its skills

    def catch_up(self, store: Store) -> None:
        """For a client whose payloads leave out what earlier events have shown."""


class Reply:
    """What a hook has to say. A client renders it."""

    def __init__(self) -> None:
        self.context: list[str] = []  # for the agent
        self.notices: list[str] = []  # for the user
        self.decision = ""  # deny or ask, of a call; hold, of a turn
        self.reason = ""
