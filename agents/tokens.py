"""A token estimate that needs no tokenizer. Where it is too low, the server's overflow error corrects it."""

import math
import string
from bisect import bisect_right

TOKENS_A_MESSAGE = 5
TOKENS_A_PICTURE = 1000

_DIGITS_AND_SIGNS = (string.digits + string.punctuation).encode()


def estimate_tokens(text: str) -> int:
    """Four letters make a token, but each digit, sign or Chinese character is about one by itself."""
    letters = len(text.encode("ascii", errors="ignore").translate(None, _DIGITS_AND_SIGNS))
    return math.ceil(letters / 4) + len(text) - letters


def cut_to_tokens(text: str, tokens: int) -> str:
    text = text[: tokens * 4]
    length = bisect_right(range(1, len(text) + 1), tokens, key=lambda end: estimate_tokens(text[:end]))
    return text[:length]
