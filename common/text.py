import re
import unicodedata

_HALF_AN_EMOJI = re.compile(r"[\ud800-\udfff]")
_HAN = re.compile(r"[\u3400-\u9fff]")
_NOT_PROSE = re.compile(r"https?://\S+|@\S+|(?<!\S)[/／]\S+")
_WORD = re.compile(r"[A-Za-z]{2,}")


def storable(text: str) -> str:
    """Without what a database refuses: NUL, and the half of a surrogate pair."""
    text = text.replace("\0", "")
    return text if text.isascii() else _HALF_AN_EMOJI.sub("\ufffd", text)


def folded(text: str) -> str:
    """For comparing: without differences of case, or of full and half width."""
    return unicodedata.normalize("NFKC", text).casefold()


def language_of(text: str, *, fewest_words: int = 1) -> str:
    """Either "zh" or "en", or nothing for a text without words, such as "3-201", a link or a command."""
    prose = _NOT_PROSE.sub(" ", text)
    characters, words = len(_HAN.findall(prose)), len(_WORD.findall(prose))
    if characters and characters * 2 >= words:
        return "zh"
    return "en" if words >= fewest_words else ""
