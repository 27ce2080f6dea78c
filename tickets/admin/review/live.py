"""Tells open admin pages that a bot's tickets or flags have changed. They fetch the rest."""

from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from bots import live
from bots.models import Bot
from bots.roles.limits import visible_to
from bots.roles.sockets import StaffSocket
from tickets.models import Flag, Ticket
from tickets.models.tickets import tickets_group


@receiver(post_save, sender=Flag)
@receiver(post_save, sender=Ticket)
def publish_change(instance: Flag | Ticket, **details: Any) -> None:
    live.publish(tickets_group(instance.conversation.bot_id), {"type": "ticket.changed"})


class QueueSocket(StaffSocket):
    def groups_for(self, user: Any) -> list[str]:
        return [tickets_group(pk) for pk in visible_to(user, Bot.objects.values_list("pk", flat=True))]

    async def ticket_changed(self, event: dict[str, Any]) -> None:
        await self.send_json({"changed": True})
