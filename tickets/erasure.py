"""The erasers of what `tickets` keeps about a person. A ticket stays, with its kind and its building."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils import translation

from bots.models import Message, Reply
from bots.privacy.marks import MARK, erase_log_entries
from bots.privacy.person import Eraser, Person
from tickets.intake.place import Role
from tickets.models import Alert, Flag, Incident, MessageContext, Order, Ticket, TicketEvent
from tickets.models.categories import category_label
from tickets.models.tickets import PLACE_COLUMNS
from tickets.orders import wording
from tickets.orders.parcels import ticket_data
from tickets.site.settings import Site

REPORTING = (TicketEvent.Kind.REPORTED, TicketEvent.Kind.AMENDED)
TOKEN = re.compile(r"[a-z0-9]+|\w")  # a word, or a Chinese character
NUMBER = re.compile(r"#([0-9]{1,18})")


def tickets_of(person: Person) -> QuerySet[Ticket]:
    """Also those that they have since left, or that were merged away."""
    reported = Ticket.objects.filter(reporters__member__in=person.members).values("pk")
    written = TicketEvent.objects.filter(member__in=person.members, kind__in=REPORTING).values("ticket")
    return Ticket.objects.filter(Q(pk__in=reported) | Q(pk__in=written))


def _theirs(descriptions: Iterable[str], person: Person) -> list[str]:
    """Without those that a neighbour's ticket has from the neighbour's own words."""
    tickets = Ticket.objects.filter(conversation__bot=person.bot)
    return [
        each
        for each in set(filter(None, descriptions))
        if not _others_said(each, tickets.filter(Q(description__contains=each) | Q(title=each)), person)
    ]


def _others_said(words: str, tickets: QuerySet[Ticket], person: Person) -> bool:
    """A reader leaves parts of a message out, such as the address, so the rest need only be in order."""
    messages = Message.objects.filter(reports__ticket__in=tickets).exclude(member__in=person.members)
    wanted = TOKEN.findall(words.casefold())
    texts = (iter(TOKEN.findall(text.casefold())) for text in messages.values_list("text", flat=True))
    return any(all(token in text for token in wanted) for text in texts)


class Contexts(Eraser):
    def words_of(self, person: Person) -> Iterable[str]:
        contexts = MessageContext.objects.filter(member__in=person.members)
        return _theirs((fault.description for each in contexts for fault in each.value.faults), person)

    def erase(self, person: Person) -> None:
        own = MessageContext.objects.filter(member__in=person.members)
        erase_log_entries(own)
        own.delete()


class Flags(Eraser):
    """Their own go with their messages. An alert may quote those, and a neighbour's "mine too" copies one."""

    def is_busy(self, person: Person) -> bool:
        return Alert.objects.filter(flags__message__in=person.messages, state=Alert.State.SENDING).exists()

    def erase(self, person: Person) -> None:
        own = Flag.objects.filter(message__in=person.messages)
        for alert in Alert.objects.filter(pk__in=own.values("alert")):
            alert.text = alert.data["text"] = f"{alert.title}\n{MARK}"
            alert.save(update_fields=["text", "data"])
            Reply.objects.filter(pk=alert.reply_id or 0).update(text=alert.text)
        person.words.blot_rows(Flag.objects.filter(conversation__bot=person.bot), "data")


class Tickets(Eraser):
    def words_of(self, person: Person) -> Iterable[str]:
        tickets = tickets_of(person)
        homes = [ticket.location for ticket in tickets if ticket.at_home]
        return [
            *homes,
            *_theirs(
                (text for each in tickets for text in (each.title, each.description, each.answer)), person
            ),
        ]

    def erase(self, person: Person) -> None:
        with translation.override(person.bot.language):
            for ticket in tickets_of(person):
                _make_anonymous(ticket, person)
        taken = Ticket.objects.filter(conversation__bot=person.bot, taken_by__in=person.names.texts)
        taken.filter(taken_by_user=None).update(taken_by=MARK)


def _make_anonymous(ticket: Ticket, person: Person) -> None:
    """What its other reporters have said themselves stays."""
    fault, row = ticket.fault, Ticket.objects.filter(pk=ticket.pk)
    if not _others_said(fault.description, row, person):
        fault = replace(fault, title="", description=f"{category_label(ticket.category)} {MARK}")
    if fault.place and fault.place.is_home and not _others_said(fault.place.text, row, person):
        fault = replace(fault, place=fault.place.only(Role.AREA, Role.BUILDING))
    ticket.set_fault(Site.of(ticket.conversation).settings.placed(fault))
    ticket.answer, ticket.version = "", F("version") + 1  # so a page that was open cannot save it back
    columns = ["title", "description", *PLACE_COLUMNS, "details"]
    ticket.save(update_fields=[*columns, "answer", "version", "updated_at"])


