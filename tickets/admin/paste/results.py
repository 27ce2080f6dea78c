"""What came of a paste, as its page shows it."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from bots import timeline
from bots.models import Conversation, Message, Reply, Status
from tickets.imports.paste.digest import digest_of
from tickets.imports.paste.groups import is_calls
from tickets.imports.paste.overlap import Mark
from tickets.imports.paste.replies import text_to_copy
from tickets.intake.reading import Certainty
from tickets.models import MessageContext, Ticket

MOST_REPLIES = 100
COPIED_SHOWN = 5


@dataclass
class Results:
    group: Conversation
    paste: str = ""  # the latest, if left out
    doubtful: tuple[int, ...] = ()

    @cached_property
    def messages(self) -> QuerySet[Message]:
        last = self.group.messages.order_by("id").last()
        paste = self.paste or Mark.read(last.external_id if last else "").paste
        return self.group.messages.filter(external_id__startswith=f"{paste}/").order_by("id")

    @cached_property
    def unread(self) -> int:
        return self.group.messages.filter(state=Message.State.QUEUED).count()

    @cached_property
    def tickets(self) -> list[Ticket]:
        touched = {outcome.get("ticket") for outcome in self.messages.values_list("outcome", flat=True)}
        reported = Ticket.objects.filter(reporters__messages__in=self.messages).values_list("pk", flat=True)
        rows = Ticket.objects.filter(
            pk__in={*touched, *reported} - {None}, conversation__bot=self.group.bot_id
        )
        return list(rows.in_full().order_by("-emergency", "id"))

    @cached_property
    def replies(self) -> list[tuple[Reply, str]]:
        """Until all is read, a later message may yet replace those that answer an earlier one."""
        rows = self._replies(Reply.State.WITHHELD)
        rows = rows.filter(subject="") if self.unread else rows
        return [(reply, text_to_copy(reply)) for reply in rows.order_by("id")[:MOST_REPLIES]]

    @cached_property
    def digest(self) -> str:
        """Callers share no group, so each of them is answered alone."""
        replies = [reply for reply, _text in self.replies]
        return digest_of(self.group, replies) if len(replies) > 1 and not is_calls(self.group) else ""

    @cached_property
    def copied(self) -> list[tuple[Reply, str]]:
        latest = self._replies(Reply.State.SENT).order_by("-sent_at")[:COPIED_SHOWN]
        return [(reply, text_to_copy(reply)) for reply in latest]

    @cached_property
    def waiting(self) -> list[tuple[MessageContext, str]]:
        """Reports that lack something, each with what is known of it."""
        found = []
        for row in self.group.contexts.select_related("member").order_by("id"):
            faults = [each.description for each in row.value.faults if each.certainty > Certainty.GUESS]
            found += [(row, " · ".join(faults))] if faults or row.value.called else []
        return found

    @cached_property
    def ignored(self) -> list[Message]:
        rows = self.messages.filter(reports=None).exclude(contexts__in=[row for row, _ in self.waiting])
        read = timeline.in_full(rows.exclude(state=Message.State.QUEUED))
        return [each for each in read if each.status in (Status.IGNORED, Status.HELD, Status.FAILED)]

    @cached_property
    def seen_before(self) -> list[Message]:
        return list(self.group.messages.filter(pk__in=self.doubtful).select_related("member").order_by("id"))

    def _replies(self, state: str) -> QuerySet[Reply]:
        return self.group.replies.filter(state=state).select_related("message__member", "ticket_link__ticket")
