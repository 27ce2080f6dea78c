"""The excerpt of chat around each decision of staff, with every ticket that it made."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from bots.models import Conversation, Message, Status
from common.text import language_of
from tickets.admin.labels.verdicts import Verdict, instructive
from tickets.intake import evaluation
from tickets.intake.evaluation.conversations import LONGEST_GAP, MOST_TICKETS
from tickets.intake.place import ADDRESS, Source
from tickets.intake.reader import redact
from tickets.intake.reading import Message as Read
from tickets.models import Flag, Ticket
from tickets.models.values import as_read
from tickets.site.settings import Site

MOST_MESSAGES = 200
MENTION = re.compile(r"@\S+")


@dataclass
class Lessons:
    cases: list[evaluation.Conversation] = field(default_factory=list)
    left_out: list[int] = field(default_factory=list)  # tickets whose messages are gone, or too many

    def as_lines(self) -> str:
        return "".join(f"{case.model_dump_json(exclude_defaults=True)}\n" for case in self.cases)


def lessons_from(tickets: QuerySet[Ticket], flags: QuerySet[Flag]) -> Lessons:
    dismissed = flags.filter(state=Flag.State.DISMISSED).exclude(message__text="").order_by("id")
    cases = map(_as_idle_talk, dismissed.select_related("message", "conversation__bot").iterator())
    lessons, told = Lessons(list(cases)), set[int]()
    for ticket in instructive(tickets).order_by("id").iterator(chunk_size=100):
        if ticket.pk in told or not (verdict := Verdict(ticket)).lesson:
            continue
        excerpt = Excerpt(verdict)
        if case := excerpt.as_case():
            lessons.cases.append(case)
            told |= excerpt.verdicts.keys()
        else:
            lessons.left_out.append(ticket.pk)
    return lessons


def _as_idle_talk(flag: Flag) -> evaluation.Conversation:
    text = MENTION.sub("@resident2", redact(flag.message.text))
    return evaluation.Conversation(
        id=f"flag-{flag.pk}",
        lang=language_of(text) or flag.conversation.bot.language[:2],
        kind=f"dismissed {flag.reason}",
        messages=[evaluation.Line(sender="resident1", text=text)],
        tickets=[],
    )


class Excerpt:
    """All that a ticket's reporters said while the desk was listening, and so on for their other tickets.

    What the reader passed over is in it, since that is often the mistake.
    """

    def __init__(self, first: Verdict) -> None:
        self.first = first
        self.conversation: Conversation = first.ticket.conversation
        self.site = Site.of(self.conversation)
        self.verdicts = {first.ticket.pk: first}

    def as_case(self) -> evaluation.Conversation | None:
        rows = self._gather()
        if not rows or len(rows) > MOST_MESSAGES or len(self.verdicts) > MOST_TICKETS:
            return None
        played = self._with_stand_ins(as_read(rows))
        labels = (verdict.label(played, self.until) for verdict in self.verdicts.values())
        return evaluation.Conversation(
            id=f"ticket-{self.first.ticket.pk}",
            lang=language_of(" ".join(message.text for message in played)) or self.site.settings.language,
            kind=self.first.lesson,
            note=self.first.note,
            default_building=self.site.settings.default_building,
            patience=self.site.settings.patience.total_seconds(),
            messages=list(_lines(played)),
            tickets=list(filter(None, labels)),
        )

    @property
    def until(self) -> datetime:
        """Staff knew nothing of what came after their last decision."""
        return max(filter(None, (verdict.at for verdict in self.verdicts.values())))

    def _gather(self) -> list[Message]:
        while True:
            rows = self._around({pk for verdict in self.verdicts.values() for pk in verdict.messages})
            others = Ticket.objects.filter(reporters__messages__in=rows).exclude(pk__in=self.verdicts)
            found = {ticket.pk: Verdict(ticket) for ticket in others.distinct()}
            found = {pk: each for pk, each in found.items() if each.messages & {row.pk for row in rows}}
            self.verdicts |= found
            if not found or len(self.verdicts) > MOST_TICKETS:
                return rows

    def _around(self, reported: Iterable[int]) -> list[Message]:
        read = self.conversation.messages.filter(
            kind=Message.Kind.MESSAGE, outcome__has_key="intent", received_at__lte=self.until
        )
        if not (own := list(read.filter(pk__in=reported))):
            return []
        start, end = min(each.sent_at for each in own), max(each.sent_at for each in own)
        reach = self.site.settings.lifetime
        theirs = Q(member__in={each.member_id for each in own}, sent_at__range=(start - reach, end + reach))
        talk_between = Q(sent_at__range=(start, end), outcome__status=Status.IGNORED, reports=None)
        rows = read.filter(theirs | talk_between).select_related("member").distinct().order_by("id")
        return list(rows[: MOST_MESSAGES + 1])

    def _with_stand_ins(self, messages: Sequence[Read]) -> list[Read]:
        """Of a nickname only the flat is kept, which is all that a reader takes from it."""
        senders = list(dict.fromkeys(message.sender for message in messages))
        stand_ins = {sender: f"resident{number}" for number, sender in enumerate(senders, 1)}
        named = sorted({(each.name, each.sender) for each in messages if each.name}, reverse=True)

        def without_names(text: str) -> str:
            for name, sender in named:
                text = text.replace(f"@{name}", f"@{stand_ins[sender]}")
            return redact(text)

        return [
            replace(each, sender=stand_ins[each.sender], name=self._flat(each), text=without_names(each.text))
            for each in messages
        ]

    def _flat(self, message: Read) -> str:
        """A home that the desk remembered from an earlier ticket is given in the same way."""
        place = self.site.builtin.nickname_place(message.name)
        for verdict in self.verdicts.values():
            home = verdict.ticket.fault.place
            if home and home.source is Source.EARLIER_TICKET and int(message.id) in verdict.messages:
                place = place or home.only(*ADDRESS)
        return place.text if place else ""


def _lines(messages: Sequence[Read]) -> Iterator[evaluation.Line]:
    before = messages[0].at - timedelta(seconds=1)
    for message in messages:
        gap = min(max((message.at - before).total_seconds(), 0), LONGEST_GAP)
        before = max(before, message.at)
        yield evaluation.Line(
            sender=message.sender,
            name=message.name,
            text=message.text,
            photos=len(message.photos),
            after=round(gap, 1),
        )
