"""Measures the model extractor on labelled prompts, with any model answering its exact requests.

    model_requests.py write ROWS.jsonl FOLDER    saves request-NN.txt, without labels
    model_requests.py score ROWS.jsonl FOLDER    reads answer-NN.json and prints the figures

A row has `id`, `text`, `prev`, `label` ("rule" or another word), `borderline` and `stratum`. `found` is the share of
clear rules that give a page at 0.5 or more. `junk` counts such pages per 100 randomly drawn other prompts, and
`indexed` those at 0.7 or more.
"""

import argparse
from collections import Counter
from pathlib import Path
from statistics import mean
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from superlearn.live.base.redact import redact
from superlearn.live.base.text import digest
from superlearn.live.capture.observe import PROMPT_LIMIT
from superlearn.live.capture.speech import own_words
from superlearn.memory.describe import objection
from superlearn.memory.gate import prepare
from superlearn.model.interface import tokens_in
from superlearn.pages.confidence import INDEXED, RECALLED, confidence
from superlearn.pages.config import Config
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.files import read_text
from superlearn.summarizer.episode import PromptEpisode
from superlearn.summarizer.reading.answer import Answer
from superlearn.summarizer.reading.backlog import STRONG_WEIGHT, is_worth_reading
from superlearn.summarizer.reading.request import Batch, fill_batch
from superlearn.summarizer.reading.vetting import check
from superlearn.summarizer.records import Record

Parsed = TypeVar("Parsed", bound=BaseModel)


class Row(BaseModel):
    id: str | int
    text: str
    prev: str = ""
    label: str
    borderline: bool = False
    needs_context: bool = False
    stratum: str = "random"

    @property
    def ref(self) -> str:
        return digest(str(self.id))

    def episode(self) -> PromptEpisode:
        words = redact(own_words(self.text), PROMPT_LIMIT).strip()
        prompt = Record(ts="2026-01-01T12:00:00Z", event="user:prompt", ref=self.ref, text=words)
        return PromptEpisode(prompt=prompt, before=self.prev)


def batches(rows: list[Row], size: int) -> list[Batch]:
    episodes, made = list(filter(is_worth_reading, (row.episode() for row in rows))), []
    while episodes:
        made.append(fill_batch(episodes[:size], {}, Config().call_tokens))
        del episodes[: len(made[-1].episodes) or 1]
    return made


def write(made: list[Batch], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, batch in enumerate(made, 1):
        request = batch.request()
        parts = {"SYSTEM PROMPT": request.system, "ANSWER SCHEMA": request.schema_json, "USER MESSAGE": request.text}
        text = "".join(f"===== {title} =====\n{part.strip()}\n\n" for title, part in parts.items())
        (folder / f"request-{number:02d}.txt").write_text(text, encoding="utf-8")
    print(f"{len(made)} requests in {folder}")


def score(rows: list[Row], made: list[Batch], folder: Path, show_errors: bool) -> None:
    best: dict[str, float] = {}
    dropped: list[tuple[str, str, str]] = []
    answers = [read_answer(folder / f"answer-{number:02d}.json") for number in range(1, len(made) + 1)]
    for batch, answer in zip(made, answers, strict=True):
        checked = check(answer, batch)
        dropped += checked.refusals
        for candidate in map(prepare, checked.candidates):
            ref = candidate.evidence.ref
            if reason := objection(candidate):
                dropped.append((ref, candidate.action, reason))
            else:
                best[ref] = max(best.get(ref, 0), confidence([candidate.evidence]))

    def share(group: list[Row], level: float) -> float:
        return sum(best.get(row.ref, 0) >= level for row in group) / max(len(group), 1)

    clear = [row for row in rows if row.label == "rule" and not row.borderline and not row.needs_context]
    ordinary = [row for row in rows if row.label != "rule" and row.stratum == "random"]
    print(f"{len(rows)} rows: {len(clear)} clear rules, {len(ordinary)} ordinary prompts")
    junk, indexed = (100 * share(ordinary, level) for level in (RECALLED, INDEXED))
    print(f"found {share(clear, RECALLED):.2f}, junk {junk:.2f}, indexed {indexed:.2f}")
    sent, received = mean(b.request().tokens for b in made), mean(tokens_in(a.model_dump_json()) for a in answers)
    print(f"{len(made)} batches of about {sent:.0f} tokens in and {received:.0f} out, estimated from their bytes")
    for reason, count in Counter(reason for _, _, reason in dropped).most_common():
        print(f"dropped {count}: {reason}")
    for row in (*clear, *ordinary) if show_errors else ():
        if (best.get(row.ref, 0) >= RECALLED) != (row.label == "rule"):
            refused = [f"{action!r}: {reason}" for ref, action, reason in dropped if ref == row.ref]
            print(
                "MISSED" if row.label == "rule" else "JUNK",
                row.id,
                best.get(row.ref, 0),
                repr(row.text[:200]),
                *refused,
            )


def read_answer(path: Path) -> Answer:
    return parse(Answer, read_text(path), str(path))


def parse(shape: type[Parsed], text: str, origin: str) -> Parsed:
    try:
        return shape.model_validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
        raise SuperlearnError(": ".join(map(str, (origin, *problem["loc"], problem["msg"])))) from error


def read_rows(path: Path) -> list[Row]:
    lines = enumerate(read_text(path).split("\n"), 1)
    rows = [parse(Row, line, f"{path}:{number}") for number, line in lines if line.strip()]
    if not any(is_worth_reading(row.episode()) for row in rows):
        raise SuperlearnError(f"{path}: holds no prompt to read")
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=("write", "score"))
    parser.add_argument("rows", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", type=int, default=STRONG_WEIGHT, help="prompts a batch; the same for both jobs")
    parser.add_argument("--errors", action="store_true", help="list the missed rules and the junk")
    options = parser.parse_args()
    try:
        rows = read_rows(options.rows)
        made = batches(rows, options.size)
        write(made, options.folder) if options.job == "write" else score(rows, made, options.folder, options.errors)
    except SuperlearnError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
