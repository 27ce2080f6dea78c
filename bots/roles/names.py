"""“dee” and “Dee” are one name. Two accounts that already had both keep them, each by its own spelling."""

from django.contrib.auth.models import User

from common.text import folded


def spellings_of(name: str) -> list[str]:
    """The stored usernames that are this name. SQLite's `iexact` would know only ASCII."""
    wanted = folded(name)
    return [each for each in User.objects.values_list("username", flat=True) if folded(each) == wanted]


def stored_name(typed: str) -> str:
    """The username that is meant. If that is nobody's, every spelling still gives the same one."""
    spellings = spellings_of(typed)
    return typed if typed in spellings else min(spellings, default=folded(typed))
