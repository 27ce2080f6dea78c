from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import CharField, QuerySet
from django.db.models.functions import Cast

MARK = "[…]"  # stands where somebody's words stood, in any language


def erase_log_entries(rows: QuerySet[Any]) -> None:
    """The admin's log keeps who did what and when, without the name of what it was done to."""
    LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(rows.model),
        object_id__in=rows.values(pk_as_text=Cast("pk", CharField())),
    ).update(object_repr=MARK)
