"""A ticket as crew and staff read it, in the active language. Residents' words never start a line."""

from collections.abc import Iterable
from datetime import datetime

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from tickets.intake.reader import redact
from tickets.models import Flag, Ticket
from tickets.models.categories import category_label

LONGEST_TITLE = 120
LONGEST_DESCRIPTION = 2000
FLAGS_QUOTED = 5


def one_line(text: str, length: int) -> str:
    printable = "".join(
        each if each.isprintable() or each == "\u200d" else " " for each in text[: 4 * length]
    )
    return Truncator(" ".join(printable.split())).chars(length)


def title(heading: str, ticket: Ticket) -> str:
    parts = [f"{heading} #{ticket.pk}", ticket.location, ticket.title or category_label(ticket.category)]
    return one_line(" · ".join(filter(None, parts)), LONGEST_TITLE)


def facts(ticket: Ticket) -> list[str]:
    place = ticket.location or _("not known yet")
    reporters = ", ".join(str(each) for each in ticket.reporters.select_related("member"))
    values = {
        _("What"): one_line(ticket.description, LONGEST_DESCRIPTION),
        _("Where"): _("%(place)s (assumed)") % {"place": place} if ticket.location_assumed else place,
        _("Also at"): ", ".join(other_places(ticket)),
        _("Priority"): _("Emergency") if ticket.emergency else ticket.get_priority_display(),
        _("Due"): _local(ticket.resolve_by) if ticket.resolve_by else "",
        _("Reported by"): one_line(reporters, LONGEST_TITLE),
    }
    return [line(label, value) for label, value in values.items() if value]


def other_places(ticket: Ticket) -> list[str]:
    """Those of the tickets that were merged into it."""
    places = ticket.merged.exclude(location__in=["", ticket.location]).order_by("id")
    return list(dict.fromkeys(places.values_list("location", flat=True)))


def flag_facts(flags: list[Flag]) -> list[str]:
    said = (one_line(redact(flag.message.text), LONGEST_TITLE) for flag in flags[:FLAGS_QUOTED])
    return [
        *(line(_("Message"), words) for words in said if words),
        line(_("Messages that wait"), str(len(flags))),
        settings.PUBLIC_URL + reverse("admin:tickets_flag_change", args=[flags[0].pk]),
    ]


def line(label: str, value: str) -> str:
    return _("%(label)s: %(value)s") % {"label": label, "value": one_line(value, LONGEST_DESCRIPTION)}


def photos(links: Iterable[str | None]) -> list[str]:
    return [line(_("Photo"), link or _("could not be fetched")) for link in links]


def link(ticket: Ticket) -> str:
    return settings.PUBLIC_URL + reverse("admin:tickets_ticket_change", args=[ticket.pk])


def hint(number: int, *commands: str) -> str:
    return line(_("Answer with"), " · ".join(f"/{command} {number}" for command in commands))


def _local(at: datetime) -> str:
    return f"{timezone.localtime(at, timezone.get_default_timezone()):%Y-%m-%d %H:%M}"
