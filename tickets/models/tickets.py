from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, Self

from django.apps import apps
from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from agents.models import Run
from bots.models import Attachment, Conversation, Member, Message
from bots.models.conversations import ID_LENGTH, NAME_LENGTH
from tickets.intake.place import Doubt, Listing, Source
from tickets.intake.reader.privacy import DetailKind
from tickets.intake.reading import Fault, Intent
from tickets.intake.rules.state import OPEN, from_json, to_json

from .incidents import Incident
from .places import Location

if TYPE_CHECKING:
    from .history import TicketEvent

LOCATION_LENGTH = 255
REASON_LENGTH = 200
ANSWER_AWAITED = timedelta(days=1)  # after staff have written to a reporter
FAULT_COLUMNS = ("intent", "title", "description", "category", "emergency")
PENDING = ("incomplete", *OPEN)  # the desk still owes something


def tickets_group(bot_id: int) -> str:
    """Where open pages hear that a bot's queue has changed."""
    return f"tickets.{bot_id}"


class TicketQuerySet(models.QuerySet["Ticket"]):
    def open(self) -> Self:
        return self.filter(status__in=OPEN)

    def taken(self, is_taken: bool = True) -> "TicketQuerySet":
        return self.filter(taken_at__isnull=not is_taken)

    def assigned_to(self, user: Any) -> Self:
        return self.filter(assignee_user=user.pk)

    def pending(self) -> Self:
        return self.filter(status__in=PENDING)

    def overdue(self) -> Self:
        now = timezone.now()
        return self.pending().filter(
            models.Q(responded_at=None, respond_by__lte=now) | models.Q(resolve_by__lte=now)
        )

    def in_full(self) -> Self:
        """With all that `senders`, `photos` and the API need."""
        reporters = Reporter.objects.select_related("member")
        photos = Attachment.objects.defer("source", "upload")
        events = apps.get_model("tickets", "TicketEvent").objects
        joined = self.select_related("conversation__bot", "incident").defer("conversation__bot__credentials")
        return joined.prefetch_related(
            models.Prefetch("reporters", reporters),
            models.Prefetch("reporters__photos", photos),
            models.Prefetch("uploads", photos),
            models.Prefetch("events", events.filter(kind="crew_note"), to_attr="crew_notes"),
            "contact_details",
        )


