"""Staff write once, and each chosen group gets it once: now, or at a set time."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from bots.conversations import lock_conversation
from bots.models import Bot, Conversation
from bots.outbox.replies import say
from bots.platforms.base import platform_of
from common.errors import Refused
from tickets.actions.actors import Actor
from tickets.models import Announcement

REPEAT = timedelta(minutes=1)  # the same again within this time is a second click, or a caller's retry


def residents_groups(bot: Bot) -> QuerySet[Conversation]:
    """Its groups that collect reports, which leaves out those of staff and crew."""
    return bot.conversations.filter(is_direct=False).exclude(intake__enabled=False)


def audience(bot: Bot, chosen: Iterable[Conversation]) -> set[Conversation]:
    groups = set(chosen) or set(residents_groups(bot))
    if not bot.enabled:
        raise Refused(_("This bot is switched off."))
    if not groups:
        raise Refused(_("This bot is in no group yet."))
    if strangers := sorted(str(each) for each in groups if each.bot_id != bot.pk):
        raise Refused(_("These groups belong to another bot: %(names)s.") % {"names": ", ".join(strangers)})
    return groups


@transaction.atomic
def announce(*, draft: Announcement, groups: Iterable[Conversation] = (), actor: Actor) -> Announcement:
    """Save a new one, or the changes to one that still waits, and send it if its time has come."""
    chosen = audience(draft.bot, groups)
    if draft.pk and not Announcement.objects.select_for_update().filter(pk=draft.pk, sent_at=None).first():
        raise Refused(_("This announcement has already been sent."))
    lock_conversation(min(chosen, key=lambda each: each.pk))  # so that a repeat waits, and finds this one
    alike = draft.bot.announcements.filter(text=draft.text, send_at=draft.send_at)
    for earlier in () if draft.pk else alike.filter(created_at__gt=timezone.now() - REPEAT):
        if set(earlier.conversations.all()) == chosen:
            return earlier
    draft.by = actor.name[:255]
    draft.save()
    draft.conversations.set(chosen)
    if draft.send_at is None or draft.send_at <= timezone.now():
        _send(draft)
    return draft


def send_announcements() -> None:
    due = Announcement.objects.filter(sent_at=None, send_at__lte=timezone.now(), bot__enabled=True)
    for number in due.order_by("send_at", "id").values_list("pk", flat=True):
        with transaction.atomic():
            if announcement := due.select_for_update(of=["self"]).filter(pk=number).first():
                _send(announcement)


def _send(announcement: Announcement) -> None:
    unprompted = platform_of(announcement.bot).sends_unprompted
    for group in announcement.conversations.select_related("bot").order_by("id"):
        lock_conversation(group)
        reply = say(
            conversation=group,
            text=announcement.text,
            message=None if unprompted else group.messages.last(),
            subject=f"announcement:{announcement.pk}",
        )
        announcement.replies.add(reply, *reply.later_parts)
    announcement.sent_at = timezone.now()
    announcement.save(update_fields=["sent_at"])
