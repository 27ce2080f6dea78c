"""Fitting the reader's tables: what part a message plays, its intent, and whether a hazard is real."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from tests.training.episodes import Episode
from tickets.intake.addressees import without_addressees
from tickets.intake.reader import BuiltinReader, SiteWords, hazards
from tickets.intake.reader.features import Features, features_of
from tickets.intake.reader.weights import BIAS, UNIT, Weights

FEWEST_ROWS = 2  # that a feature must occur in
SMALLEST_WEIGHT = 0.08
LOOSENESS = {"role": 0.6, "intent": 2, "emergency": 4}  # scikit-learn's C
FINDING = 0.35  # what a finding counts for while fitting, which keeps its weight modest
IN_A_DAY = "=in a day"  # Days hold more idle talk than the rest. The bias that is kept lies halfway.


@dataclass(frozen=True)
class Example:
    question: str
    answer: str
    features: Features
    fold: int
    is_in_a_day: bool


def examples_of(episode: Episode) -> Iterator[Example]:
    for line in episode.lines:
        text = without_addressees(line.message.text, line.message.addressees)
        if not text.strip():
            continue
        parse = BuiltinReader(SiteWords(episode.preset)).parse(text)
        features = features_of(parse, parse.clauses)
        answers = [("role", line.role, features), ("intent", line.intent, features)]
        if line.emergency is not None and not hazards.foreign_hazard(text):
            with_hazards = hazards.with_findings(features, hazards.named_in(parse))
            answers.append(("emergency", "yes" if line.emergency else "no", with_hazards))
        yield from (Example(*each, episode.fold, episode.is_a_day) for each in answers if each[1])


def train(examples: list[Example], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for question in sorted({example.question for example in examples}):
        fit([each for each in examples if each.question == question]).write(folder / f"{question}.tsv")


def fit(examples: list[Example]) -> Weights:
    """Fit once to find the features that matter, and again with only those."""
    rows = list(map(_values, examples))
    seen = Counter(name for row in rows for name in row)
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(
        {name: row[name] for name in row if seen[name] >= FEWEST_ROWS} for row in rows
    )
    question, answers = examples[0].question, [example.answer for example in examples]
    counts = [1 + (question == "role" and example.is_in_a_day) for example in examples]
    model = LogisticRegression(C=LOOSENESS[question], max_iter=500, tol=3e-4)
    with threadpool_limits(1):
        kept = abs(model.fit(matrix, answers, counts).coef_).max(axis=0) >= SMALLEST_WEIGHT
        model.fit(matrix[:, kept], answers, counts)
    table = dict(zip(vectorizer.get_feature_names_out()[kept], model.coef_.T, strict=True))
    table = {
        name: row * (FINDING if name.startswith("=") and name != "=" else 1) for name, row in table.items()
    }
    table[BIAS] = model.intercept_ + table.pop(IN_A_DAY, 0) / FINDING
    padding = [0] * (len(model.classes_) - len(model.coef_))  # two answers share one column
    rounded = {name: [*padding, *(round(each * UNIT) for each in row)] for name, row in table.items()}
    return Weights(list(model.classes_), rounded)


def _values(example: Example) -> dict[str, float]:
    features = example.features
    values = dict.fromkeys(sorted(features.wording), features.share) | dict.fromkeys(
        sorted(features.findings), FINDING
    )
    return values | ({IN_A_DAY: 2} if example.is_in_a_day and example.question == "role" else {})
