"""Tickets, unfinished reports and incidents lose a person's words. What other people need of them stays."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from django.db.models import Q
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from bots.models import Message
from bots.privacy.marks import MARK, erase_log_entries
from bots.privacy.person import Eraser, OpenWork, Person
from bots.privacy.words import parts_of_a_name
from common.text import language_of
from tickets.actions.actors import SYSTEM
from tickets.actions.history import Change
from tickets.actions.wording import sentences
from tickets.erasure.replies import confirm_anew, erase_replies
from tickets.erasure.shares import Share, is_said_in, pieces_of, shares_of
from tickets.intake.place import ADDRESS, Place, Role
from tickets.intake.reader.gist import gist_of
from tickets.intake.reader.privacy import PHONE
from tickets.intake.reader.titles import shortened
from tickets.intake.reading import Fault, Intent
from tickets.intake.rules.state import to_json
from tickets.models import Incident, MessageContext, Ticket, TicketEvent
from tickets.models.categories import category_label
from tickets.site.settings import Site


class Contexts(Eraser):
    def words_of(self, person: Person) -> Iterable[str]:
        contexts = MessageContext.objects.filter(member__in=person.members)
        faults = (fault for each in contexts for fault in each.value.faults)
        return [fault.description for fault in faults if not fault.copied_from]

    def open_work(self, person: Person) -> Iterator[OpenWork]:
        for context in MessageContext.objects.filter(member__in=person.members):
            if faults := context.value.faults:
                url = reverse("admin:tickets_messagecontext_change", args=[context.pk])
                yield OpenWork(faults[0].description, url, _("This unfinished report is deleted."))

    def erase(self, person: Person) -> None:
        own = MessageContext.objects.filter(member__in=person.members)
        erase_log_entries(own)
        own.delete()
        keys = {each.ticket.key for each in shares_of(person) if each.has_their_words}
        for row in MessageContext.objects.filter(conversation__bot=person.bot):
            said, value = list(row.messages.values_list("text", flat=True)), row.value
            faults = list(value.faults)
            for index, fault in enumerate(faults):
                if keys.intersection(fault.copied_from) or person.words.found_in(fault.description):
                    copied = {each for each in pieces_of(fault.description) if not is_said_in(each, said)}
                    faults[index] = _without(copied, fault, Site.of(row.conversation))
            if tuple(faults) != value.faults:
                row.data = to_json(replace(value, faults=tuple(faults)))
                row.save(update_fields=["data"])


class Tickets(Eraser):
    def words_of(self, person: Person) -> Iterator[str]:
        """Without those that a neighbour's ticket has from the neighbour's own words."""
        tickets = Ticket.objects.filter(conversation__bot=person.bot)
        others = Message.objects.exclude(member__in=person.members).values_list("text", flat=True)
        for piece in {piece for share in shares_of(person) for piece in share.pieces}:
            alike = tickets.filter(Q(description__contains=piece) | Q(title=piece))
            if not is_said_in(piece, others.filter(reports__ticket__in=alike)):
                yield piece

    def clues_of(self, person: Person) -> Iterator[str]:
        reader = Site.of_bot(person.bot).builtin
        faults = [each.ticket.fault for each in shares_of(person) if each.loses_its_flat]
        homes = [fault.place for fault in faults if fault.intent is not Intent.COMPLAINT]
        for name in person.members.values_list("name", flat=True):
            homes.append(flat := reader.nickname_place(name))
            yield from (each for each in parts_of_a_name(name) if not flat or each not in flat.text)
            yield from PHONE.findall(name)
        for home in (each for each in homes if each and each.is_home):
            yield from (each.text for each in (home.only(*ADDRESS), home.only(Role.ROOM)) if each)
            if len(room := home.value(Role.ROOM)) > 2:
                yield room

    def open_work(self, person: Person) -> Iterator[OpenWork]:
        for share in shares_of(person):
            ticket, loses_its_flat = share.ticket, share.loses_its_flat
            if not (ticket.is_pending and share.is_changed):
                continue
            if share.is_sole:
                effect = _("It loses what is wrong, and nobody is left to ask.")
            else:
                effect = _("It stays open for the others, without this person's words.")
            if loses_its_flat:
                effect = sentences(effect, _("Its flat number is lost."))
            name = " · ".join(filter(None, [f"#{ticket.pk}", ticket.location, ticket.heading]))
            url = reverse("admin:tickets_ticket_change", args=[ticket.pk])
            yield OpenWork(name, url, effect, ticket.emergency and (share.is_sole or loses_its_flat))

    def erase(self, person: Person) -> None:
        erase_replies(person)  # any since `Notices` ran
        with translation.override(person.bot.language):
            for share in shares_of(person):
                if share.has_their_words:
                    _rewrite(share)
                    confirm_anew(share)
                if share.is_changed:
                    Change(share.ticket).record(TicketEvent.Kind.ERASED, SYSTEM)
        tickets = Ticket.objects.filter(conversation__bot=person.bot)
        tickets.exclude(answer="").filter(reporters__messages__replies__text__contains=MARK).update(answer="")


def _rewrite(share: Share) -> None:
    """The history is rewritten with it, and still says who added the rest."""
    ticket, site = share.ticket, Site.of(share.ticket.conversation)
    old, hides_place = ticket.fault, share.is_sole or share.loses_its_flat

    def rewritten(description: str) -> Fault:
        if share.is_sole:
            return replace(old, title="", description=f"{category_label(old.category)} {MARK}")
        return _without(share.pieces, replace(old, description=description), site)

    fault = rewritten(old.description)
    if share.pieces and not share.is_sole:
        title = site.builtin.fault(fault.description, intent=fault.intent).title
        fault = replace(fault, title=old.title if share.others_said(old.title) else title)
    if hides_place:
        fault = replace(fault, place=old.place and _without_the_flat(old.place))
    change = Change(ticket)
    ticket.set_fault(site.settings.placed(fault))
    ticket.answer = ""
    change.save()  # with no entry in the history, which would keep the old words
    for event in share.events:
        changes = dict(event.changes)
        if "description" in changes:
            changes["description"] = [rewritten(each).description for each in changes["description"]]
        if "location" in changes and (hides_place or share.is_opener):
            changes["location"] = [MARK, MARK]
        if changes != event.changes:
            TicketEvent.objects.filter(pk=event.pk).update(changes=changes)


def _without_the_flat(place: Place) -> Place | None:
    if place.is_home:
        return place.only(Role.AREA, Role.BUILDING)
    return place.only(*(role for role in Role if role is not Role.ROOM))


def _without(pieces: set[str], fault: Fault, site: Site) -> Fault:
    """If the words that said what is wrong go, their gist takes their place."""
    whole = pieces_of(fault.description)
    if pieces.isdisjoint(whole):
        return fault
    kept = [each for each in whole if each not in pieces]
    if whole[0] in pieces:
        kept.insert(0, gist_of(fault.description, site.builtin.parse) or category_label(fault.category))
    joint = "；" if language_of(fault.description) == "zh" else "; "
    return replace(fault, description=joint.join(kept), title=shortened(kept[0], language_of(kept[0])))


class Incidents(Eraser):
    """One takes its title and its start from its first ticket, which may have left it since."""

    def erase(self, person: Person) -> None:
        sources = {each.ticket.opened_at: each.ticket for each in shares_of(person) if each.has_their_words}
        parse = Site.of_bot(person.bot).builtin.parse
        for incident in Incident.objects.filter(bot=person.bot, planned=False, starts_at__in=sources):
            row = Incident.objects.filter(pk=incident.pk)
            with translation.override(person.bot.language):
                category = category_label(sources[incident.starts_at].category)
            row.update(title=gist_of(incident.title, parse) or category)
            erase_log_entries(row)
