from celery import shared_task

from bots import energy


@shared_task
def recover_energy() -> None:
    energy.recover()
