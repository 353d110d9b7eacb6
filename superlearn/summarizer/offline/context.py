"""What the turn before adds to the user's words. The agent's text counts only where the user points at it."""

import re
from itertools import pairwise

from superlearn.live.base.event import EDIT_TOOLS
from superlearn.pages.evidence import Kind
from superlearn.summarizer.episode import PromptEpisode
from superlearn.summarizer.offline.clause import split_reason
from superlearn.summarizer.offline.grammar import Language, pattern
from superlearn.summarizer.offline.judge import Finding
from superlearn.summarizer.offline.language import language_of
from superlearn.summarizer.offline.prose import mask, read_prose
from superlearn.summarizer.offline.tools import names, rivals_of

SHELLS = ("Bash", "PowerShell")
_PRESENT = {
    "used": "use",
    "ran": "run",
    "added": "add",
    "wrote": "write",
    "kept": "keep",
    "put": "put",
    "named": "name",
}
_PROPOSAL = pattern(
    r"(?:should|shall) (?:i|we) |(?:do you want|would you like|want) me to |i(?:'ll| will| can|'m going to) ",
    rf"i(?:'ve| have)? (?P<past>{'|'.join(_PRESENT)}) |do you (?:always |usually )?(?=use|prefer|keep|put|run)",
    r"¿(?:quieres que|debo) |(?:devo|quer que eu) |(?:мне|нужно ли) |(?:要不要|需要我|要我)",
)
_RESTATEMENT = pattern(
    r".{0,30}?\b(?:i(?:'ll| will) (?:remember(?: that| to|:)|(?=always|never))|(?:noted|remembered|saved):) ?"
)
_LESSON = pattern(
    r"\b(?:must|needs?|requires?|has to|have to|always|never|only works?|instead of|the fix (?:is|was))\b"
)
_NEGATION = pattern(r"\b(?:don'?t|avoid|no|não|nunca|не)\b|不要|[别別]|ない|禁止")
_THAT = pattern(
    r"(?P<ban>never|do not|don'?t) (?:do|run) (?:that|this|it)(?: command)?(?: again)?"
    r"(?:(?:[,;]| -| because) (?P<why>.+))?"
)
_THAT_FILE = pattern(
    r"(?:(?P<why>[^,;]{3,80}?)(?:[,;]| -| so) (?:so )?)?"
    r"(?P<ban>never|do not|don'?t) (?P<verb>edit|modify|touch|change) "
    r"(?:it|(?:that|this)(?: file)?)(?P<how> directly| by hand| manually)?(?: again)?(?:(?:[,;]| -) (?P<after>.+))?"
)


def corrected_call(episode: PromptEpisode, action: str) -> tuple[str, str]:
    """The refused call, or else the latest command that the action names or replaces: its tool and target."""
    if episode.prompt.tool:
        return episode.prompt.tool, episode.prompt.target
    named = set(names(action))
    concerned = named.union(*map(rivals_of, named))
    calls = (call for call in reversed(episode.calls) if call.tool in SHELLS and concerned & {*_programs(call.target)})
    return next(((call.tool, call.target) for call in calls), ("", ""))


def with_rival(action: str, episode: PromptEpisode, language: Language) -> str:
    """ "Use uv" after `pip install` means uv instead of pip."""
    named = names(action)
    if language.contrast.search(re.sub(r" instead\W*$", "", action)) or _NEGATION.search(action):
        return action
    tool, target = corrected_call(episode, action)
    used = _programs(target) if tool in SHELLS else []
    chosen = [
        name for name in named if name not in used and not (name in ("make", "just", "find") and name == named[0])
    ]
    rival = next((program for program in used for name in chosen if program in rivals_of(name)), "")
    if not rival or rival in named or len(named) > 6:
        return action
    # "Use bun test" replaces `npm test`, and says nothing of npm's other commands.
    shared = (word for name, word in pairwise(named) if name in rivals_of(rival))
    rival = next((f"{rival} {word}" for word in shared if (rival, word) in pairwise(names(target))), rival)
    return language.instead_of.format(action=re.sub(r"(?: instead| here)*[.!。！]*$", "", action), rival=rival)


