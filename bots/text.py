import re

from agents.text import storable

__all__ = ["language_of", "storable"]

_HAN = re.compile(r"[\u3400-\u9fff]")
_NOT_PROSE = re.compile(r"https?://\S+|[@/／]\S+")
_WORD = re.compile(r"[A-Za-z]{2,}")


def language_of(text: str, *, so_far: str = "") -> str:
    """The language to answer in. A number, a command or a lone "ok" does not change it."""
    prose = _NOT_PROSE.sub(" ", text)
    characters, words = len(_HAN.findall(prose)), len(_WORD.findall(prose))
    if characters and characters >= words / 2:
        return "zh-hans"
    return "en" if words >= (3 if so_far else 1) else so_far
