from celery import shared_task

from bots.models import Bot
from tickets.desk import expiring
from tickets.life import watching
from tickets.places import linking


@shared_task
def expire_contexts() -> None:
    expiring.expire_contexts()


@shared_task
def watch_tickets() -> None:
    watching.watch()


@shared_task
def link_tickets(bot_id: int) -> None:
    for bot in Bot.objects.filter(pk=bot_id):
        linking.link_tickets(bot=bot)
