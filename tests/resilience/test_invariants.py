"""Any order of teaching, correcting, contradicting, forgetting, merging and ageing keeps the store's promises."""

import dataclasses
import datetime
import re
import shutil

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test
from support.workspace import candidate

from superlearn.live.base.cache import Cache
from superlearn.memory.ageing import age, note_work
from superlearn.memory.editing import editing
from superlearn.memory.gate import admit
from superlearn.pages.confidence import confidence
from superlearn.upkeep.forget import forget

RIVALS = ["Use pnpm, not npm.", "Use npm, not pnpm."]
ACTIONS = [*RIVALS, "Store money as integer cents.", "Deploy only from the release branch."]


def test_the_invariants_hold(workspace, home):
    class Store(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            for folder in (workspace.store, home / ".superlearn"):
                shutil.rmtree(folder, ignore_errors=True)
            self.time = datetime.datetime(2026, 1, 1, 8).astimezone()
            self.project = dataclasses.replace(workspace.project, now=lambda: self.time)
            self.said, self.forgotten_refs = [], set()
            self.say(ACTIONS[0], "correction")

        def say(self, action, kind, **fields):
            self.time += datetime.timedelta(minutes=1)
            ref, ts = f"{len(self.said):016x}", self.project.timestamp()
            self.said.append(candidate(action, kind, ref, self.time.date(), ts=ts, **fields))
            with editing(self.project, "first") as memory:
                admit(memory, self.said[-1])

        @rule(action=st.sampled_from(ACTIONS), kind=st.sampled_from(["rule", "correction", "signal"]))
        def teach_or_correct(self, action, kind):
            self.say(action, kind)
            if kind != "signal":
                assert action in [page.action for page in workspace.pages().values() if page.status == "active"]

        @precondition(lambda self: workspace.pages())
        @rule(data=st.data())
        def contradict(self, data):
            target = data.draw(st.sampled_from(list(workspace.pages())))
            self.say("Keep tax rates as decimals.", "correction", relation="contradicts", target=target)

        @precondition(lambda self: workspace.pages())
        @rule(data=st.data())
        def forget(self, data):
            page = workspace.pages()[data.draw(st.sampled_from(list(workspace.pages())))]
            self.forgotten_refs |= {item.ref for item in page.evidence if item.kind != "contradiction"}
            forget(self.project, [page.topic])

        @rule()
        def merge_all_the_old_evidence_again(self):
            def trusted():
                pages = workspace.pages().values()
                return {
                    page.topic: page.confidence for page in pages if page.status == "active" and page.confidence > 0.3
                }

            before = trusted()
            with editing(self.project, f"again at {self.time}") as memory:
                for old in self.said:
                    admit(memory, old)
            assert trusted() == before

        @rule(days=st.sampled_from([31, 90]))
        def age(self, days):
            with editing(self.project, "ageing") as memory:
                note_work(memory.state, {(self.time.date() + datetime.timedelta(n + 1), "a") for n in range(days)})
                self.time += datetime.timedelta(days)
                age(memory)

        @invariant()
        def confidence_follows_the_evidence(self):
            assert all(page.confidence == confidence(page.evidence) for page in workspace.pages().values())

        @invariant()
        def the_index_follows_the_pages(self):
            strong = {
                topic for topic, page in workspace.pages().items() if page.status == "active" and page.confidence >= 0.7
            }
            assert set(re.findall(r"^- \[(.+?)\]", (workspace.shelf / "index.md").read_text(), re.MULTILINE)) == strong
            assert {card["topic"] for card in Cache(self.project.store).get("index")} == strong

        @invariant()
        def the_forgotten_stay_forgotten(self):
            cited = {
                item.ref
                for page in workspace.pages().values()
                for item in page.evidence
                if item.kind != "contradiction"
            }
            assert not cited & self.forgotten_refs

    run_state_machine_as_test(Store, settings=settings(max_examples=12, stateful_step_count=14))
