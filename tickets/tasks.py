from celery import shared_task

from tickets.desk import expiring
from tickets.life import watching


@shared_task
def expire_contexts() -> None:
    expiring.expire_contexts()


@shared_task
def watch_tickets() -> None:
    watching.watch()
