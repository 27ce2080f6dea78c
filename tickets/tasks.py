from celery import shared_task

from tickets.desk import expiring


@shared_task
def expire_contexts() -> None:
    expiring.expire_contexts()
