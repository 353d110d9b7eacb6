"""Reads a prompt sentence by sentence."""

from dataclasses import replace

from superlearn.summarizer.episode import PromptEpisode
from superlearn.summarizer.offline import context
from superlearn.summarizer.offline.grammar import Language, pattern
from superlearn.summarizer.offline.judge import BRIEF_PROMPT, ONE_OFF, Finding, Setting, judge
from superlearn.summarizer.offline.language import language_of
from superlearn.summarizer.offline.neighbours import Note, joined
from superlearn.summarizer.offline.prose import Sentence, mask, read_prose
from superlearn.summarizer.offline.remembering import as_stated, remembered
from superlearn.summarizer.offline.tools import TOOL
from superlearn.summarizer.offline.wording import instruction

PROMPT_LIMIT = 8000
_BARE_COMMAND = pattern(r"run `?(\S+(?: (?!first|before|instead|with|not)\S+){0,3})")
_PLAIN_ORDERS = ("a standing order", "a general order")
_RULES = "listed as a rule"
_TERMS = pattern(r"(?:\w+ ){0,2}(?:requirements|constraints|acceptance criteria|expected behaviou?r|scope|steps):$")


def take_notes(episode: PromptEpisode) -> list[Note]:
    """A note for every sentence of the prompt; a sentence with two rules has two."""
    text = episode.prompt.text[:PROMPT_LIMIT].strip()
    if language_of(text).agreement.match(mask(text)):
        return [Note(text, context.confirmed(episode))]
    prose = list(read_prose(text))
    setting = _setting(episode, text, prose)
    notes: list[Note] = []
    heading = ""
    for sentence in prose:
        language = language_of(sentence.masked)
        follows_heading = bool(notes) and notes[-1].sentence.endswith((":", "："))
        heading = heading if sentence.listed or follows_heading else ""
        if sentence.foreign:
            found = [Finding(sentence.foreign)]
        elif opened := _heading(sentence, language):
            heading, found = opened, [Finding("opens a list")]
        elif notes and joined(notes[-1], sentence, language):
            found = [Finding("belongs to the sentence before")]
        elif heading and heading != _RULES:
            found = [Finding(heading)]
        else:
            found = _findings(sentence, replace(setting, language=language), episode)
            found = [as_stated(sentence.text, finding, _RULES) for finding in found] if heading else found
            found = remembered(sentence, found, notes, episode, alone=len(prose) <= 2)
        notes += [Note(sentence.text, finding) for finding in found]
    return notes


def _setting(episode: PromptEpisode, text: str, prose: list[Sentence]) -> Setting:
    own = " ".join(sentence.text for sentence in prose if not sentence.foreign)
    language = language_of(own)
    return Setting(
        language,
        objecting=bool(language.objection.match(text)),
        refusing=bool(episode.prompt.tool),
        recording=bool(language.recording.search(own[:BRIEF_PROMPT])),
        length=len(own),
    )


def _heading(sentence: Sentence, language: Language) -> str:
    """What the list under this sentence holds, if it says."""
    if not sentence.masked.endswith((":", "：")) or len(sentence.masked) > 120:
        return ""
    if language.one_off.search(sentence.masked):
        return ONE_OFF
    if language.heading.match(sentence.masked):
        return _RULES
    return "listed among the terms of the task" if _TERMS.match(sentence.masked) else ""


def _findings(sentence: Sentence, setting: Setting, episode: PromptEpisode) -> list[Finding]:
    if (setting.refusing or episode.calls) and not setting.language.one_off.search(sentence.masked):
        said = instruction(sentence.text)
        if forbidden := context.forbidden_call(said, episode) or context.forbidden_file(said, episode):
            return [forbidden]
    return [_against_call(found, setting, episode) if found.kind else found for found in judge(sentence.text, setting)]


def _against_call(found: Finding, setting: Setting, episode: PromptEpisode) -> Finding:
    action = context.with_rival(found.action, episode, setting.language)
    command = _BARE_COMMAND.fullmatch(action)
    if command and TOOL.match(command[1]) and found.kind != "rule" and found.reason in _PLAIN_ORDERS:
        return Finding("asks for one command to be run")
    return replace(found, action=action)
