"""By substring, which needs no word boundaries and so finds Chinese."""

import re
import unicodedata

from django.db import connection
from django.db.models import Case, F, Q, QuerySet, When
from django.db.models.functions import Collate
from django.db.models.lookups import Contains, IContains

from bots.models import Member
from tickets.models import Reporter, Ticket

MOST_WORDS = 8
LONGEST_QUERY = 200
NUMBER = re.compile(r"(#?) ?([0-9]{1,18})")


def search(tickets: QuerySet[Ticket], query: str) -> QuerySet[Ticket]:
    """Every word must be found. A bare number may be a flat's too, so that ticket only comes first."""
    query = query.replace("\0", "").strip()[:LONGEST_QUERY]
    found = Q(*map(_containing, query.split()[:MOST_WORDS]))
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
    return found


def _has(column: str, word: str) -> Q:
    """To ignore case, PostgreSQL converts every row. Chinese and numbers have none, and ASCII's is quick."""
    if word.upper() == word.lower():
        return Q(Contains(F(column), word))
    is_plain = word.isascii() and connection.vendor == "postgresql"
    return Q(IContains(Collate(column, "C") if is_plain else F(column), word))


def _narrow(text: str) -> str:
    """Chinese keyboards type ＃１２ for #12."""
    return unicodedata.normalize("NFKC", text)
