from typing import NamedTuple

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from bots.models import Member, Message
from tickets.models.categories import category_label

from .tickets import Ticket


class Difference(NamedTuple):
    """One field before and after, as staff read it."""

    field: str
    label: str
    old: str
    new: str

    @classmethod
    def of(cls, name: str, old: object, new: object) -> "Difference":
        field = Ticket._meta.get_field(name)
        assert isinstance(field, models.Field)

        def shown(value: object) -> str:
            if isinstance(value, bool):
                return gettext("Yes") if value else gettext("No")
            if name == "category":
                return category_label(str(value))
            return "" if value is None else str(dict(field.flatchoices).get(value, value))

        return cls(name, str(field.verbose_name), shown(old), shown(new))


class TicketEvent(models.Model):
    """One line of a ticket's history."""

    class Kind(models.TextChoices):
        REPORTED = "reported", _("Reported")
        AMENDED = "amended", _("Amended by a reporter")
        ADDED = "added", _("A flagged message was added")
        REMARKED = "remarked", _("Somebody else added to it")
        CHASED = "chased", _("Chased")
        FIXED = "fixed", _("Said to be fixed")
        EDITED = "edited", _("Edited")
        TAKEN = "taken", _("Taken")
        RELEASED = "released", _("Given back")
        APPROVED = "approved", _("Approved")
        DISPATCHED = "dispatched", _("Dispatched")
        RESOLVED = "resolved", _("Resolved")
        REJECTED = "rejected", _("Rejected")
        DISMISSED = "dismissed", _("Dismissed as no report")
        FALSE_ALARM = "false_alarm", _("Marked as a false alarm")
        CANCELLED = "cancelled", _("Cancelled")
        REOPENED = "reopened", _("Reopened")
        MERGED = "merged", _("Merged into another ticket")
        UNMERGED = "unmerged", _("Merge undone")
        ABSORBED = "absorbed", _("Another ticket was merged into it")
        PARTED = "parted", _("A merged ticket was taken out again")
        WROTE = "wrote", _("Wrote to the reporters")
        ANSWERED = "answered", _("A reporter answered")
        ASSIGNED = "assigned", _("Assigned")
        HELD = "held", _("Put on hold")
        RESUMED = "resumed", _("Back from hold")
        NOTED = "noted", _("Note for staff")
        CREW_NOTE = "crew_note", _("Note for the crew")
        CONTACT = "contact", _("Private details changed")
        UPLOADED = "uploaded", _("Photos added")
        RATED = "rated", _("Rated")
        ERASED = "erased", _("A person was erased, with their words and details")

    class Via(models.TextChoices):
        ADMIN = "admin", _("In the admin")
        API = "api", _("Through the API")
        CHAT = "chat", _("In chat")
        PAGE = "page", _("On the reporter's page")
        JOB = "job", _("On the fitter's page")
        SYSTEM = "system", _("Automatically")

    ticket = models.ForeignKey(Ticket, models.CASCADE, related_name="events", verbose_name=_("ticket"))
    kind = models.CharField(_("what happened"), max_length=12, choices=Kind)
    at = models.DateTimeField(_("when"), default=timezone.now)
    via = models.CharField(_("how"), max_length=10, choices=Via)
    # Staff's name outlasts their account. A reporter's is not copied, so it goes when they are erased.
    name = models.CharField(_("who"), max_length=255, blank=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    message = models.ForeignKey(Message, models.SET_NULL, null=True, related_name="ticket_events")
    note = models.TextField(_("note"), blank=True)
    changes = models.JSONField(default=dict, editable=False)  # {field: [old, new]}
    details = models.JSONField(default=dict, editable=False)
    version = models.PositiveIntegerField(editable=False)  # the ticket's, afterwards
    # Its place in the API's feed of events, given when the feed is next read.
    position = models.BigIntegerField(null=True, editable=False, db_index=True)

    class Meta:
        verbose_name = _("history entry")
        verbose_name_plural = _("history")
        ordering = ["id"]
        default_permissions = ("view",)
        indexes = [models.Index(fields=["kind", "at"], name="ticket_event_by_kind")]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def who(self) -> str:
        return self.name or str(self.member or self.get_via_display())

    @property
    def differences(self) -> list[Difference]:
        return [Difference.of(name, old, new) for name, (old, new) in self.changes.items()]


class EventFeed(models.Model):
    """One row, with the last position that the feed has given out."""

    last_position = models.BigIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.last_position)
