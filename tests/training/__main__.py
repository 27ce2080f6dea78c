"""Train the built-in reader and the linker on the labelled text in this repository."""

import argparse
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from tests.training import fitting, linking
from tests.training.episodes import FOLDS, all_episodes
from tickets.intake.reader import BuiltinReader, SiteWords
from tickets.intake.reader.weights import Learned


def examples_in(episodes):
    return [example for episode in episodes for example in fitting.examples_of(episode)]


def choices_without(folder, episodes, examples, fold):
    """The linker must learn how far to trust scores of text that they were not fitted to."""
    fitting.train([each for each in examples if each.fold != fold], folder)
    linking.write_common_words(episodes, folder)
    own = (each for each in episodes if each.fold == fold)
    reader = partial(BuiltinReader, learned=Learned(folder))
    return [choice for each in own for choice in linking.choices_in(each, reader(SiteWords(each.preset)))]


def fit_linker(folder, choices, fold):
    linking.fit([each for each in choices if each.fold != fold]).write(folder / "link.tsv")


def main():
    parser = argparse.ArgumentParser(prog="make train", description=__doc__)
    parser.add_argument("--folds", type=Path, help="also keep here the weights that have not seen each fold")
    kept = parser.parse_args().folds
    episodes = all_episodes()
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor() as pool:
        folders = {fold: (kept or Path(scratch)) / str(fold) for fold in range(FOLDS)} | {
            None: Learned().folder
        }
        halves = pool.map(examples_in, [episodes[::2], episodes[1::2]])
        examples = [each for half in halves for each in half]
        jobs = [
            pool.submit(choices_without, path, episodes, examples, fold) for fold, path in folders.items()
        ]
        choices = [choice for job in jobs for choice in job.result()]
        for job in [
            pool.submit(fit_linker, folders[fold], choices, fold) for fold in (folders if kept else [None])
        ]:
            job.result()
    print(f"Trained on {sum(len(each.lines) for each in episodes)} messages.")


if __name__ == "__main__":
    main()
