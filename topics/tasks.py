from celery import shared_task

from topics import mappings


@shared_task
def delete_expired_mappings() -> None:
    mappings.delete_expired()
