"""What a page's trigger describes: something that is run, or a kind of file that is edited."""

from dataclasses import dataclass

from superlearn.knowledge.page import Page
from superlearn.knowledge.recall.subjects import Subject, thesaurus
from superlearn.knowledge.recall.wording import Wording
from superlearn.live.recall.terms import terms

_RUNNING = frozenset(terms("run rerun execute invoke launch 运行 执行 実行"))
_WRITING = frozenset(
    terms("add write edit change modify create implement touch define 编写 添加 修改 新增 追加 変更 編集")
)


@dataclass(frozen=True)
class Situation:
    """Each subject comes with the share of the trigger that it explains."""

    activities: list[tuple[Subject, float]]
    kinds_of_file: list[tuple[Subject, float]]
    is_about_code: bool


def situation_of(page: Page, wording: Wording) -> Situation:
    known, said = thesaurus(), set(wording.trigger_terms)
    named: dict[str, set[str]] = {}
    for meaning in known.meanings_in(wording.trigger_terms):
        if meaning.strength >= 1:
            facets = named.setdefault(meaning.subject, {f"subject {meaning.subject}"})
            facets.update(f"word {term}" for term in meaning.phrase.split())
    activities, kinds = [], []
    is_about_running = not said.isdisjoint(_RUNNING) and said.isdisjoint(_WRITING)
    for name, facets in named.items():
        subject = known.subjects[name]
        verbs = {f"word {term}" for term in said & (subject.needs | _RUNNING | _WRITING)}
        share = min(sum(wording.trigger.get(facet, 0.0) for facet in facets | verbs), 1.0)
        if subject.commands and (not subject.needs or said & subject.needs):
            activities.append((subject, share))
        if subject.files and not is_about_running:
            kinds.append((subject, share))
    return Situation(activities, kinds, is_about_code=not is_about_running and not page.commands)
