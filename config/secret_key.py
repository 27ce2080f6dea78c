"""A site does not run without the key that its secrets were stored under."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection, models, transaction
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from bots.models import Bot
from common.encrypted import Encrypted, ShortLivedSecretField, UnreadableSecret
from config.settings.environment import KEY_FILE, NEW_KEY, keep_new_key, key_is_given, stored_key


@dataclass(frozen=True)
class Secret:
    field: Any
    pk: Any

    @property
    def row(self) -> models.QuerySet[Any]:
        rows: models.QuerySet[Any] = self.field.model._base_manager.filter(pk=self.pk)
        return rows

    def __str__(self) -> str:
        model = self.field.model
        owner = self.row.defer(*(field.name for field in _secret_fields(model))).get()
        return f"{model._meta.verbose_name} “{owner}”: {self.field.verbose_name}"


def unreadable_secrets() -> list[Secret]:
    fields = [field for model in apps.get_models() for field in _secret_fields(model)]
    return [secret for field in fields for secret in _unreadable(field)]


def _secret_fields(model: type[models.Model]) -> list[Any]:
    fields = [] if model._meta.proxy else model._meta.local_concrete_fields
    return [
        each for each in fields if isinstance(each, Encrypted) and not isinstance(each, ShortLivedSecretField)
    ]


def _unreadable(field: Any) -> Iterator[Secret]:
    for pk, stored in field.model._base_manager.values_list("pk", Cast(field.name, models.TextField())):
        try:
            field.from_db_value(stored)
        except UnreadableSecret:
            yield Secret(field, pk)


def key_trouble() -> str:
    unreadable = unreadable_secrets()
    if key_is_missing() and (unreadable or Bot.objects.exists()):
        return _("This site's secret key is missing: %s.") % KEY_FILE
    if unreadable:
        return _("The secret key in %(place)s does not open these secrets: %(secrets)s.") % {
            "place": "GROUPDESK_SECRET_KEY" if key_is_given() else KEY_FILE,
            "secrets": "; ".join(map(str, unreadable)),
        }
    return ""


def how_to_mend() -> str:
    return _(
        "Put the site's own key back in that place, or in GROUPDESK_SECRET_KEY. Every backup has it: "
        "`unzip -p FILE secret_key` prints it. If it is lost for good, run `groupdesk forget_secrets`, "
        "and enter the secrets again."
    )


def refuse_another_key() -> None:
    """At the start of a process. A database that is down or not migrated is the process's own to report."""
    with suppress(DatabaseError):
        if trouble := key_trouble():
            raise CommandError(f"{trouble} {how_to_mend()}")
        _keep_the_key()
    connection.close()


@transaction.atomic
def forget(secrets: list[Secret]) -> None:
    """Empty them, and go on under the present key."""
    for secret in secrets:
        secret.row.update(**{secret.field.name: secret.field.get_default()})
    _keep_the_key()


def key_is_missing() -> bool:
    return settings.SECRET_KEY == NEW_KEY and not stored_key()


def _keep_the_key() -> None:
    if settings.SECRET_KEY == NEW_KEY:
        settings.SECRET_KEY = keep_new_key()
