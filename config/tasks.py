from celery import shared_task

from config import retention


@shared_task
def apply_retention() -> None:
    retention.apply_retention()
