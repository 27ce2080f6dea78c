"""What a kind of target is. `settings.ORDER_TARGETS` names them."""

from abc import ABC, abstractmethod
from typing import ClassVar

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from bots.outbox.errors import PermanentError
from common import plugins
from tickets.models import OrderTarget
from tickets.models.orders import Parcel


class Target(ABC):
    label: ClassVar[StrOrPromise]
    fields: ClassVar[tuple[str, ...]] = ("options",)  # those of `OrderTarget` that it reads
    required: ClassVar[tuple[str, ...]] = ()

    def __init__(self, row: OrderTarget) -> None:
        self.row = row

    def check(self) -> None:
        """Raise a `ValidationError`, by field, for settings that cannot work."""
        if missing := [name for name in self.required if not getattr(self.row, name)]:
            raise ValidationError(dict.fromkeys(missing, _("This kind of target needs it.")))

    def deduplicates(self, parcel: Parcel) -> bool:
        """Whether it is harmless to send again what may have arrived."""
        return False

    @abstractmethod
    def send(self, parcel: Parcel) -> str | None:
        """Deliver it, or raise a `DeliveryError`. Returns the receiver's own number for it, if any."""


def plug_in(row: OrderTarget | None) -> Target:
    if row is None or row.kind not in settings.ORDER_TARGETS:
        raise PermanentError(_("Its target is gone, or of a kind that is not installed."))
    target: Target = plugins.load(settings.ORDER_TARGETS[row.kind])(row)
    return target
