from datetime import timedelta

from django.utils import timezone

from bots.models import Lane, Reply
from tests.support.pipeline import drain
from tickets.models import IntakeSettings, Ticket


def configure(bot, **options):
    return IntakeSettings.objects.update_or_create(bot=bot, defaults=options)[0]


def said(message=None):
    """What has been sent: all of it, or what one message caused."""
    sent = Reply.objects.filter(state=Reply.State.SENT).order_by("id")
    return [reply.text for reply in (sent.filter(message=message) if message else sent)]


def tickets():
    return list(Ticket.objects.in_full().order_by("id"))


def ago(**length):
    return timezone.now() - timedelta(**length)


def let_replies_settle(bot):
    bot.settle_seconds = 0
    bot.save()
    Reply.objects.update(held_until=ago(seconds=1))
    Lane.objects.update(due_at=ago(seconds=1))
    drain()
