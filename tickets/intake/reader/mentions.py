"""The grammar of places: which words name one, which belong together, and why each is named."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from tickets.intake.place import ADDRESS, COMMON, WIDE, Part, Place, Relation, Role
from tickets.intake.reader.numerals import plain_number, with_digits
from tickets.intake.reader.text import Text, half_width
from tickets.intake.reader.vocabulary import Found, Vocabulary
from tickets.intake.reading import Intent
from tickets.intake.rules.places import completed, disagree, is_enough

NEARBY = 28  # how many characters on either side can say why a place is named
MOST_PARTS = 7
LINK = re.compile(r"[^-#/_. ]+[-#/_. ]*")
LATIN = re.compile(r"[A-Za-z]+")
CONTRACTION = re.compile(r"(?<!men)['’]s$")  # "the lift's stuck"
CHAINS = {
    2: (Role.BUILDING, Role.ROOM),
    3: (Role.BUILDING, Role.UNIT, Role.ROOM),
    4: (Role.BUILDING, Role.UNIT, Role.FLOOR, Role.ROOM),
}
NUMBERS = ("number", "small_number")
RELATIONS = (Relation.CAUSE, Relation.OWN, Relation.PASSING)
Piece = Found[tuple[Part, ...]]


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    place: Place
    addresses: tuple[tuple[int, int], ...]  # where its numbered parts stand
    denied: bool = False  # the 604 of "not 604, 704"
    faint: bool = False  # a small number, which is a place only in an answer or a correction


def find_mentions(text: Text, folded: str, words: Vocabulary) -> list[Mention]:
    """`folded` is the text's folded form, with what is not to be read blanked out."""
    pieces, numbers = _pieces(text, folded, words)
    runs: list[list[Piece]] = []
    for piece in pieces:
        small = "small_number" in (numbers.get(piece), numbers.get(runs[-1][0]) if runs else "")
        numbers_a_flat = runs and runs[-1][-1].meaning[-1].role in (Role.BUILDING, Role.UNIT)
        if runs and (numbers_a_flat or not small) and _goes_on(runs[-1], piece, folded, words):
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return [
        _mention(run, numbers.get(run[0], "") if len(run) == 1 else "", text, folded, words) for run in runs
    ]


def _pieces(text: Text, folded: str, words: Vocabulary) -> tuple[list[Piece], dict[Piece, str]]:
    """The parts of places in order, and the form of those that are mere numbers."""
    pieces: list[Piece] = [
        Found(start, end, (replace(part, text=text.as_written(start, end)),))
        for start, end, part in words.listed.find(folded)
    ]
    folded = blanked(folded, (piece[:2] for piece in pieces))
    numbers: dict[Piece, str] = {}
    for form, pattern in words.addresses:
        if not pattern.search(folded):
            continue
        found = [match.span() for match in pattern.finditer(folded) if _fits(form, match, text, words)]
        if form != "never":
            new = [Found(*span, tuple(_parts(form, text, *span, words))) for span in found]
            pieces += new
            numbers |= dict.fromkeys(new if form in NUMBERS else (), form)
        folded = blanked(folded, found)
    for start, end, (role, name) in words.places.find(folded):
        written = CONTRACTION.sub("", text.as_written(start, end))
        pieces.append(Found(start, end, (Part(role, name, written),)))
    return sorted(pieces, key=lambda piece: piece.start), numbers


def _fits(form: str, match: re.Match[str], text: Text, words: Vocabulary) -> bool:
    """The last word of a form's name may add a condition."""
    if form.endswith("_capitalised"):
        written = text.as_written(*match.span())
        is_name = all(word[0].isupper() for word in LATIN.findall(written))
        return is_name and not text.written.isupper() and not any(words.things.find(match[0]))
    if form.endswith("_unknown"):
        return not any(words.things.find(match[0])) and not any(words.places.find(match[0]))
    return True


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    characters = list(text)
    for start, end in spans:
        characters[start:end] = "_" * (end - start)
    return "".join(characters)


def _parts(form: str, text: Text, start: int, end: int, words: Vocabulary) -> Iterator[Part]:
    role = Role.ROOM if form in (*NUMBERS, "chain") else Role(form.partition("_")[0])
    spans = {role: (start, end)}
    if form == "chain":
        links = [link.span() for link in LINK.finditer(text.folded, start, end)]
        spans = dict(zip(CHAINS[len(links)], links, strict=True)) if len(links) in CHAINS else spans
    for role, (left, right) in spans.items():
        folded, written = text.folded[left:right], half_width(text.as_written(left, right)).strip()
        known = [found.meaning for found in words.places.find(folded) if found[:2] == (0, len(folded))]
        if known:
            yield Part(*known[0], written)
        else:
            yield Part(role, plain_number(folded) if role in ADDRESS else with_digits(folded), written)


