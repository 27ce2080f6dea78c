from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from bots.models import Lane, Reply
from tests.support.pipeline import drain, send
from tickets.actions.actors import Actor, Via
from tickets.actions.timers import watch
from tickets.models import Alert, DispatchSettings, Order, OrderTarget, Ticket

ANN, BEN = Actor(Via.ADMIN, "Ann"), Actor(Via.ADMIN, "Ben")
TIMES = ("approve_at", "announce_at", "alert_at", "respond_by", "resolve_by")


def dispatching(bot, **options):
    return DispatchSettings.objects.update_or_create(bot=bot, defaults=options)[0]


def group_target(bot, name="crew"):
    group = bot.conversations.create(external_id=name)
    return OrderTarget.objects.create(name=name, kind="chat", conversation=group)


def report(bot, text="3-201的灯坏了", **fields):
    return Ticket.objects.get(pk=send(bot, text, **fields).outcome["ticket"])


def fresh(ticket):
    return Ticket.objects.in_full().get(pk=ticket.pk)


def heard(group="g1"):
    drain()
    sent = Reply.objects.filter(state=Reply.State.SENT, conversation__external_id=group)
    return list(sent.order_by("id").values_list("text", flat=True))


def deliver(rounds=4):
    """Send what waits, as if each pause between attempts were over."""
    for _ in range(rounds):
        for model in (Order, Alert):
            model.objects.update(next_attempt_at=timezone.now())
        Lane.objects.update(due_at=timezone.now())
        drain()


def later(**length):
    """Let that much time pass for the tickets and their alerts."""
    shift = timedelta(**length)
    Ticket.objects.update(**{name: F(name) - shift for name in TIMES})
    Alert.objects.update(created_at=F("created_at") - shift)
    watch()
    deliver(2)
