"""Whether a message is in neither Chinese nor English."""

import re

from tickets.intake.reader.clauses import Parse
from tickets.intake.reader.text import HAN
from tickets.intake.reader.weights import Learned

WORD = re.compile(r"[^\W\d_]{3,}")  # shorter words are those of many languages
OTHER_SCRIPT = re.compile(r"[\u0370-\u1dff\u3040-\u30ff\uac00-\ud7af]")
FEWEST_LETTERS = 6
FEWEST_WORDS = 4
LEAST_KNOWN = 0.3  # of the words of an English text


def is_foreign(parse: Parse, learned: Learned) -> bool:
    """What the vocabulary still makes sense of is read, whatever stands around it."""
    text = parse.plain
    if parse.signs:
        return False
    if len(OTHER_SCRIPT.findall(text)) >= FEWEST_LETTERS:
        return True
    words = WORD.findall(text)
    is_long = len(words) >= FEWEST_WORDS and not HAN.search(text)
    return is_long and sum(map(learned.knows, words)) < LEAST_KNOWN * len(words)
