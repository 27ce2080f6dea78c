from collections.abc import Iterable

from django.db.models import Q, QuerySet

from bots.models import Bot
from tickets.intake.place import Doubt
from tickets.models import Location
from tickets.site.settings import Site

LONGEST_SEARCH = 100


def search(places: QuerySet[Location], text: str, bots: Iterable[Bot]) -> QuerySet[Location]:
    """Those whose names hold the words, and the one that a resident would mean by them."""
    if not (text := text.strip()[:LONGEST_SEARCH]):
        return places
    words = Q(*(Q(path__icontains=word) | Q(aliases__icontains=word) for word in text.split()))
    sites = [site for site in map(Site.of_bot, bots) if site.register]
    meant = [site.settings.resolved(place) for site in sites if (place := site.builtin.place(text))]
    listed = [place.listing.id for place in meant if place.listing and place.doubt is not Doubt.UNKNOWN]
    return places.filter(words | Q(pk__in=listed))
