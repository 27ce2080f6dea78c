from celery import shared_task

from bots.lanes import draining, sweeping


@shared_task
def drain(queue: str) -> None:
    draining.drain(queue)


@shared_task
def sweep() -> None:
    sweeping.sweep()
