"""Which added photo belongs to which line. The clipboard only says [图片], so they go by their order."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from common.errors import Refused
from tickets.imports.transcripts.clipboard import Copied


def share_out(
    photos: Sequence[bytes],
    lines: Sequence[Copied],
    *,
    seen: Collection[int],
    reports: Collection[int],
    name: str,
) -> dict[int, list[bytes]]:
    """By line. It refuses rather than guess, as a wrong guess shows one home on another's ticket."""
    every = [number for number, line in enumerate(lines) for _each in range(line.photos)]
    new = [number for number in every if number not in seen]
    if not photos:
        return {}
    if len(photos) in (len(new), len(every)):
        places = new if len(photos) == len(new) else every
    elif own := _of_one_sender(lines, new or every, seen, reports, name):
        places = [own[min(index, len(own) - 1)] for index in range(len(photos))]
    else:
        text = _(
            "It is not clear whose these photos are: you added %(photos)d, and the new messages show "
            "%(places)d. Add one for each [图片] in order, delete the others, or give the sender's name."
        )
        raise Refused(text % {"photos": len(photos), "places": len(new)})
    shares = defaultdict(list)
    for number, photo in zip(places, photos, strict=True):
        shares[number].append(photo)
    return shares


def _of_one_sender(
    lines: Sequence[Copied], places: list[int], seen: Collection[int], reports: Collection[int], name: str
) -> list[int]:
    """The lines that take them all, if only one sender can be meant."""
    everyone = range(len(lines))
    theirs = [number for number in everyone if lines[number].name == name] or everyone
    reporting = [number for number in theirs if number in reports]
    if marked := [number for number in places if number in theirs]:
        return marked if len({lines[number].name for number in marked}) == 1 else []
    likely = [number for number in reporting if number not in seen] or reporting or list(theirs)
    return likely[-1:] if len({lines[number].name for number in likely}) == 1 else []
