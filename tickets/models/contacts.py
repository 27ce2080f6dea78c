from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bots.models import Member
from tickets.intake.reader.privacy import DetailKind

from .tickets import Ticket

DETAIL_LENGTH = 300


class ContactDetail(models.Model):
    """How to reach a reporter or get in. It is for staff and the crew, never for a group or a model.

    Details are only added to, so that nobody who has seen the reporter's link can replace one.
    """

    class Kind(models.TextChoices):
        NAME = DetailKind.NAME.value, _("Contact")
        PHONE = DetailKind.PHONE.value, _("Phone")
        ACCESS = DetailKind.ACCESS.value, _("Getting in")
        TIMES = DetailKind.TIMES.value, _("Times that suit")

    ticket = models.ForeignKey(Ticket, models.CASCADE, related_name="contact_details")
    kind = models.CharField(max_length=10, choices=Kind)
    text = models.CharField(max_length=DETAIL_LENGTH)
    # Who typed it, if it came from a chat.
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    added_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        ordering = ["id"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.get_kind_display()
