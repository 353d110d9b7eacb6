"""Trains the offline extractor's scorer on `phrasings/`, and writes its weights.

    pip install -e ".[train]" && python benchmarks/train_scorer.py

Run it after any change to the phrasings, to `offline/features.py` or to `offline/languages/english.toml`.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from superlearn.summarizer import offline
from superlearn.summarizer.offline.clause import Clause, clauses
from superlearn.summarizer.offline.features import features
from superlearn.summarizer.offline.grammar import load_language
from superlearn.summarizer.offline.language import language_of
from superlearn.summarizer.offline.prose import read_prose, sentences
from superlearn.summarizer.offline.scorer import BIAS, UNIT

PHRASINGS = Path(__file__).parent / "phrasings"
WEIGHTS = Path(offline.__file__).parent / "weights.json"
INVERSE_PENALTY = 0.05  # a closer fit to written prompts does worse on real ones
SLACK = 12  # characters by which a clause may open before the marked rule

Example = tuple[dict[str, float], bool]


def examples(line: str) -> Iterator[Example]:
    """The clause that opens each marked rule, and every clause outside one."""
    english = load_language("english")
    rules = [part.strip(".!? ") for span in re.findall("⟦(.*?)⟧", line, re.DOTALL) for part in sentences(span)]
    prose = [sentence for sentence in read_prose(re.sub("[⟦⟧]", "", line)) if not sentence.foreign]
    recording = bool(english.recording.search(" ".join(sentence.text for sentence in prose)))
    for sentence in prose:
        if language_of(sentence.masked) is english:
            for clause, is_rule in _labelled(sentence.text, list(clauses(sentence.text, english)), rules):
                yield features(clause, recording=recording), is_rule


def _labelled(sentence: str, found: list[Clause], rules: list[str]) -> Iterator[tuple[Clause, bool]]:
    starts = {rule: sentence.find(rule) for rule in rules if rule and rule in sentence}
    spans = [range(start - SLACK, start + len(rule)) for rule, start in starts.items()]
    opening_at = {len(sentence) - len(clause.said): clause for clause in reversed(found)}
    for span in spans:
        if inside := [opening_at[at] for at in sorted(opening_at) if at in span]:
            yield min(inside, key=lambda clause: clause.shape.name == "a statement"), True
    yield from ((clause, False) for at, clause in opening_at.items() if not any(at in span for span in spans))


def train(data: list[Example]) -> dict[str, int]:
    from sklearn.feature_extraction import DictVectorizer  # type: ignore[import-not-found,import-untyped,unused-ignore]
    from sklearn.linear_model import LogisticRegression  # type: ignore[import-not-found,import-untyped,unused-ignore]

    seen = Counter(name for values, _ in data for name in values)
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform({name: values[name] for name in values if seen[name] > 1} for values, _ in data)
    model = LogisticRegression(C=INVERSE_PENALTY, tol=1e-8, max_iter=1000, random_state=0)
    model.fit(rows, [is_rule for _, is_rule in data])
    weights = zip([BIAS, *vectorizer.feature_names_], [*model.intercept_, *model.coef_[0]], strict=True)
    return {name: whole for name, weight in weights if (whole := round(weight * UNIT))}


def main() -> None:
    lines = [line for file in sorted(PHRASINGS.glob("*.txt")) for line in file.read_text("utf-8").splitlines()]
    data = [example for line in lines for example in examples(line.replace("\\n", "\n"))]
    weights = train(data)
    WEIGHTS.write_text(json.dumps({"version": 1, "weights": weights}, indent=0) + "\n", "utf-8")
    print(f"{len(lines)} prompts, {len(data)} clauses, {len(weights)} weights")


if __name__ == "__main__":
    main()
