"""From labelled rows to the reader's tables of weights."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from tests.training.rows import Row
from tickets.intake.reader import BuiltinReader, SiteWords
from tickets.intake.reader.features import Features, features_of
from tickets.intake.reader.weights import BIAS, UNIT, Weights

FEWEST_ROWS = 2  # that a feature must occur in
SMALLEST_WEIGHT = 0.1
LOOSENESS = 1.0  # scikit-learn's C


@dataclass(frozen=True)
class Example:
    question: str
    answer: str
    features: Features
    day: str


def examples_of(rows: list[Row]) -> list[Example]:
    examples = []
    for row in rows:
        parse = BuiltinReader(SiteWords(row.preset))._parse(row.text)
        features = features_of(parse, parse.clauses)
        answers = {"role": row.role, "intent": row.intent}
        examples += [Example(*pair, features, row.day) for pair in answers.items() if pair[1]]
    return examples


def train(examples: list[Example], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for question in sorted({example.question for example in examples}):
        fit([each for each in examples if each.question == question]).write(folder / f"{question}.tsv")


def fit(examples: list[Example]) -> Weights:
    """Fit once to find the features that matter, and again with only those."""
    seen = Counter(name for each in examples for name in (*each.features.wording, *each.features.findings))
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(
        {name: value for name, value in _values(each.features).items() if seen[name] >= FEWEST_ROWS}
        for each in examples
    )
    answers = [example.answer for example in examples]
    model = LogisticRegression(C=LOOSENESS, max_iter=500, tol=3e-4)
    with threadpool_limits(1):
        kept = abs(model.fit(matrix, answers).coef_).max(axis=0) >= SMALLEST_WEIGHT
        model.fit(matrix[:, kept], answers)
    names = [*vectorizer.get_feature_names_out()[kept], BIAS]
    padding = [0] * (len(model.classes_) - len(model.coef_))  # two answers share one column
    rows = ([*padding, *(round(each * UNIT) for each in row)] for row in (*model.coef_.T, model.intercept_))
    return Weights(list(model.classes_), dict(zip(names, rows, strict=True)))


def _values(features: Features) -> dict[str, float]:
    return dict.fromkeys(sorted(features.wording), features.share) | dict.fromkeys(
        sorted(features.findings), 1
    )
