"""What a page's trigger describes: something that is run, or a kind of file that is edited."""

from superlearn.compiler.recall.commonness import rarity
from superlearn.compiler.recall.mentions import mentions
from superlearn.compiler.recall.subjects import Subject, thesaurus
from superlearn.compiler.recall.wording import Wording
from superlearn.live.base.terms import terms
from superlearn.pages.page import Page

_RUNNING = frozenset(terms("run rerun execute invoke launch call command cli 运行 执行 実行"))
_WRITING = frozenset(terms("add write edit change modify create implement touch define 编写 添加 修改 追加 変更"))
_NOT_EDITING = frozenset(terms("run apply push deploy start open review debug investigate search restart finish"))
_ABOUT_THE_TOOL = frozenset(terms("code file tool"))
_NARROW = 0.8  # the weight from which a subject singles pages out
_CENTRAL = 0.6  # the points from which a page is about a subject that its trigger does not name
MOST_OF_IT = 0.7


class Situation:
    """Each subject comes with the share of the trigger that it explains."""

    def __init__(self, page: Page, wording: Wording) -> None:
        self.in_trigger, self.in_action = list(mentions(page.trigger[:600])), list(mentions(page.action[:1200]))
        self._wording, self._said = wording, set(wording.trigger_terms)
        self.is_about_running = bool(self._said & _RUNNING) and not self._said & _WRITING
        verb = next((term for term in wording.trigger_terms if rarity(term)), "")
        self.is_about_editing = not self.is_about_running and verb not in _NOT_EDITING
        self.activities: list[tuple[Subject, float]] = []
        self.kinds_of_file: list[tuple[Subject, float]] = []
        for subject, share in self._subjects():
            if subject.commands and (not subject.needs or self._said & subject.needs):
                self.activities.append((subject, share))
            if subject.files and self.is_about_editing and (subject.weight >= _NARROW or share >= MOST_OF_IT):
                self.kinds_of_file.append((subject, share))

    def share_of(self, found: list[str], verbs: frozenset[str] = frozenset()) -> float:
        """How much of the trigger these terms explain, along with the verbs that go with anything."""
        explained = [*found, *self._said & (verbs | _RUNNING | _WRITING | _ABOUT_THE_TOOL)]
        facets = {f"word {term}" for term in explained}
        facets |= {f"subject {each.subject}" for each in thesaurus().meanings_in(explained)}
        return min(sum(self._wording.trigger.get(facet, 0.0) for facet in facets), 1.0)

    def _subjects(self) -> list[tuple[Subject, float]]:
        known = thesaurus().subjects
        named: dict[str, list[str]] = {}
        for meaning in self._wording.trigger_meanings:
            if meaning.strength >= 1:
                named.setdefault(meaning.subject, []).extend(meaning.phrase.split())
        for facet, points in self._wording.points.items():
            if points >= _CENTRAL and facet.startswith("subject ") and known[name := facet[8:]].weight >= _NARROW:
                named.setdefault(name, [])
        useful = [known[name] for name in named if known[name].commands or known[name].files]
        return [(subject, self.share_of(named[subject.name], subject.needs)) for subject in useful]
