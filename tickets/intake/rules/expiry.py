"""No report disappears: what is still incomplete when its context ends goes to staff."""

from dataclasses import replace
from datetime import datetime

from tickets.intake.reading import Certainty, Fault, Intent
from tickets.intake.rules.actions import Action, Keep, Save
from tickets.intake.rules.state import Context, Report, Settings, Ticket, TicketStatus


def expire(context: Context, now: datetime, settings: Settings) -> tuple[Action, ...]:
    """The actions that end a context, or none while it lives."""
    if now - context.at < settings.lifetime:
        return ()
    return (*map(Save, as_tickets(context)), Keep(None))


def as_tickets(context: Context) -> list[Ticket]:
    faults = [fault for fault in context.faults if fault.certainty > Certainty.GUESS]
    if context.called and not faults:
        faults = [Fault(Intent.REPAIR, "")]
    tickets = []
    for index, fault in enumerate(faults):
        others = {photo for other in faults if other is not fault for photo in other.photos}
        photos = fault.photos if index else tuple(photo for photo in context.photos if photo not in others)
        report = Report(context.sender, context.at, context.language, context.messages, photos)
        ticket = Ticket(
            key=f"{context.messages[-1]}.expired.{index}",
            fault=replace(fault, place=fault.place or context.place, photos=()),
            reports=(report,),
            opened_at=context.at,
            status=TicketStatus.INCOMPLETE,
            reader=context.reader,
        )
        tickets.append(ticket)
    return tickets