class History(Eraser):
    def words_of(self, person: Person) -> Iterable[str]:
        changes = TicketEvent.objects.filter(ticket__in=tickets_of(person)).values_list("changes", flat=True)
        return _theirs((text for each in changes for text in each.get("description", ())), person)

    def erase(self, person: Person) -> None:
        events = TicketEvent.objects.filter(ticket__in=tickets_of(person))
        for event in events.filter(changes__has_any_keys=["description", "location"]):
            event.changes |= {
                name: [MARK, MARK] for name in ("description", "location") if name in event.changes
            }
            event.save(update_fields=["changes"])
        (person.names | person.words).blot_rows(events, "note", "details")
        own = TicketEvent.objects.filter(member__in=person.members)
        own.exclude(note="").update(note=MARK)
        own.exclude(name="").update(name=MARK)


class NeighboursReports(Eraser):
    """A neighbour's "mine too" copies the fault, and from there it reaches their history and orders."""

    def erase(self, person: Person) -> None:
        blot = person.words.blot_rows
        others = Ticket.objects.filter(conversation__bot=person.bot).exclude(pk__in=tickets_of(person))
        contexts = MessageContext.objects.filter(conversation__bot=person.bot)
        blot(contexts.exclude(member__in=person.members), "data")
        blot(others, "title", "description", "answer")
        blot(TicketEvent.objects.filter(ticket__in=others), "note", "changes", "details")
        for model in (Order, Alert):
            blot(model.objects.filter(ticket__in=others), "title", "text", "data", "error")


class Incidents(Eraser):
    """One is named after the start of its first ticket."""

    def erase(self, person: Person) -> None:
        for incident in Incident.objects.filter(bot=person.bot, planned=False):
            if any(incident.title.removesuffix("…") in words for words in person.words.texts):
                first, row = incident.tickets.first(), Incident.objects.filter(pk=incident.pk)
                with translation.override(person.bot.language):
                    row.update(title=category_label(first.category) if first else MARK)
                erase_log_entries(row)


class Notices(Eraser):
    """Replies name a ticket by its number, with a shortened copy of its text that no search would find."""

    def erase(self, person: Person) -> None:
        numbers = set(tickets_of(person).values_list("pk", flat=True))
        # The crew's group may be another bot's.
        replies = Reply.objects.filter(Q(conversation__bot=person.bot) | Q(ticket_link__isnull=False))
        found = {
            pk: named
            for pk, text, linked in replies.values_list("pk", "text", "ticket_link__ticket").iterator()
            if (named := numbers & {linked, *map(int, NUMBER.findall(text))})
        }
        for pk, named in found.items():
            reply = Reply.objects.filter(pk=pk)
            reply.update(text=" ".join([*(f"#{number}" for number in sorted(named)), MARK]))
            erase_log_entries(reply)


class Parcels(Eraser):
    """Orders and alerts are written anew from the anonymous ticket, so one that still waits can be sent."""

    def words_of(self, person: Person) -> Iterable[str]:
        self.numbers = list(tickets_of(person).values_list("pk", flat=True))  # while they can still be found
        return ()

    def is_busy(self, person: Person) -> bool:
        sending = {"ticket__in": tickets_of(person), "state": Order.State.SENDING}
        return Order.objects.filter(**sending).exists() or Alert.objects.filter(**sending).exists()

    def erase(self, person: Person) -> None:
        with translation.override(person.bot.language):
            for ticket in Ticket.objects.in_full().filter(pk__in=self.numbers):
                for parcel in [*ticket.orders.all(), *ticket.alerts.all()]:
                    _write_anew(parcel, ticket)
        for model in (Order, Alert):
            parcels = model.objects.filter(ticket__in=self.numbers)
            erase_log_entries(parcels)
            (person.names | person.words).blot_rows(parcels, "error")


def _write_anew(parcel: Any, ticket: Ticket) -> None:
    parcel.title = wording.title(parcel.get_type_display(), ticket)
    parcel.text = "\n".join([parcel.title, *wording.facts(ticket)])
    data = ticket_data(ticket)
    parcel.data = data if isinstance(parcel, Order) else parcel.data | {"text": parcel.text, "ticket": data}
    parcel.save(update_fields=["title", "text", "data"])
    Reply.objects.filter(pk=parcel.reply_id or 0).update(text=parcel.text)