def _goes_on(run: list[Piece], piece: Piece, folded: str, words: Vocabulary) -> bool:
    taken = {part.role for earlier in run for part in earlier.meaning}
    clashes = any(part.role in taken and part.role in ADDRESS for part in piece.meaning)
    between = folded[run[-1].end : piece.start]
    if between and piece.meaning[0].role is run[-1].meaning[-1].role:  # "不是西门 东门"
        before = folded[max(0, run[0].start - NEARBY) : run[0].start]
        clashes = clashes or words.says("not_there", f"{before}§")
    return not clashes and len(run) < MOST_PARTS and bool(words.cues["joins"].fullmatch(between))


def _mention(run: list[Piece], number: str, text: Text, folded: str, words: Vocabulary) -> Mention:
    start, end = run[0].start, run[-1].end
    before = folded[max(0, start - NEARBY) : start]
    around = f"{before}§{folded[end : end + NEARBY]}"
    relation = next((each for each in RELATIONS if words.says(each, around)), None)
    place = Place.of(dict.fromkeys(part for piece in run for part in piece.meaning))
    may_have_a_side = not number and run[-1].meaning[-1].role in (*WIDE, Role.FLOOR)
    if may_have_a_side and (side := words.cues["side"].match(folded, end)):
        place = replace(place, text=place.text + text.as_written(*side.span()))  # 14栋门口
    is_small = number == "small_number"
    is_bare = is_small or (bool(number) and not relation)
    place = replace(place, bare=is_bare, relation=relation or Relation.HERE)
    addresses = tuple((piece.start, piece.end) for piece in run if piece.meaning[0].role in ADDRESS)
    denied = words.says("not_there", around)
    return Mention(start, end, place, addresses, denied, faint=is_small and not relation)


def place_among(mentions: Iterable[Mention], intent: Intent = Intent.REPAIR) -> Place | None:
    """Where the trouble is, of all the places named with it."""
    places = [mention.place for mention in mentions if not (mention.denied or mention.faint)]
    here, own, cause = (
        _combined([place for place in places if place.relation is relation])
        for relation in (Relation.HERE, Relation.OWN, Relation.CAUSE)
    )
    if intent is Intent.COMPLAINT and cause and (is_enough(cause) or not here):
        return replace(_within(cause, own), relation=Relation.HERE)
    if here and own and (intent is Intent.COMPLAINT or not (here.bare and is_enough(own))):
        return _within(here, own) if is_enough(here) or here.has(*COMMON) else _at_home(here, own)
    return own or here or cause or next(iter(places), None)


def last_place(mentions: Sequence[Mention]) -> Place | None:
    """The place that an answer or a correction ends on. Here a small number counts."""
    meant = [replace(mention, faint=False) for mention in mentions if not mention.denied]
    firm = [mention for mention in mentions if not (mention.denied or mention.faint)]
    return place_among(reversed(firm or meant))


def _at_home(here: Place, own: Place) -> Place:
    return here if disagree(here, own) else replace(completed(here, own), relation=Relation.HERE)


def _within(place: Place, own: Place | None) -> Place:
    """`place` in the sender's own building, unless it says otherwise."""
    wide = own.only(*WIDE) if own else None
    if not wide or place.has(Role.LANDMARK) or disagree(place, wide):
        return place
    return completed(place, wide)


def _combined(places: list[Place]) -> Place | None:
    """The first place that is enough, with what the others add to it."""
    if not places:
        return None
    ranked = sorted(places[: MOST_PARTS * 2], key=lambda place: (place.bare, not is_enough(place)))
    best = ranked[0]
    for other in ranked[1:]:
        apart = is_enough(best) and (
            (best.is_home and other.has(*COMMON)) or (best.has(*COMMON) and other.is_home)
        )
        stray = other.bare and best.has(Role.LANDMARK)
        if not (apart or stray or len(best.parts) >= MOST_PARTS or _clash(best, other)):
            best = replace(completed(best, other), relation=best.relation, bare=False)
    return best


def _clash(one: Place, other: Place) -> bool:
    return any(one.has(role) and other.has(role) and one.value(role) != other.value(role) for role in ADDRESS)
