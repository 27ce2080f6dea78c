"""Intake's sentences, in the active language. They promise nothing and expose nobody."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.text import Truncator
from django.utils.translation import get_language, gettext_lazy

from tickets.intake.place import Doubt, Place, Role
from tickets.intake.reader import redact
from tickets.intake.reading import Hazard, Intent
from tickets.intake.rules.actions import Reply
from tickets.intake.rules.state import Ticket, TicketStatus
from tickets.models import Announcement, Incident, IntakeSettings
from tickets.models.categories import category_label
from tickets.orders.wording import day_of
from tickets.site.wording import gettext as _
from tickets.site.wording import pgettext, pgettext_lazy

LONGEST_QUOTE = 80

STATES = {
    TicketStatus.INCOMPLETE: pgettext_lazy("ticket state", "with the desk, but some details are missing"),
    TicketStatus.DRAFT: pgettext_lazy("ticket state", "waiting for the desk to review it"),
    TicketStatus.APPROVED: pgettext_lazy("ticket state", "accepted by the desk"),
    TicketStatus.DISPATCHED: pgettext_lazy("ticket state", "with the crew"),
    TicketStatus.RESOLVED: pgettext_lazy("ticket state", "marked as done"),
    TicketStatus.REJECTED: pgettext_lazy("ticket state", "closed by the desk"),
    TicketStatus.CANCELLED: pgettext_lazy("ticket state", "cancelled"),
    TicketStatus.MERGED: pgettext_lazy("ticket state", "merged into another ticket"),
}
ADVICE = {
    Hazard.GAS: gettext_lazy("Use no switch or flame. Open a window if you can, and get everyone outside."),
    Hazard.CARBON_MONOXIDE: gettext_lazy("Get everyone into the fresh air now, and don't go back in."),
    Hazard.FIRE: gettext_lazy("Get out, close the doors behind you, and take the stairs, not the lift."),
    Hazard.TRAPPED: gettext_lazy(
        "Press the lift's alarm and stay inside. Don't force the doors or climb out."
    ),
    Hazard.INJURY: gettext_lazy(
        "Stay with them, and don't move them unless they are in danger where they are."
    ),
    Hazard.ELECTRIC: gettext_lazy(
        "Don't touch it or any water near it. Turn the power off only if that is safe."
    ),
    Hazard.FALLING: gettext_lazy("Keep well away from underneath, and warn others not to walk there."),
    Hazard.FLOOD: gettext_lazy(
        "Turn the water off if you safely can, and keep away from anything electrical."
    ),
    Hazard.OTHER: gettext_lazy("Your safety comes first: keep away from the danger."),
}


def is_chinese() -> bool:
    return (get_language() or "").startswith("zh")


def sentences(*parts: str) -> str:
    return ("" if is_chinese() else " ").join(filter(None, parts))


def summary(ticket: Ticket, *, private: bool) -> str:
    """The title and the place. A group hears only the kind of a complaint, whose words may name a flat."""
    fault = ticket.fault
    if fault.intent is Intent.COMPLAINT and not private:
        if fault.category == "other":
            return _("a complaint")
        return _("a complaint (%(category)s)") % {"category": category_label(fault.category)}
    what = fault.title or (category_label(fault.category) if fault.description else "")
    where = redact(fault.place.text if private and fault.place else ticket.place_for_group)
    if what and where and where.casefold() not in what.casefold():
        return _("%(what)s (%(where)s)") % {"what": what, "where": Truncator(where).chars(LONGEST_QUOTE)}
    return what or where or _("your report")


def _facts(ticket: Ticket, private: bool) -> dict[str, object]:
    return {"number": ticket.number, "summary": summary(ticket, private=private)}


def confirmation(reply: Reply, ticket: Ticket, *, private: bool) -> str:
    template = {
        Reply.SAVED: _("Thanks, that's logged as #%(number)s: %(summary)s."),
        Reply.UPDATED: _("Got it, #%(number)s now reads: %(summary)s."),
        Reply.JOINED: _("Thanks, I've added you to #%(number)s: %(summary)s."),
        Reply.REOPENED: _("Sorry about that. I've reopened #%(number)s: %(summary)s."),
        Reply.CANCELLED: _("All right, #%(number)s is cancelled."),
        Reply.DETACHED: _("All right, I've taken you off #%(number)s. It stays open for the others."),
    }[reply]
    return template % _facts(ticket, private)


def state_of(ticket: Ticket) -> str:
    if ticket.held_until:
        return pgettext("ticket state", "on hold until %(day)s") % {"day": day_of(ticket.held_until)}
    return str(STATES[ticket.status])


def follow_it(link: str) -> str:
    return _("Follow it, or leave your number privately: %(link)s") % {"link": link}


def status(tickets: Iterable[Ticket], *, private: bool) -> str:
    template = _("#%(number)s, %(summary)s: %(state)s.")
    lines = [template % {**_facts(ticket, private), "state": state_of(ticket)} for ticket in tickets]
    return "\n".join(lines) or _("I can't find a ticket of yours here. Tell me what's wrong and where.")


def which_one(tickets: Iterable[Ticket], *, private: bool) -> str:
    tickets = list(tickets)
    question = _("Which one shall I cancel? Say, for example, “cancel #%(number)s”.")
    return "\n".join([question % {"number": tickets[0].number}, status(tickets, private=private)])


def question(reply: Reply) -> str:
    if reply is Reply.ASK_FAULT:
        return _("Of course. What's the trouble, and where is it?")
    return _(
        "Thanks for letting us know. Where is it? A flat or room number, or the building and spot, will do."
    )


def where_exactly() -> str:
    return _("Where exactly is it?")


def query(place: Place) -> str:
    """It does not repeat the place, which a group may not be told."""
    if place.doubt is Doubt.UNKNOWN:
        return _("I can't find that address here, though. If it's a slip, please send the right one.")
    return {
        Role.AREA: _("Which part of the site is that in?"),
        Role.UNIT: _("Which entrance or stair is that?"),
        Role.FLOOR: _("Which floor is that on?"),
    }.get(place.lacks or Role.BUILDING, _("Which building is that in?"))


def mention_me() -> str:
    return _("Please @ me in your answer, or I won't see it.")


def dropped() -> str:
    return _("All right, I won't report it.")


def passed_on() -> str:
    return _("I've passed this on, and a person at the desk will look at it.")


def safety(options: IntakeSettings, tickets: Sequence[Ticket], *, private: bool) -> str:
    hazards = dict.fromkeys(ticket.fault.hazard or Hazard.OTHER for ticket in tickets)
    own = options.safety_text_zh if is_chinese() else options.safety_text_en
    advice = own or sentences(*(str(ADVICE[hazard]) for hazard in hazards))
    number = options.emergency_number or pgettext("public emergency number", "911, 999 or 112")
    calls = sentences(
        _("If anyone is in danger, call %(phone)s now.") % {"phone": number},
        _("Our duty phone is %(phone)s.") % {"phone": options.duty_phone} if options.duty_phone else "",
    )
    logged = _("Logged as emergency #%(number)s: %(summary)s.")
    return "\n".join([advice, calls, *(logged % _facts(ticket, private) for ticket in tickets)])


def desk_knows(ticket: Ticket, *, private: bool) -> str:
    return _(
        "Logged as #%(number)s: %(summary)s. Several of you have reported this, so the desk knows. "
        "I'll keep noting further reports without answering each one."
    ) % _facts(ticket, private)


def planned(outage: Incident) -> str:
    if outage.notice:
        return outage.notice
    end = timezone.localtime(outage.ends_at)
    return _("This is planned: %(what)s, expected until %(end)s.") % {
        "what": _what_is_out(outage),
        "end": end.strftime("%H:%M" if end.date() == timezone.localdate() else "%Y-%m-%d %H:%M"),
    }


def outage_ahead(outage: Incident) -> str:
    start, end = timezone.localtime(outage.starts_at), timezone.localtime(outage.ends_at)
    times = _("Planned: %(what)s, from %(start)s until %(end)s.") % {
        "what": _what_is_out(outage),
        "start": f"{_day(start)} {start:%H:%M}",
        "end": f"{end:%H:%M}" if end.date() == start.date() else f"{_day(end)} {end:%H:%M}",
    }
    return sentences(times, outage.notice)


def announced(announcement: Announcement) -> str:
    day = _day(timezone.localtime(announcement.sent_at))
    return _("Announced on %(day)s: %(text)s") % {"day": day, "text": announcement.text}


def _what_is_out(outage: Incident) -> str:
    placed = _("%(what)s (%(where)s)") % {"what": outage.title, "where": outage.location}
    return placed if outage.location else outage.title


def _day(moment: datetime) -> str:
    return date_format(moment, "n月j日l" if is_chinese() else "l j F")


def noted_under_outage(ticket: Ticket) -> str:
    return _("Your report is noted as #%(number)s.") % {"number": ticket.number}


def if_it_is_something_else() -> str:
    return _("If yours is something else, tell me where it is.")
