from celery import shared_task

from bots.models import Bot
from tickets.actions import flags, locations, timers
from tickets.pipeline import expiry


@shared_task
def expire_contexts() -> None:
    expiry.expire_contexts()


@shared_task
def watch_tickets() -> None:
    timers.watch()


@shared_task
def watch_flags() -> None:
    flags.watch_flags()


@shared_task
def link_tickets(bot_id: int) -> None:
    for bot in Bot.objects.filter(pk=bot_id):
        locations.link_tickets(bot=bot)
