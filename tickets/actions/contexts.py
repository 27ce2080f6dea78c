"""What a sender has said that is no ticket yet. The caller holds the conversation's lock."""

from datetime import timedelta

from bots.models import Member, Message
from bots.outbox.replies import withdraw
from tickets.actions import subjects
from tickets.intake.rules.state import Context, to_json
from tickets.models import ContextItem, MessageContext
from tickets.site.settings import Site


def keep_context(*, member: Member, context: Context, lag: timedelta) -> None:
    row, _ = MessageContext.objects.update_or_create(
        member=member,
        defaults={
            "conversation": member.conversation,
            "data": to_json(context),
            "last_fragment_at": context.at,
            "expires_at": context.at + lag + Site.of(member.conversation).settings.lifetime,
        },
    )
    messages = list(Message.objects.filter(pk__in=context.messages).values_list("pk", flat=True))
    row.items.exclude(message__in=messages).delete()
    items = [ContextItem(context=row, message_id=message) for message in messages]
    ContextItem.objects.bulk_create(items, ignore_conflicts=True)


def drop_context(*, member: Member) -> None:
    MessageContext.objects.filter(member=member).delete()
    withdraw(conversation=member.conversation, subject=subjects.question(member))
