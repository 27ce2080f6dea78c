from celery import shared_task

from bots import energy
from bots.lanes.drain import drain as drain_queue
from bots.lanes.sweep import sweep as sweep_lanes
from bots.lanes.wakeups import stand_by
from bots.platforms import health


@shared_task
def drain(queue: str) -> None:
    drain_queue(queue)
    while stand_by(queue):
        drain_queue(queue)


@shared_task
def sweep() -> None:
    sweep_lanes()


@shared_task
def recover_energy() -> None:
    energy.recover()


@shared_task
def alert_of_outages() -> None:
    health.alert_of_outages()