class Ticket(models.Model):
    """One matter for the desk. Every write goes through `tickets.actions`."""

    class Status(models.TextChoices):
        INCOMPLETE = "incomplete", _("Incomplete")
        DRAFT = "draft", _("Draft")
        APPROVED = "approved", _("Approved")
        DISPATCHED = "dispatched", _("Dispatched")
        RESOLVED = "resolved", _("Resolved")
        REJECTED = "rejected", _("Rejected")
        CANCELLED = "cancelled", _("Cancelled")
        MERGED = "merged", _("Merged")

    class Kind(models.TextChoices):
        REPAIR = Intent.REPAIR.value, _("Repair")
        COMPLAINT = Intent.COMPLAINT.value, _("Complaint")
        REQUEST = Intent.REQUEST.value, _("Request")
        INQUIRY = Intent.INQUIRY.value, _("Inquiry")

    class LocationSource(models.TextChoices):
        SAID = Source.SAID.value, _("The reporter's words")
        NICKNAME = Source.NICKNAME.value, _("Assumed from the nickname")
        EARLIER_TICKET = Source.EARLIER_TICKET.value, _("Assumed from an earlier ticket")
        DEFAULT_BUILDING = Source.DEFAULT_BUILDING.value, _("Assumed from the group's building")
        REGISTER = Source.REGISTER.value, _("The site's register")
        NEIGHBOUR = Source.NEIGHBOUR.value, _("Given by somebody else in the group")
        POSTER = Source.POSTER.value, _("The poster that was scanned")
        STAFF = Source.STAFF.value, _("Staff")

    class LocationDoubt(models.TextChoices):
        UNKNOWN = Doubt.UNKNOWN.value, _("Not in the register")
        AMBIGUOUS = Doubt.AMBIGUOUS.value, _("Could be several places")

    class Reader(models.TextChoices):
        BUILTIN = "builtin", _("The built-in reader")
        MODEL = "model", _("The model")
        FALLBACK = "fallback", _("The built-in reader, as the model failed")
        AGENT = "agent", _("The agent")
        STAFF = "staff", _("Staff")
        UNREAD = "unread", _("Nobody yet: the message could not be read")

    class Flag(models.TextChoices):
        EDITED = "edited", _("A message was edited")
        RECALLED = "recalled", _("A message was recalled")
        ANSWERED = "answered", _("A reporter answered")
        CHASED = "chased", _("Chased")
        FIXED = "fixed", _("Said to be fixed")
        RESUMED = "resumed", _("Back from hold")
        DISPLEASED = "displeased", _("Rated badly")

    class Priority(models.IntegerChoices):
        LOW = 1, _("Low")
        NORMAL = 2, _("Normal")
        HIGH = 3, _("High")
        URGENT = 4, _("Urgent")

    conversation = models.ForeignKey(
        Conversation, models.PROTECT, related_name="tickets", db_index=False, verbose_name=_("conversation")
    )
    key = models.CharField(max_length=64, unique=True, editable=False)
    status = models.CharField(_("status"), max_length=12, choices=Status, default=Status.DRAFT)
    intent = models.CharField(_("kind"), max_length=12, choices=Kind, default=Kind.REPAIR)
    category = models.CharField(_("category"), max_length=50, default="other")
    title = models.CharField(_("title"), max_length=100, blank=True, default="", db_default="")
    description = models.TextField(_("description"), blank=True)
    emergency = models.BooleanField(_("emergency"), default=False)
    location = models.CharField(
        _("location"),
        max_length=LOCATION_LENGTH,
        blank=True,
        help_text=_("Enough for a worker to walk there."),
    )
    location_source = models.CharField(_("location from"), max_length=20, choices=LocationSource, blank=True)
    building = models.CharField(_("building"), max_length=LOCATION_LENGTH, blank=True, editable=False)
    at_home = models.BooleanField(default=False, editable=False)
    place = models.ForeignKey(
        Location, models.SET_NULL, null=True, editable=False, related_name="tickets", verbose_name=_("place")
    )
    location_doubt = models.CharField(max_length=10, choices=LocationDoubt, blank=True, editable=False)
    # What intake knows of the fault beyond the columns: its things, and the parts of its place.
    details = models.JSONField(default=dict, editable=False)
    reader = models.CharField(_("read by"), max_length=12, choices=Reader, default=Reader.BUILTIN)
    flag = models.CharField(_("needs a look"), max_length=10, choices=Flag, blank=True)
    answer = models.TextField(_("the agent's answer"), blank=True)
    incident = models.ForeignKey(
        Incident, models.SET_NULL, null=True, blank=True, related_name="tickets", verbose_name=_("incident")
    )
    # What people who are no reporters have said of it.
    remarks = models.ManyToManyField(Message, related_name="remarked_on", editable=False)
    uploads = models.ManyToManyField(Attachment, related_name="+", editable=False)  # photos of no reporter
    stands_alone = models.BooleanField(default=False, editable=False)  # staff took it out of an incident
    opened_at = models.DateTimeField(_("reported"), default=timezone.now, db_index=True)
    last_report_at = models.DateTimeField(default=timezone.now, editable=False)
    updated_at = models.DateTimeField(_("updated"), auto_now=True)

    version = models.PositiveIntegerField(default=1, editable=False)
    priority = models.PositiveSmallIntegerField(_("priority"), choices=Priority, default=Priority.NORMAL)
    reference = models.CharField(_("the other system's number"), max_length=100, blank=True, db_index=True)
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="merged", verbose_name=_("merged into")
    )
    taken_by = models.CharField(_("taken by"), max_length=255, blank=True)
    taken_by_user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    taken_at = models.DateTimeField(_("taken"), null=True, editable=False)
    # A colleague's username, with their account, or the sender id of one of the crew.
    assignee = models.CharField(max_length=ID_LENGTH, blank=True, default="", db_default="", editable=False)
    assignee_user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    assignee_name = models.CharField(
        _("assigned to"), max_length=NAME_LENGTH, blank=True, default="", db_default="", editable=False
    )
    job_links_ended = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    held_at = models.DateTimeField(null=True, editable=False)
    hold_reason = models.CharField(
        _("why it is on hold"),
        max_length=REASON_LENGTH,
        blank=True,
        default="",
        db_default="",
        editable=False,
    )
    # The time spent on hold, by which its deadline is put off.
    held_seconds = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    rating = models.PositiveSmallIntegerField(_("rating"), null=True, editable=False)
    reopened_at = models.DateTimeField(_("reopened"), null=True, editable=False)
    responded_at = models.DateTimeField(_("first response"), null=True, editable=False)
    approved_at = models.DateTimeField(_("approved"), null=True, editable=False)
    resolved_at = models.DateTimeField(_("resolved"), null=True, editable=False)
    respond_by = models.DateTimeField(_("respond by"), null=True, editable=False)
    resolve_by = models.DateTimeField(_("resolve by"), null=True, editable=False)
    # What `tickets.actions.timers` is to do next, and when.
    approve_at = models.DateTimeField(_("approves itself"), null=True, editable=False, db_index=True)
    held_until = models.DateTimeField(_("on hold until"), null=True, editable=False, db_index=True)
    announce_at = models.DateTimeField(null=True, editable=False, db_index=True)
    alert_at = models.DateTimeField(null=True, editable=False, db_index=True)

    objects = TicketQuerySet.as_manager()
    crew_notes: list["TicketEvent"]  # set by `in_full()`

    class Meta:
        verbose_name = _("ticket")
        verbose_name_plural = _("tickets")
        indexes = [
            models.Index(fields=["conversation", "last_report_at"], name="ticket_by_last_report"),
            models.Index(fields=["conversation", "at_home", "status"], name="ticket_by_conversation"),
            models.Index(fields=["building", "category", "opened_at"], name="ticket_by_building"),
            models.Index(fields=["status", "id"], name="ticket_by_status"),
            models.Index(fields=["flag"], name="ticket_by_flag"),
        ]

    def __str__(self) -> str:
        return _("Ticket #%(number)s") % {"number": self.pk}

    @property
    def fault(self) -> Fault:
        return from_json(Fault, self.details | {name: getattr(self, name) for name in FAULT_COLUMNS})

    def set_fault(self, fault: Fault) -> None:
        self.details = to_json(fault)
        for name in FAULT_COLUMNS:
            setattr(self, name, self.details.pop(name))
        place = fault.place
        self.location = place.text[:LOCATION_LENGTH] if place else ""
        self.location_source = place.source.value if place else ""
        listing = (place and place.listing) or Listing()
        self.place_id, self.location_doubt = listing.id, listing.doubt.value if listing.doubt else ""
        self.building = (listing.building or place.building)[:LOCATION_LENGTH] if place else ""
        self.at_home = bool(place and place.is_home)

    def clear_taker(self) -> None:
        self.taken_by, self.taken_by_user, self.taken_at = "", None, None

    @property
    def heading(self) -> str:
        """Tickets from before there were titles have none."""
        return self.title or Truncator(" ".join(self.description.split())).chars(60)

    @property
    def is_pending(self) -> bool:
        return self.status in PENDING

    @property
    def is_taken(self) -> bool:
        return self.taken_at is not None

    @property
    def is_held(self) -> bool:
        return self.held_at is not None

    @property
    def is_ordered(self) -> bool:
        return self.status in (self.Status.APPROVED, self.Status.DISPATCHED)

    @property
    def awaits_a_taker(self) -> bool:
        return self.emergency and self.is_pending and not self.is_taken

    @property
    def waiting_since(self) -> datetime:
        return self.reopened_at or self.opened_at

    @property
    def due_at(self) -> datetime | None:
        """The nearest deadline that it has still to meet."""
        deadlines = [None if self.responded_at else self.respond_by, self.resolve_by]
        return min(filter(None, deadlines), default=None) if self.is_pending else None

    @property
    def is_overdue(self) -> bool:
        return self.due_at is not None and self.due_at <= timezone.now()

    @property
    def location_assumed(self) -> bool:
        return self.location_source not in ("", Source.SAID, Source.STAFF)

    @property
    def location_unchecked(self) -> bool:
        """The register doubts it, and staff have not written it themselves."""
        return bool(self.location_doubt) and self.location_source != Source.STAFF

    @property
    def is_planned(self) -> bool:
        """A planned outage explains it, so it calls for no order."""
        return bool(self.incident and self.incident.planned)

    @property
    def senders(self) -> list[str]:
        return [reporter.member.external_id for reporter in self.reporters.all()]

    @property
    def photos(self) -> list[Attachment]:
        photos = {photo.pk: photo for reporter in self.reporters.all() for photo in reporter.photos.all()}
        photos |= {photo.pk: photo for photo in self.uploads.all()}
        return [photos[number] for number in sorted(photos)]

    @property
    def contact(self) -> dict[str, str]:
        """The private details by kind. Several of one kind are joined."""
        details = self.contact_details.all()
        return {kind: "; ".join(each.text for each in details if each.kind == kind) for kind in DetailKind}

    def messages(self) -> models.QuerySet[Message]:
        reported = Message.objects.filter(reports__ticket=self).values("pk")
        ids = reported.union(self.remarks.values("pk"), all=True)
        return Message.objects.filter(pk__in=ids).order_by("id")

    def runs(self) -> models.QuerySet[Run]:
        """The model calls that read its messages."""
        outcomes = self.messages().values_list("outcome", flat=True)
        ids = {each.get("reader_run") for each in outcomes} - {None}
        return Run.objects.filter(pk__in=ids).order_by("id")


class Reporter(models.Model):
    """One person's share of a ticket."""

    ticket = models.ForeignKey(Ticket, models.CASCADE, related_name="reporters", db_index=False)
    member = models.ForeignKey(
        Member, models.CASCADE, related_name="reports", db_index=False, verbose_name=_("sender")
    )
    messages = models.ManyToManyField(Message, related_name="reports", blank=True)
    photos = models.ManyToManyField(Attachment, related_name="reports", blank=True)
    language = models.CharField(max_length=10, blank=True, editable=False)
    last_report_at = models.DateTimeField(_("last heard from"), default=timezone.now)
    # Staff wrote to them: until then, what they say is taken as their answer.
    answers_until = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = _("reporter")
        verbose_name_plural = _("reporters")
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["ticket", "member"], name="one_reporter_a_member")]
        indexes = [models.Index(fields=["member", "last_report_at"], name="reporter_by_member")]

    def __str__(self) -> str:
        return str(self.member)
