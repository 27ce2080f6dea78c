"""Deleting traces and summaries, which hold people's words."""

from django.db import transaction

from agents.models import Run, Summary


@transaction.atomic
def erase_label(*, label: str) -> None:
    """Delete every run and summary that carries this label."""
    Run.objects.labelled(label).delete()
    Summary.objects.labelled(label).delete()
