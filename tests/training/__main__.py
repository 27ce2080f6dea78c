"""Train the built-in reader's weights on the labelled text in this repository."""

import argparse

from tests.training import folds
from tests.training.fitting import examples_of, train
from tests.training.rows import all_rows
from tickets.intake.reader.weights import Learned

parser = argparse.ArgumentParser(prog="make train", description=__doc__)
parser.add_argument("--folds", action="store_true", help="also cross-validate over the days")
options = parser.parse_args()

rows = all_rows()
examples = examples_of(rows)
train(examples, Learned().folder)
print(f"Trained on {len(rows)} messages.")
if options.folds:
    fold_of = {day: folds.fold_of(day) for day in {row.day for row in rows} if day}
    for fold in range(folds.FOLDS):
        train([each for each in examples if fold_of.get(each.day) != fold], folds.FOLDER / str(fold))
