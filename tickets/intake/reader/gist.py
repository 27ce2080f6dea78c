"""What is wrong, in no words but those that the vocabulary knows: "Lift broken", 电梯坏."""

import re
from collections.abc import Callable

from tickets.intake.reader.clauses import Kind, Parse
from tickets.intake.reader.titles import shortened

TOKEN = re.compile(r" ?(?:[一-鿿]|[^ 一-鿿]+)")


def gist_of(text: str, parse: Callable[[str], Parse]) -> str:
    """The first thing that the text names, and the plainest sign of trouble. Empty if it has neither."""
    parsed = parse(text)
    things = [found for found in parsed.things if not found.meaning.is_personal]
    signs = parsed.signs
    sign = min(signs, key=lambda each: (each.kind is not Kind.HAZARD, each.kind is Kind.HINT), default=None)
    pieces = {each.start: parsed.text.as_written(each.start, each.end) for each in things[:1]}
    if sign:
        if things and things[0].start < sign.end and sign.start < things[0].end:
            pieces.clear()
        pieces[sign.start] = _without_padding(parsed.text.as_written(sign.start, sign.end), parse)
    language = parsed.words.language
    joint = "" if language == "zh" else " "
    return shortened(joint.join(pieces[start] for start in sorted(pieces)), language)


def _without_padding(words: str, parse: Callable[[str], Parse]) -> str:
    """A pattern lets any words stand between those that it needs."""

    def signs(tokens: list[str]) -> set[object]:
        return {(each.kind, each.implies) for each in parse("".join(tokens)).signs}

    tokens = TOKEN.findall(words)
    wanted = signs(tokens)
    for index in reversed(range(1, len(tokens) - 1)):
        if signs(fewer := [*tokens[:index], *tokens[index + 1 :]]) >= wanted:
            tokens = fewer
    return "".join(tokens)
