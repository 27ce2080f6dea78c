from itertools import chain
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from bots.inbox.incoming import MAX_TEXT_LENGTH
from tickets.actions.assignments import assignee_of
from tickets.actions.holds import usual_day
from tickets.actions.notes import LONGEST_NOTE
from tickets.actions.staff_messages import LONGEST_TEXT
from tickets.models import ContactDetail, Ticket
from tickets.models.categories import category_choices
from tickets.models.contacts import DETAIL_LENGTH
from tickets.models.tickets import LOCATION_LENGTH, REASON_LENGTH
from tickets.pages.forms import DAY_INPUT
from tickets.site.people import Assignee, colleagues, crew
from tickets.site.settings import Site

EDITABLE = ("description", "location", "intent", "category", "priority", "emergency")


class Lines(forms.CharField):
    """Browsers send a line break as two characters, which is no edit."""

    widget = forms.Textarea(attrs={"rows": 2})

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.to_python(initial) != self.to_python(data)


class ContactFields(forms.Form):
    phone = forms.CharField(label=ContactDetail.Kind.PHONE.label, required=False, max_length=DETAIL_LENGTH)
    access = forms.CharField(label=ContactDetail.Kind.ACCESS.label, required=False, max_length=DETAIL_LENGTH)
    times = forms.CharField(label=ContactDetail.Kind.TIMES.label, required=False, max_length=DETAIL_LENGTH)

    @property
    def contact(self) -> dict[str, str]:
        return {kind: text for kind in ContactDetail.Kind.values if (text := self.cleaned_data.get(kind))}

    def offer(self, name: str, choices: Any) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices


class TicketForm(ContactFields):
    """The whole of a ticket's page, so that any button also saves what was typed."""

    version = forms.IntegerField(min_value=0, max_value=2**31 - 1, widget=forms.HiddenInput)
    description = Lines(label=_("Description"), required=False, max_length=10 * MAX_TEXT_LENGTH)
    location = forms.CharField(label=_("Location"), required=False, max_length=LOCATION_LENGTH)
    intent = forms.ChoiceField(label=_("Kind"), choices=Ticket.Kind.choices)
    category = forms.ChoiceField(label=_("Category"))
    priority = forms.TypedChoiceField(label=_("Priority"), choices=Ticket.Priority.choices, coerce=int)
    emergency = forms.BooleanField(label=_("Emergency"), required=False)

    letter = Lines(label=_("Write to the reporters"), required=False, max_length=LONGEST_TEXT)
    assignee = forms.ChoiceField(label=_("Assigned to"), required=False)
    hold_reason = forms.CharField(
        label=_("What is it waiting for?"), required=False, max_length=REASON_LENGTH
    )
    hold_until = forms.DateField(label=_("Until"), required=False, initial=usual_day, widget=DAY_INPUT)
    note = Lines(label=_("Note or reason"), required=False, max_length=LONGEST_NOTE)
    for_crew = forms.BooleanField(label=_("The crew sees it too"), required=False)
    share_reason = forms.BooleanField(
        label=_("If I reject it, tell the reporters this reason"), required=False
    )
    other = forms.RegexField(
        r"^[#＃]?\d{1,18}$", label=_("Another ticket's number"), required=False, strip=True
    )

    def __init__(self, ticket: Ticket, data: Any = None) -> None:
        bot, current = ticket.conversation.bot, assignee_of(ticket)
        initial = {name: getattr(ticket, name) for name in ("version", *EDITABLE)}
        super().__init__(data, initial=initial | {"assignee": _key(current) if current else ""})
        groups = {_("Crew"): crew(bot), _("Colleagues"): colleagues(bot)}
        offered = {_key(each): each for each in chain(*groups.values())}
        self.people = ({_key(current): current} if current else {}) | offered
        left = [(_key(current), current.name)] if current and _key(current) not in offered else []
        grouped = [
            (name, [(_key(each), each.name) for each in some]) for name, some in groups.items() if some
        ]
        self.offer("assignee", [("", _("Nobody")), *left, *grouped])
        self.fields["assignee"].show_hidden_initial = True
        self.offer(
            "category", category_choices([*Site.of(ticket.conversation).builtin.categories, ticket.category])
        )
        self.ticket = ticket

    def edits(self) -> dict[str, Any]:
        """What this person changed, measured against the version that they were shown."""
        seen = dict(self.initial)
        for event in self.ticket.events.filter(version__gt=self.cleaned_data["version"]).reverse():
            seen |= {name: old for name, (old, _new) in event.changes.items()}
        return {
            name: self.cleaned_data[name]
            for name in EDITABLE
            if self.fields[name].has_changed(seen[name], self[name].data)
        }

    @property
    def reassigns(self) -> bool:
        return "assignee" in self.data and "assignee" in self.changed_data

    def over(self, newer: Ticket) -> "TicketForm":
        """The newer ticket, with all that was typed here kept on top."""
        now = dict(TicketForm(newer).initial)
        chosen = {"assignee": self.cleaned_data["assignee"]} if self.reassigns else {}
        return TicketForm(
            newer, self.cleaned_data | now | self.edits() | chosen | {"initial-assignee": now["assignee"]}
        )


def _key(person: Assignee) -> str:
    return f"user {person.user_id}" if person.user_id else f"chat {person.id}"