def forbidden_call(sentence: str, episode: PromptEpisode) -> Finding | None:
    """ "Never do that", typed to refuse a command, forbids that command."""
    command = episode.prompt.target if episode.prompt.tool in SHELLS else ""
    match = _THAT.fullmatch(sentence.rstrip(".!"))
    if not match or not command or len(command) > 80 or re.search(r"[`\n]", command):
        return None
    kind: Kind = "rule" if match["ban"].lower() == "never" else "signal"
    return Finding("forbids the refused command", kind, f"{match['ban']} run `{command}`", why=match["why"] or "")


def forbidden_file(sentence: str, episode: PromptEpisode) -> Finding | None:
    """ "Never edit it" means the refused edit's file, or the only one that the agent has just edited."""
    calls = [episode.prompt] if episode.prompt.tool else episode.calls
    files = {call.target for call in calls if call.tool in EDIT_TOOLS and call.target}
    match = _THAT_FILE.fullmatch(sentence.rstrip(".!"))
    if not match or len(files) != 1:
        return None
    why = match["why"] or match["after"] or ""
    lasting = match["how"] or "generated" in why
    kind: Kind = "rule" if match["ban"].lower() == "never" else "correction" if lasting else "signal"
    action = f"{match['ban']} {match['verb']} `{files.pop()}`{match['how'] or ''}"
    return Finding("forbids editing the file that was just edited", kind, action, why=why)


def confirmed(episode: PromptEpisode) -> Finding:
    """What the agent last proposed, which the user says is the custom."""
    for sentence in reversed(_prose(episode.before)[-3:]):
        language = language_of(sentence)
        if (match := _PROPOSAL.match(mask(sentence))) and not re.search(r"\bor\b", sentence):
            verb = f"{_PRESENT[match['past'].lower()]} " if match["past"] else ""
            action, _ = split_reason(verb + sentence[match.end() :].rstrip("吗？?"), language)
            unclear = language.pointing.search(mask(action))
            return Finding("confirms what the agent proposed", "signal" if unclear else "confirmation", action)
    return Finding("agrees, but the turn before proposes no one thing")


def pointed_at(episode: PromptEpisode) -> Finding:
    """What a bare "remember this" means: what the agent says it will remember, or the lesson it had just stated."""
    reason = "a request to remember what the agent said"
    for sentence in _prose(episode.reply):
        if (match := _RESTATEMENT.match(mask(sentence))) and len(sentence[match.end() :].split()) > 2:
            return _unless_unclear(Finding(reason, "rule", sentence[match.end() :]))
    before = [sentence for sentence in _prose(episode.before) if not sentence.endswith(("?", ":"))]
    lessons = [sentence for sentence in before if _LESSON.search(mask(sentence))]
    if len(lessons) == 1:
        return _unless_unclear(Finding(reason, "rule", lessons[0]))
    if guesses := lessons or before:
        return Finding(f"{reason}, but which part is a guess", "signal", guesses[-1])
    return Finding("a request to remember, with nothing to point at")


def _unless_unclear(finding: Finding) -> Finding:
    unclear = language_of(finding.action).pointing.search(mask(finding.action))
    return Finding(finding.reason, "signal", finding.action) if unclear else finding


def _prose(text: str) -> list[str]:
    return [sentence.text for sentence in read_prose(text[-2000:]) if not sentence.foreign and len(sentence.text) < 300]


def _programs(command: str) -> list[str]:
    """The program of each part of a command line; `python -m pip` is pip."""
    parts = re.split(r"&&|\|\||[;|\n]", command)
    bare = (re.sub(r"^\s*(?:sudo |\w+=\S* |\S*python[\d.]* -m )*", "", part) for part in parts)
    return [part.split()[0].rpartition("/")[2] for part in bare if part.split()]
