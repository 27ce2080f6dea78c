"""What staff decided about a ticket, as the label that a reader is held to."""

import re
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from tickets.actions.manual_tickets import BY_HAND
from tickets.admin.review.corrections import READ_FIELDS, corrections
from tickets.intake.evaluation import Label, occurs, plain
from tickets.intake.place import Role
from tickets.intake.reader import redact
from tickets.intake.reading import Intent
from tickets.intake.reading import Message as Read
from tickets.models import Ticket, TicketEvent
from tickets.site.settings import Site

Kind, Status = TicketEvent.Kind, Ticket.Status

DECISIONS = (
    Kind.ADDED,
    Kind.EDITED,
    Kind.APPROVED,
    Kind.RESOLVED,
    Kind.REJECTED,
    Kind.DISMISSED,
    Kind.FALSE_ALARM,
    Kind.TAKEN,
)
UNSETTLED = (Status.INCOMPLETE, Status.CANCELLED, Status.MERGED)
ANY_INTENT = [intent for intent in Intent if intent is not Intent.NOISE]
CLAUSE_END = re.compile(r"[；;\n|]")


def instructive(tickets: QuerySet[Ticket]) -> QuerySet[Ticket]:
    """Those that staff corrected, rejected, filed by hand or added a flagged message to."""
    corrected = Exists(corrections().filter(ticket=OuterRef("pk")))
    flagged = Exists(TicketEvent.objects.filter(ticket=OuterRef("pk"), kind=Kind.ADDED))
    return tickets.filter(corrected | flagged | Q(status=Status.REJECTED) | Q(key__contains=BY_HAND))


class Verdict:
    def __init__(self, ticket: Ticket) -> None:
        self.ticket = ticket
        self.events = list(ticket.events.all())
        self.decisions = [
            event
            for event in self.events
            if event.kind in DECISIONS
            and event.via != TicketEvent.Via.SYSTEM
            and (event.kind != Kind.TAKEN or BY_HAND in ticket.key)
        ]

    @property
    def at(self) -> datetime | None:
        return self.decisions[-1].at if self.decisions else None

    @cached_property
    def corrected(self) -> dict[str, Any]:
        """What each field held before staff first changed it."""
        edits = [event for event in reversed(self.events) if event.kind == Kind.EDITED]
        return {name: old for edit in edits for name, (old, _) in edit.changes.items() if name in READ_FIELDS}

    @property
    def is_noise(self) -> bool:
        """A refusal that the reporter is given reasons for, or that follows approval, is of a real report."""
        if self.ticket.status != Status.REJECTED or not self.decisions:
            return False
        if any(event.kind == Kind.APPROVED for event in self.decisions):
            return False
        return not any(event.details.get("shared") and event.note for event in self.decisions)

    @property
    def is_binding(self) -> bool:
        """Whether staff have looked at it and left it standing as a complete report."""
        return bool(self.decisions) and self.ticket.status not in UNSETTLED

    @property
    def lesson(self) -> str:
        if self.is_noise:
            return "rejected"
        if not self.is_binding:
            return ""
        if any(event.kind == Kind.ADDED for event in self.decisions):
            return "flagged"
        return "filed by hand" if BY_HAND in self.ticket.key else "corrected" if self.corrected else ""

    @property
    def note(self) -> str:
        """So that whoever reads the file can drop a rejection that was not about noise."""
        return redact(self.decisions[-1].note) if self.is_noise else ""

    @cached_property
    def messages(self) -> set[int]:
        """Without those that staff brought by merging, which no reader is asked to do."""
        merges = TicketEvent.objects.filter(kind=Kind.MERGED, ticket__merged_into=self.ticket)
        carried = {pk for merge in merges for each in merge.details["carried"] for pk in each["messages"]}
        return set(self.ticket.messages().values_list("pk", flat=True)) - carried

    def label(self, played: Sequence[Read], until: datetime) -> Label | None:
        """The ticket as it stood at `until`, given the messages up to then."""
        own = [message for message in played if int(message.id) in self.messages]
        if self.is_noise or not own:
            return None
        photos = {str(photo.pk) for photo in self.ticket.photos}
        label = Label(
            intent=ANY_INTENT,
            reporters=sorted({message.sender for message in own}),
            photos=len(photos & {photo for message in played for photo in message.photos}),
            emergency=self.ticket.emergency,
            optional=not self.is_binding,
        )
        if label.optional:
            return label
        fields = {name: getattr(self.ticket, name) for name in READ_FIELDS}
        for event in reversed(self.events):
            if event.at > until:
                fields |= {name: old for name, (old, _) in event.changes.items()}
        label.intent, label.emergency = Intent(fields["intent"]), fields["emergency"]
        label.category = fields["category"] if "category" in self.corrected else None
        label.location, label.not_location = self._place(fields["location"])
        if "description" in self.corrected:
            label.about, label.not_about = self._words(fields["description"], own)
        return label

    def _place(self, location: str) -> tuple[list[str], list[str]]:
        """Its numbers and names, so that "3-201" and "3栋201室" are one answer."""
        place = Site.of(self.ticket.conversation).builtin.place(redact(location))
        parts = place.parts if place else ()
        wanted = [
            part.value if _numbers(part.value) and occurs(part.value, part.text) else part.text
            for part in parts
            if part.role is not Role.INNER or "location" in self.corrected
        ]
        wrong = _numbers(self.corrected.get("location", ""))
        return wanted, [number for number in wrong if not occurs(number, location)]

    def _words(self, description: str, own: Sequence[Read]) -> tuple[list[str], list[str]]:
        """The residents' clauses that staff kept, and those they struck. A rewording shows neither."""
        said = "\n".join(redact(message.text) for message in own)
        kept = [clause for clause in _clauses(description) if clause in said]
        struck = [
            clause
            for clause in _clauses(self.corrected["description"])
            if not any(clause in each or each in clause for each in _clauses(description))
        ]
        return kept, struck if kept == _clauses(description) and kept else []


def _clauses(text: str) -> list[str]:
    return [clause.strip() for clause in CLAUSE_END.split(redact(text)) if clause.strip()]


def _numbers(text: str) -> list[str]:
    return re.findall(r"\d+", plain(text))
