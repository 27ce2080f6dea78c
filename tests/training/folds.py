"""Readers that have not seen a day, for honest figures on the days that the shipped weights learned from."""

import os
from pathlib import Path

from tests.training.rows import DAYS
from tickets.intake.reader import BuiltinReader, SiteWords
from tickets.intake.reader.weights import Learned

FOLDS = 5
FOLDER = Path(os.environ.get("FOLDS_DIR", ".folds"))


def fold_of(day: str) -> int:
    return sorted(path.stem for path in DAYS.glob("*.json")).index(day) % FOLDS


def reader_without(day: str, site: SiteWords) -> BuiltinReader:
    """`make train ARGS=--folds` must have run."""
    return BuiltinReader(site, Learned(FOLDER / str(fold_of(day))))
