"""What a replay found."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from tickets import models
from tickets.imports.replay.posts import text_of
from tickets.imports.transcripts.dates import Order
from tickets.imports.transcripts.lines import Line, Transcript
from tickets.intake.place import Source
from tickets.intake.rules.actions import Say
from tickets.intake.rules.state import Reason, Ticket, TicketStatus
from tickets.models.categories import category_label


@dataclass(eq=False)
class Replayed:
    """A ticket that would have been made. Its times are shown in the current time zone."""

    ticket: Ticket
    lines: tuple[Line, ...]
    incident: int | None
    id: int = 0
    answer: Line | None = None

    @property
    def is_unanswered(self) -> bool:
        return not self.answer and self.ticket.status is not TicketStatus.CANCELLED

    @property
    def location(self) -> str:
        return self.ticket.fault.place.text if self.ticket.fault.place else ""

    @property
    def labels(self) -> list[str]:
        fault = self.ticket.fault
        kind, status = models.Ticket.Kind(fault.intent), models.Ticket.Status(self.ticket.status)
        return [str(kind.label), str(category_label(fault.category)), str(status.label)]

    def as_json(self) -> dict[str, Any]:
        ticket, fault = self.ticket, self.ticket.fault
        return {
            "id": self.id,
            "conversation": self.lines[0].chat,
            "status": ticket.status,
            "intent": fault.intent,
            "category": fault.category,
            "location": self.location,
            "location_assumed": bool(fault.place and fault.place.source not in (Source.SAID, Source.STAFF)),
            "title": fault.title,
            "description": fault.description,
            "incident": self.incident,
            "emergency": fault.emergency,
            "reporters": ticket.reporters,
            "photos": [{"id": id, "available": False, "url": None} for id in ticket.photos],
            "opened_at": timezone.localtime(ticket.opened_at).isoformat(),
            "messages": [_as_json(line) for line in self.lines],
            "answer": _as_json(self.answer) if self.answer else None,
            "unanswered": self.is_unanswered,
        }


def _as_json(line: Line) -> dict[str, Any]:
    return {
        "line": line.number,
        "sent_at": timezone.localtime(line.at).isoformat(),
        "sender": line.sender,
        "sender_name": line.name,
        "text": line.text,
        "photos": line.photos,
        "edited": line.edited,
    }


@dataclass
class Replay:
    transcript: Transcript
    tickets: list[Replayed]
    unseen_staff: list[str]
    flagged: list[tuple[Line, Reason]]  # those that no later line settled
    posts: list[tuple[Line, Say]]  # each with the line that caused it
    options: models.IntakeSettings

    @cached_property
    def unanswered(self) -> list[Replayed]:
        return [each for each in self.tickets if each.is_unanswered]

    @cached_property
    def has_many_chats(self) -> bool:
        return len({line.chat for line in self.transcript.lines}) > 1

    @property
    def summary(self) -> str:
        read = self.transcript
        text = _(
            "Read as %(format)s. Messages: %(messages)d. System lines: %(system)d. "
            "Deleted: %(deleted)d. Unreadable: %(unreadable)d."
        )
        counts = {"messages": len(read.lines), "system": read.system, "deleted": read.deleted}
        return text % {"format": read.format, "unreadable": len(read.problems), **counts}

    @property
    def doubt(self) -> str:
        """Says so if the order of day and month is a guess."""
        if not self.transcript.doubt:
            return ""
        orders = {Order.DMY: _("day first"), Order.MDY: _("month first"), Order.YMD: _("year first")}
        text = _("Day and month are ambiguous in dates such as %(date)s. They were read %(order)s.")
        return text % {"date": self.transcript.doubt, "order": orders[self.transcript.order]}

    @property
    def warning(self) -> str:
        if not self.unseen_staff:
            return ""
        text = _("Named as staff, but wrote nothing here: %(names)s")
        return text % {"names": ", ".join(self.unseen_staff)}

    def as_json(self) -> list[dict[str, Any]]:
        return [each.as_json() for each in self.tickets]

    def as_full_json(self) -> dict[str, Any]:
        flagged = [{"line": line.number, "reason": reason} for line, reason in self.flagged]
        replies = [{"line": line.number, "text": text_of(say, self.options)} for line, say in self.posts]
        return {"tickets": self.as_json(), "flagged": flagged, "replies": replies}
