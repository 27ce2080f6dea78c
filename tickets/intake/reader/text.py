"""One spelling for everything that people spell in several ways, and the way back to what they wrote."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from tickets.intake.reader.files import load

HAN = re.compile(r"[一-鿿]")
LATIN_WORD = re.compile(r"[A-Za-z]{2,}")
LONG_WORD = 6
PIECE = re.compile(r"[a-z]+(?:'[a-z]+)*|[ \t]+|[^a-z \t]+")


@dataclass(frozen=True)
class Text:
    written: str
    folded: str  # lower case, half-width, simplified, without apostrophes or common typos
    offsets: tuple[int, ...]  # where in `written` each character of `folded` begins, and its end

    def as_written(self, start: int, end: int) -> str:
        return self.written[self.offsets[start] : self.offsets[end]]


@lru_cache(maxsize=16)  # the emergency check, the parser and the test for small talk each ask
def fold(written: str) -> Text:
    respelt = _respellings()
    pieces: list[str] = []
    offsets: list[int] = []
    for match in PIECE.finditer("".join(map(_plain, written))):
        piece = match[0].replace("'", "")
        piece = " " if piece.isspace() and "\n" not in piece else respelt.get(piece, piece)
        pieces.append(piece)
        start, end = match.span()
        offsets += range(start, min(start + len(piece), end))
        offsets += [end - 1] * (start + len(piece) - end)
    return Text(written, "".join(pieces), (*offsets, len(written)))


def half_width(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


@lru_cache(maxsize=8192)
def _plain(character: str) -> str:
    plain = half_width(character).lower()
    plain = plain if len(plain) == 1 else character
    return _variants().get(plain, plain)


@cache
def _variants() -> dict[str, str]:
    return {pair[0]: pair[1] for pair in load("spelling")["characters"].split()}


@cache
def _respellings() -> dict[str, str]:
    """The listed misspellings, and the typos of each long word of the vocabulary."""
    listed = load("spelling")["words"]
    known = {word for words in load("en/things").values() for word in LATIN_WORD.findall(words)} | set(listed)
    typos = {typo: word for word in sorted(known) for typo in _typos(word) if typo not in known}
    respelt = typos | {wrong: right for right, wrongs in listed.items() for wrong in wrongs.split()}
    plurals = {f"{wrong}s": f"{right}s" for wrong, right in respelt.items() if len(wrong) >= LONG_WORD}
    return plurals | respelt


def _typos(word: str) -> Iterator[str]:
    """The word with two inner letters swapped. A dropped letter too often makes another word."""
    for index in range(1, len(word) - 2) if len(word) >= LONG_WORD else ():
        yield word[:index] + word[index + 1] + word[index] + word[index + 2 :]
