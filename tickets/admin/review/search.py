"""By substring, which needs no word boundaries and so finds Chinese."""

import re
import unicodedata

from django.db import connection
from django.db.models import Case, F, Q, QuerySet, When
from django.db.models.functions import Collate
from django.db.models.lookups import Contains, IContains

from bots.models import Member
from tickets.intake.place import ADDRESS, Role
from tickets.intake.reader import BuiltinReader
from tickets.models import ContactDetail, Reporter, Ticket

MOST_WORDS = 8
LONGEST_QUERY = 200
MOST_COMPARED = 2000  # the latest tickets with that flat's or building's number
FEWEST_PHONE_DIGITS = 6
NUMBER = re.compile(r"(#?) ?([0-9]{1,18})")


def search(tickets: QuerySet[Ticket], query: str) -> QuerySet[Ticket]:
    """Every word must be found. A bare number may be a flat's too, so that ticket only comes first."""
    query = query.replace("\0", "").strip()[:LONGEST_QUERY]
    words = query.split()[:MOST_WORDS]
    found = Q(*(_containing(word) | _at_the_address(tickets, word) for word in words))
    if len(words) > 1:
        found |= _at_the_address(tickets, query)
    if not (match := NUMBER.fullmatch(_narrow(query))):
        return tickets.filter(found)
    numbered = Q(pk=int(match[2]))
    if match[1]:
        return tickets.filter(numbered)
    first = Case(When(numbered, then=0), default=1)
    return tickets.filter(found | numbered).order_by(first, *tickets.query.order_by)


def _containing(word: str) -> Q:
    found = Q()
    for spelling in {word, _narrow(word)}:
        members = Member.objects.filter(_has("name", spelling))
        named = Reporter.objects.filter(member__in=members).values("ticket")
        found |= _has("description", spelling) | _has("location", spelling)
        found |= Q(reference=spelling) | Q(pk__in=named)
        if spelling.isdecimal() and len(spelling) >= FEWEST_PHONE_DIGITS:
            phones = ContactDetail.objects.filter(kind="phone", text__contains=spelling)
            found |= Q(pk__in=phones.values("ticket"))
    return found


def _at_the_address(tickets: QuerySet[Ticket], text: str) -> Q:
    """However either was written: "3-101" finds 3号楼101 and "block 3, flat 101"."""
    parsed = BuiltinReader().parse(text)
    whole = (each.place for each in parsed.mentions if (each.start, each.end) == (0, len(parsed.plain)))
    place = next((each for each in whole if each.building or not each.bare), None)
    wanted = {role: place.value(role) for role in ADDRESS if place and place.has(role)}
    if not (narrowest := wanted.get(Role.ROOM) or wanted.get(Role.BUILDING)):
        return Q()
    near = tickets.filter(_has("location", narrowest) if Role.ROOM in wanted else Q(building=narrowest))
    latest = near.prefetch_related(None).order_by("-id")[:MOST_COMPARED]
    found = [
        pk
        for pk, parts in latest.values_list("pk", "details__place__parts")
        if wanted.items() <= {(each["role"], each["value"]) for each in parts or ()}
    ]
    return Q(pk__in=found)


def _has(column: str, word: str) -> Q:
    """To ignore case, PostgreSQL converts every row. Chinese and numbers have none, and ASCII's is quick."""
    if word.upper() == word.lower():
        return Q(Contains(F(column), word))
    is_plain = word.isascii() and connection.vendor == "postgresql"
    return Q(IContains(Collate(column, "C") if is_plain else F(column), word))


def _narrow(text: str) -> str:
    """Chinese keyboards type ＃１２ for #12."""
    return unicodedata.normalize("NFKC", text)
