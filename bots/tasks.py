from celery import shared_task

from bots import energy
from bots.lanes import draining, sweeping
from bots.platforms.connections import health


@shared_task
def drain(queue: str) -> None:
    draining.drain(queue)


@shared_task
def sweep() -> None:
    sweeping.sweep()


@shared_task
def recover_energy() -> None:
    energy.recover()


@shared_task
def alert_of_outages() -> None:
    health.alert_of_outages()
