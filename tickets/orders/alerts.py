"""What on-call hears of: emergencies, missed deadlines, flags that wait and the system's own trouble."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone, translation
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from bots import alerts
from bots.conversations import lock_bot
from bots.lanes import leases
from bots.models import Bot
from bots.models.deliveries import GIVEN_UP
from common.text import storable
from tickets.models import Alert, DispatchSettings, Flag, Ticket
from tickets.models.tickets import TicketQuerySet
from tickets.orders import wording
from tickets.orders.floods import emergencies_beside, is_in_a_flood
from tickets.orders.parcels import confides_in, post, ticket_data

FLOOD_COUNTED_AFTER = timedelta(seconds=10)


def alert_of_ticket(*, ticket: Ticket, options: DispatchSettings) -> datetime | None:
    """Raise what is due, and say when to look again. The caller holds the conversation's lock."""
    if not ticket.is_pending:
        return None
    lock_bot(ticket.conversation.bot_id)  # an incident's tickets may be in several conversations
    now = timezone.now()
    looks = [_alert_of_emergency(ticket, options, now)] if ticket.awaits_a_taker else []
    deadlines = {Alert.Type.OVERDUE: ticket.resolve_by}
    if not ticket.responded_at:
        deadlines = {Alert.Type.UNANSWERED: ticket.respond_by} | deadlines
    for kind, deadline in deadlines.items():
        if deadline and deadline > now:
            looks.append(deadline)
        elif deadline and not (ticket.is_planned or is_in_a_flood(ticket) or _earlier(ticket, kind).exists()):
            _raise(ticket, kind, options)
    return min(looks, default=None)


def _alert_of_emergency(ticket: Ticket, options: DispatchSettings, now: datetime) -> datetime:
    pause = timedelta(minutes=options.repeat_minutes)
    if _with_its_incident(ticket).pending().taken().exists():
        return now + pause
    if is_in_a_flood(ticket):
        return _alert_of_flood(ticket, now, pause)
    earlier = _earlier(ticket, Alert.Type.EMERGENCY).filter(created_at__lte=now)
    last: datetime | None = earlier.aggregate(at=Max("created_at"))["at"]
    if last and now < last + pause:
        return last + pause
    if options.on_call_id or not last:  # with nobody to hear it, one entry on record is enough
        _drop_undelivered(ticket)
        _raise(ticket, Alert.Type.EMERGENCY, options, repeated=bool(last))
    return now + pause


def _alert_of_flood(ticket: Ticket, now: datetime, pause: timedelta) -> datetime:
    """The first ones have alerted singly, so this one can wait a moment for the count."""
    if now < (counted_at := ticket.opened_at + FLOOD_COUNTED_AFTER):
        return counted_at
    bot = ticket.conversation.bot
    key = f"flood:{0 if ticket.conversation.is_direct else ticket.conversation_id}"
    if not Alert.objects.filter(bot=bot, trouble=key, created_at__range=(now - pause, now)).exists():
        text = gettext_lazy(
            "{count} emergencies are waiting in {group}. So many came at once that the later ones "
            "neither alert nor order by themselves. {link}"
        )
        count = emergencies_beside(ticket).pending().taken(False).count()
        words = format_lazy(text, count=count, group=ticket.conversation, link=wording.link(ticket))
        _tell(bot, words, trouble=key)
    return now + pause


def _drop_undelivered(ticket: Ticket) -> None:
    """A target that was down gets the latest alert of an emergency, and not one for every pause."""
    undelivered = _earlier(ticket, Alert.Type.EMERGENCY).filter(state__in=[Alert.State.PENDING, *GIVEN_UP])
    for lane in sorted(set(undelivered.values_list("lane", flat=True))):
        leases.lock(lane)
    undelivered.update(state=Alert.State.REPLACED)


def _with_its_incident(ticket: Ticket) -> TicketQuerySet:
    if ticket.incident_id:
        return Ticket.objects.filter(incident=ticket.incident_id)
    return Ticket.objects.filter(pk=ticket.pk)


def _earlier(ticket: Ticket, kind: Alert.Type) -> QuerySet[Alert]:
    earlier = Alert.objects.filter(ticket__in=_with_its_incident(ticket), type=kind)
    return earlier.filter(created_at__gte=ticket.reopened_at) if ticket.reopened_at else earlier


def _raise(ticket: Ticket, kind: Alert.Type, options: DispatchSettings, *, repeated: bool = False) -> None:
    ticket = Ticket.objects.in_full().get(pk=ticket.pk)
    bot = ticket.conversation.bot
    with translation.override(bot.language):
        title = wording.title(_("Emergency, still not taken") if repeated else str(kind.label), ticket)
        confidential = confides_in(options.on_call)
        lines = [title, *wording.facts(ticket, confidential=confidential)]
        if confidential and (phone := ticket.contact["phone"]):
            lines.append(wording.line(_("Phone"), phone))
        if ticket.incident:
            count = ticket.incident.tickets.count()
            lines.append(_("Tickets in this incident: %(count)d") % {"count": count})
        text = "\n".join([*lines, wording.link(ticket)])
    data = {"bot": bot.slug, "text": text, "ticket": ticket_data(ticket)}
    post(Alert(bot=bot, ticket=ticket, target=options.on_call, type=kind, title=title, text=text, data=data))


def alert_of_flags(*, bot: Bot, flags: list[Flag], options: DispatchSettings) -> Alert:
    """They have one reason, and have waited too long."""
    kind = Alert.Type.DANGER if flags[0].is_danger else Alert.Type.WAITING
    with translation.override(bot.language):
        title = wording.one_line(f"{kind.label} · {bot}", wording.LONGEST_TITLE)
        text = "\n".join([title, *wording.flag_facts(flags)])
    data = {"bot": bot.slug, "text": text, "ticket": None, "flags": [flag.pk for flag in flags]}
    alert = Alert(bot=bot, target=options.on_call, type=kind, title=title, text=text, data=data)
    post(alert)
    return alert


@transaction.atomic
def alert_of_trouble(*, alert: alerts.Alert, **signal: Any) -> None:
    """Receives `alert_raised`. The same trouble is told once in a while, however often it happens."""
    lock_bot(alert.bot.pk)
    bot, since = alert.bot, timezone.now() - timedelta(minutes=settings.SYSTEM_ALERT_PAUSE_MINUTES)
    told = Alert.objects.filter(bot=bot, trouble=alert.key, created_at__range=(since, timezone.now()))
    if not told.exists():
        _tell(bot, alert.text, trouble=alert.key)


@transaction.atomic
def send_test_alert(*, bot: Bot) -> None:
    _tell(bot, gettext_lazy("This is a test. Alerts arrive here."), trouble="test")


def _tell(bot: Bot, words: StrOrPromise, *, trouble: str) -> None:
    with translation.override(bot.language):
        text = storable(f"{bot}: {words}")
    alert = Alert(
        bot=bot, type=Alert.Type.SYSTEM, trouble=trouble, target=DispatchSettings.of(bot.pk).on_call
    )
    alert.title, alert.text = wording.one_line(text, wording.LONGEST_TITLE), text
    alert.data = {"bot": bot.slug, "text": text, "ticket": None}
    post(alert)
