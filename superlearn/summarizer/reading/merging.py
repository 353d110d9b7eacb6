"""Puts a model's reading of some prompts in the place of the offline one."""

from superlearn.live.base.redact import redact
from superlearn.live.base.text import digest, one_line
from superlearn.memory.changes_of_mind import change_mind
from superlearn.memory.editing import Memory, editing
from superlearn.memory.gate import admit
from superlearn.memory.merge import is_newer
from superlearn.memory.relation import relate
from superlearn.memory.retract import retract, was_edited
from superlearn.pages.candidate import OFFLINE, UNDO, Candidate, Verdict
from superlearn.pages.confidence import TENTATIVE
from superlearn.pages.page import Avoid, Page
from superlearn.pages.project import Project
from superlearn.summarizer.episode import PromptEpisode
from superlearn.summarizer.reading.grounding import plain
from superlearn.summarizer.reading.request import Batch
from superlearn.summarizer.reading.vetting import Refusal, Vetted
from superlearn.summarizer.reading.wishes import note_wish


def merge_answer(project: Project, author: str, batch: Batch, vetted: Vetted) -> list[Verdict]:
    """Merging one answer again changes nothing. A page that is withdrawn gets a drop verdict that names it."""
    episodes = {episode.prompt.ref: episode for episode in batch.episodes}
    with editing(project, author) as memory:
        earlier = {ref: _offline_verdicts(memory, ref) for ref in episodes}
        kept = {ref for ref, verdicts in earlier.items() if any(_has_moved_on(memory, v) for v in verdicts)}
        kept |= {ref for ref in episodes if any(v.author == UNDO for v in memory.verdicts("ref", ref))}
        before = {v.topic: memory.pages[v.topic] for ref in episodes.keys() - kept for v in earlier[ref]}
        retract(memory, vetted.settled - kept, OFFLINE)
        verdicts = [_refuse(memory, refusal, episodes.get(refusal.ref)) for refusal in vetted.refusals]
        unclaimed = dict(before)
        for candidate in vetted.candidates:
            ref = candidate.evidence.ref
            if reason := "its page has changed since" if ref in kept else _outdated(memory, candidate):
                verdicts.append(_refuse(memory, Refusal(ref, candidate.action, reason), episodes[ref]))
            elif candidate.relation in ("withdraws", "narrows"):
                is_plain = candidate.evidence.kind != "signal"
                verdicts += filter(None, [change_mind(memory, candidate) if is_plain else None])
            elif verdict := admit(memory, _as_successor(memory, candidate, unclaimed)):
                verdicts.append(_as_reported(verdict, before))
        verdicts += [verdict for wish in vetted.wishes for verdict in note_wish(memory, wish)]
        return [*verdicts, *(_withdrawal(page, author) for topic, page in before.items() if topic not in memory.pages)]


def _offline_verdicts(memory: Memory, ref: str) -> list[Verdict]:
    return [verdict for verdict in memory.verdicts("ref", ref) if verdict.author == OFFLINE and verdict.topic]


def _has_moved_on(memory: Memory, verdict: Verdict) -> bool:
    """Whether a person has deleted, edited or reversed the page since. Their word outranks a model's."""
    page = memory.pages.get(verdict.topic)
    if page is None or page.status == "deprecated":
        return True
    if verdict.outcome == "absorb" or any(item.ref != verdict.ref for item in page.evidence):
        return False  # other evidence keeps this page in place, with its wording
    return was_edited(page, verdict)


def _outdated(memory: Memory, candidate: Candidate) -> str:
    """The gate takes "supersedes" on trust, but a prompt from the backlog can be older than the page."""
    page = memory.pages.get(candidate.target) if candidate.relation not in (None, "supports") else None
    return f"{page.topic} says otherwise, and is newer" if page and is_newer(memory, page, candidate) else ""


def _as_successor(memory: Memory, candidate: Candidate, unclaimed: dict[str, Page]) -> Candidate:
    """The same rule keeps its page, or at least its name, its plain ban and the firmness that the user gave it."""
    for page in unclaimed.values():
        cited = next((item for item in page.evidence if item.ref == candidate.evidence.ref), None)
        if cited is None:
            continue
        ours, theirs = (plain(quote).lower().strip(" .…") for quote in (candidate.evidence.quote, cited.quote))
        relation = relate(candidate, page)
        if relation != "same" and not (theirs and (ours in theirs or theirs in ours)):
            continue
        del unclaimed[page.topic]
        if cited.kind == "rule" and candidate.evidence.kind == "correction":
            candidate = candidate.model_copy(
                update={"evidence": candidate.evidence.model_copy(update={"kind": "rule"})}
            )
        if page.topic not in memory.pages:
            avoid = page.avoid if candidate.only == page.only else Avoid()  # a ban must not outgrow its scope
            return candidate.model_copy(update={"topic": page.topic, "avoid": avoid})
        if candidate.relation is None and relation in ("same", "unrelated"):
            return candidate.model_copy(update={"relation": "supports", "target": page.topic})
        break
    return candidate


def _refuse(memory: Memory, refusal: Refusal, episode: PromptEpisode | None) -> Verdict:
    action = one_line(redact(refusal.action, 4000), 300)
    return memory.record(
        Verdict(
            key=digest(refusal.ref, action, memory.author, refusal.reason),
            outcome="drop",
            reason=refusal.reason,
            ref=refusal.ref,
            action=action,
            session=episode.prompt.session if episode else "",
            ts=episode.prompt.ts if episode else memory.project.timestamp(),
            author=memory.author,
        )
    )


def _as_reported(verdict: Verdict, before: dict[str, Page]) -> Verdict:
    """A page that was only reworded is no news."""
    known = verdict.topic in before and before[verdict.topic].confidence > TENTATIVE
    return verdict.model_copy(update={"outcome": "absorb"}) if known else verdict


def _withdrawal(page: Page, author: str) -> Verdict:
    first = page.evidence[0]
    facts = {"ref": first.ref, "kind": first.kind, "action": page.action, "superseded": [page.topic], "author": author}
    return Verdict.model_validate({**facts, "outcome": "drop", "reason": "a model read it again"})
