"""The number in a part of an address, the same however it was written."""

import re

DIGITS = dict(zip("零〇一幺二两三四五六七八九", (0, 0, 1, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
UNITS = {"十": 10, "百": 100, "千": 1000}
CARDINALS = "zero one two three four five six seven eight nine ten eleven twelve"
ORDINALS = "ground first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
WORDS = {word: str(n) for words in (CARDINALS, ORDINALS) for n, word in enumerate(words.split())}
NUMERAL = re.compile(f"[{''.join(DIGITS)}{''.join(UNITS)}]+")
ORDINAL_ENDING = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b")
CODE = re.compile(r"(?<![a-z])[a-z]?-?\d+(?:\.\d+)?(?:[a-z](?![a-z]))?|(?<![a-z])[a-z](?![a-z])")
BELOW_GROUND = re.compile("负|地下")


def plain_number(text: str) -> str:
    """ "3" for 三栋, 3号楼 and "block three". A name with no number stays as it is."""
    text = with_digits(BELOW_GROUND.sub("b", ORDINAL_ENDING.sub("", text)))
    text = " ".join(WORDS.get(word, word) for word in text.split())
    return "".join(code.lstrip("0") or "0" for code in CODE.findall(text)) or text


def with_digits(text: str) -> str:
    return NUMERAL.sub(_arabic, text)


def _arabic(match: re.Match[str]) -> str:
    if UNITS.keys().isdisjoint(match[0]):
        return "".join(str(DIGITS[character]) for character in match[0])
    total = digit = 0
    for character in match[0]:
        if character in UNITS:
            total, digit = total + (digit or 1) * UNITS[character], 0
        else:
            digit = DIGITS[character]
    return str(total + digit)
