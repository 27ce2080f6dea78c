from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from bots.inbox.incoming import MAX_TEXT_LENGTH
from tickets.actions.staff_messages import LONGEST_TEXT
from tickets.models import Ticket
from tickets.models.categories import category_choices
from tickets.models.tickets import LOCATION_LENGTH
from tickets.site.settings import Site

EDITABLE = ("description", "location", "intent", "category", "priority", "emergency")


class Lines(forms.CharField):
    """Browsers send a line break as two characters, which is no edit."""

    widget = forms.Textarea(attrs={"rows": 2})

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.to_python(initial) != self.to_python(data)


class TicketForm(forms.Form):
    """The whole of a ticket's page, so that any button also saves what was typed."""

    version = forms.IntegerField(min_value=0, max_value=2**31 - 1, widget=forms.HiddenInput)
    description = Lines(label=_("Description"), required=False, max_length=10 * MAX_TEXT_LENGTH)
    location = forms.CharField(label=_("Location"), required=False, max_length=LOCATION_LENGTH)
    intent = forms.ChoiceField(label=_("Kind"), choices=Ticket.Kind.choices)
    category = forms.ChoiceField(label=_("Category"))
    priority = forms.TypedChoiceField(label=_("Priority"), choices=Ticket.Priority.choices, coerce=int)
    emergency = forms.BooleanField(label=_("Emergency"), required=False)

    letter = Lines(label=_("Write to the reporters"), required=False, max_length=LONGEST_TEXT)
    note = forms.CharField(label=_("Note or reason"), required=False, max_length=500)
    share_reason = forms.BooleanField(
        label=_("If I reject it, tell the reporters this reason"), required=False
    )
    other = forms.RegexField(
        r"^[#＃]?\d{1,18}$", label=_("Another ticket's number"), required=False, strip=True
    )

    def __init__(self, ticket: Ticket, data: Any = None) -> None:
        super().__init__(data, initial={name: getattr(ticket, name) for name in ("version", *EDITABLE)})
        category = self.fields["category"]
        assert isinstance(category, forms.ChoiceField)
        category.choices = category_choices(
            [*Site.of(ticket.conversation).builtin.categories, ticket.category]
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

    def over(self, newer: Ticket) -> "TicketForm":
        """The newer ticket, with all that was typed here kept on top."""
        return TicketForm(newer, {**self.cleaned_data, **TicketForm(newer).initial, **self.edits()})
