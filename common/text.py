import re

_HALF_AN_EMOJI = re.compile(r"[\ud800-\udfff]")
_HAN = re.compile(r"[\u3400-\u9fff]")
_NOT_PROSE = re.compile(r"https?://\S+|[@/／]\S+")
_WORD = re.compile(r"[A-Za-z]{2,}")


def storable(text: str) -> str:
    """Without what a database refuses: NUL, and the half of a surrogate pair."""
    text = text.replace("\0", "")
    return text if text.isascii() else _HALF_AN_EMOJI.sub("\ufffd", text)


def language_of(text: str, *, so_far: str = "") -> str:
    """The language to answer in. A number, a command or a lone "ok" does not change it."""
    prose = _NOT_PROSE.sub(" ", text)
    characters, words = len(_HAN.findall(prose)), len(_WORD.findall(prose))
    if characters and characters >= words / 2:
        return "zh-hans"
    return "en" if words >= (3 if so_far else 1) else so_far
