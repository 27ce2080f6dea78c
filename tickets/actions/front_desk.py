"""What reaches a bot by no chat: phone calls, walk-ins, other programs, and photos from a ticket's pages."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from typing import Any

from django.db import transaction
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from bots.attachments.storage import store_pending
from bots.conversations import lock_conversation
from bots.inbox.arrival import answer_language
from bots.models import Attachment, Bot, Conversation, Member, Message, Status
from common.errors import Refused
from tickets.actions.actors import Actor
from tickets.actions.creation import create_ticket
from tickets.intake import reading
from tickets.intake.place import Source
from tickets.intake.reader.privacy import private_details
from tickets.intake.reading import Fault, Intent
from tickets.intake.rules import state
from tickets.intake.rules.places import is_complete
from tickets.models import Ticket
from tickets.site.settings import CALLS, Site


def open_calls(*, bot: Bot) -> Conversation:
    """All of a bot's calls are one conversation, so two pasted notes about one lift share a ticket."""
    with translation.override(bot.language):
        defaults = {"title": _("Phone calls"), "is_pasted": True, "muted": True}
    external_id = CALLS + salted_hmac(CALLS, "").hexdigest()[:16]  # which no platform's group can have
    return bot.conversations.get_or_create(external_id=external_id, defaults=defaults)[0]


def fault_as_typed(site: Site, *, description: str, location: str = "", **chosen: Any) -> Fault:
    """`chosen` are the `FAULT_COLUMNS` that staff set. The reader fills in the rest, and notices a danger."""
    message = reading.Message("", "", timezone.now(), description)
    read = site.builtin.alarm(message) or site.builtin.read(state.State(), [message])[0]
    first = max(read.faults, key=lambda each: each.emergency, default=Fault(Intent.REPAIR, ""))
    fault = site.builtin.fault(description, intent=Intent(chosen.pop("intent", None) or first.intent))
    place = site.typed_place(location, Source.STAFF) or fault.place
    fault = replace(fault, place=place, emergency=first.emergency, hazard=first.hazard)
    return replace(fault, **{name: value for name, value in chosen.items() if value})


@transaction.atomic
def file_ticket(
    *,
    bot: Bot,
    actor: Actor,
    key: str,
    description: str,
    location: str = "",
    contact: Mapping[str, str] | None = None,
    priority: int | None = None,
    photos: Sequence[Attachment] = (),
    **fields: Any,
) -> Ticket:
    """The same `key` gives the same ticket again. Whoever `contact` names becomes its reporter."""
    calls, contact, now = open_calls(bot=bot), contact or {}, timezone.now()
    fault = fault_as_typed(Site.of(calls), description=description, location=location, **fields)
    lock_conversation(calls)
    if earlier := filed_before(bot=bot, key=key):
        return earlier
    key = _ticket_key(bot, key)
    caller = _caller(calls, contact, key=key, language=answer_language(description))
    call = _message(caller, description) if caller else None
    reports = []
    if call:
        reports.append(state.Report(call.member.external_id, now, call.member.language[:2], (str(call.pk),)))
    is_ready = is_complete(fault) or (fault.place and fault.place.source is Source.STAFF)
    status = state.TicketStatus.DRAFT if is_ready else state.TicketStatus.INCOMPLETE
    ticket = create_ticket(
        conversation=calls,
        value=state.Ticket(key, fault, tuple(reports), now, status, reader=Ticket.Reader.STAFF),
        actor=actor,
        contact=[*contact.items(), *private_details(description), *private_details(location)],
        priority=priority,
        uploads=photos,
    )
    if call:
        call.outcome = {"status": Status.SAVED, "intent": ticket.intent, "ticket": ticket.pk}
        call.save(update_fields=["outcome"])
    return ticket


def filed_before(*, bot: Bot, key: str) -> Ticket | None:
    return Ticket.objects.filter(key=_ticket_key(bot, key)).first()


def _ticket_key(bot: Bot, key: str) -> str:
    return f"{bot.pk}.{sha256(key.encode()).hexdigest()[:32]}.desk"


@contextmanager
def stored_photos(*, ticket: Ticket, photos: Sequence[bytes]) -> Iterator[Message | None]:
    """A message with them, out of sight of the ticket's group. It is slow: enter it outside a transaction.

    If one is no picture, or the block is refused, none is kept.
    """
    if not photos:
        yield None
        return
    calls = open_calls(bot=ticket.conversation.bot)
    with transaction.atomic():
        page = {"name": f"#{ticket.pk}", "is_bot": True}
        message = _message(calls.members.get_or_create(external_id=f"page-{ticket.pk}", defaults=page)[0])
        Attachment.objects.bulk_create(Attachment(message=message, upload=photo) for photo in photos)
    try:
        store_pending([message])
        if failed := message.attachments.exclude(state=Attachment.State.STORED).first():
            why = _(failed.error or "it could not be stored")
            raise Refused(_("Nothing was saved, because a photo could not be kept: %(why)s.") % {"why": why})
        yield message
    except Refused:
        message.delete()
        raise


def _caller(calls: Conversation, contact: Mapping[str, str], *, key: str, language: str) -> Member | None:
    """Known by their number, as in the paste box. Two callers with one name may be two people."""
    digits, name = re.sub(r"\D", "", contact.get("phone", "")), contact.get("name", "").strip()
    if not (digits or name):
        return None
    sender = f"tel-{digits[-11:]}@{calls.pk}" if digits else f"caller-{key}"
    defaults = {"language": language} | ({"name": name} if name else {})
    return calls.members.update_or_create(
        external_id=sender, defaults=defaults, create_defaults={"name": _("A caller")} | defaults
    )[0]


def _message(member: Member, text: str = "") -> Message:
    return member.messages.create(conversation=member.conversation, text=text, state=Message.State.HANDLED)
