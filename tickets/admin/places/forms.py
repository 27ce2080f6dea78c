"""The admin's forms: one place, a file, a pattern, and the confirmation of either's preview."""

from base64 import urlsafe_b64encode
from typing import Any

from cryptography.fernet import Fernet, InvalidToken
from django import forms
from django.core import signing
from django.core.exceptions import ValidationError
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from unfold import widgets

from bots.models import Bot
from bots.roles.limits import visible_to
from common.tables import Unreadable
from tickets.imports.places import headers, patterns
from tickets.imports.places.addresses import Address, full_names, style_of
from tickets.imports.places.cells import checked
from tickets.imports.places.changes import KINDS, preview
from tickets.imports.places.files import MOST_BYTES, BadList, Column, read_list
from tickets.intake.place import Role
from tickets.intake.register import key_of
from tickets.models import Location
from tickets.models.places import MOST_ALIASES, split_aliases

SALT = "tickets.imports.places"


class LocationForm(forms.ModelForm[Location]):
    class Meta:
        widgets = {"aliases": widgets.UnfoldAdminTextInputWidget}

    def clean_aliases(self) -> str:
        aliases = split_aliases(self.cleaned_data["aliases"])
        if len(aliases) > MOST_ALIASES:
            raise ValidationError(gettext("A place has at most %(count)d aliases.") % {"count": MOST_ALIASES})
        return ", ".join(map(checked, aliases))

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        data = self.cleaned_data
        bot, kind = (data.get(name) or getattr(self.instance, name) for name in ("bot", "kind"))
        parent, role = data["parent"], Role(kind)
        data["name"] = full_names({role: data["name"]}, style_of(bot.language))[role]
        if parent and parent.bot_id != bot.pk:
            self.add_error("parent", gettext("That place belongs to another bot."))
        elif parent and not (parent.holds_others and KINDS.index(parent.kind) < KINDS.index(kind)):
            self.add_error("parent", gettext("Choose a wider place, such as a building."))
        if not key_of(data["name"]):
            raise ValidationError({"name": gettext("A name needs a letter or a number.")})
        keys = set(map(key_of, (data["name"], *split_aliases(data["aliases"]))))
        for other in Location.objects.filter(bot=bot, parent=parent, kind=kind).exclude(pk=self.instance.pk):
            if not keys.isdisjoint((other.key, *map(key_of, split_aliases(other.aliases)))):
                raise ValidationError(gettext("%(place)s has this name already.") % {"place": other})


class ForBot(forms.Form):
    bot = forms.ModelChoiceField(Bot.objects.none(), label=_("Bot"), empty_label=None)
    replaces = forms.BooleanField(
        label=_("Remove the places that are not in this list"),
        required=False,
        widget=widgets.UnfoldBooleanWidget,
    )

    def __init__(self, user: Any, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        field: Any = self.fields["bot"]
        field.queryset = visible_to(user, Bot.objects.defer("credentials").order_by("id"))
        self.fields["replaces"] = self.fields.pop("replaces")


class ListForm(ForBot):
    """When it is valid, `merge` is what the list would change."""

    title: StrOrPromise
    notes: list[str] = []

    def addresses(self) -> list[Address]:
        raise NotImplementedError

    def clean(self) -> None:
        if self.errors:
            return
        bot, replaces = self.cleaned_data["bot"], self.cleaned_data["replaces"]
        try:
            addresses = self.addresses()
            self.merge = preview(bot=bot, addresses=addresses, replaces=replaces)
        except Unreadable as problems:
            raise ValidationError(str(problems).splitlines()) from None
        # The page carries what was read, so the file, with its owners and phones, is kept nowhere.
        self.signed = signing.dumps(addresses, salt=SALT, compress=True)


class FileForm(ListForm):
    title = _("Import a building list")
    kinds = {
        "": _("Not read"),
        **dict(Location.Kind.choices),
        headers.ADDRESS: _("Whole address, or name"),
        headers.NUMBER: _("House number"),
        headers.STREET: _("Street"),
        headers.PARENT: _("Lies in"),
        headers.ESTATE: _("Estate"),
        headers.TYPE: _("Type: flat or shared place"),
        headers.ALIASES: _("Aliases"),
        headers.BUILDING_ALIASES: _("The building's aliases"),
    }
    file = forms.FileField(
        label=_("Building list"),
        help_text=_(
            "CSV or XLSX, with headings such as Building, Entrance, Flat, Shared place and Aliases. "
            "Other columns, such as owners and phones, are not stored."
        ),
        widget=forms.FileInput(attrs={"accept": ".csv,.tsv,.txt,.xlsx"}),
    )
    is_question = False
    columns: dict[str, Column] = {}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # While its columns are asked about, the page carries the file, encrypted.
        self.sealed: str = self.data.get("sealed", "")
        self.fields["file"].required = not self.sealed

    def addresses(self) -> list[Address]:
        cipher = Fernet(urlsafe_b64encode(salted_hmac(SALT, "file", algorithm="sha256").digest()))
        file = self.cleaned_data["file"]
        try:
            data = file.read(MOST_BYTES + 1) if file else cipher.decrypt(self.sealed.encode())
            found = read_list(data, self._chosen())
        except InvalidToken:
            raise ValidationError(gettext("The preview is damaged. Make it again.")) from None
        except BadList as bad:
            self.columns, self.is_question = bad.columns, bad.is_question
            self.sealed = cipher.encrypt(data).decode()
            raise
        self.notes, self.columns, self.sealed = found.notes, found.columns, cipher.encrypt(data).decode()
        return found.addresses

    def _chosen(self) -> dict[str, str]:
        """The kind of each column that staff were asked about, by its heading."""
        kinds = {name: kind for name, kind in self.data.items() if kind in self.kinds}
        return {name.removeprefix("column:"): kinds[name] for name in kinds if name.startswith("column:")}


class NamesField(forms.CharField):
    def __init__(self, label: StrOrPromise, help_text: StrOrPromise) -> None:
        super().__init__(label=label, help_text=help_text, required=False, max_length=500)

    def clean(self, value: Any) -> list[str]:
        return patterns.expand(super().clean(value))


class PatternForm(ListForm):
    title = _("Make places from a pattern")
    buildings = NamesField(_("Buildings"), _("Such as “1-6, 8” or “Tower A-C”."))
    units = NamesField(_("Entrances of each building"), _("Such as “1-3”. Leave empty if there is only one."))
    floors = NamesField(
        _("Floors"), _("Such as “1-12, 15-18”. Leave empty if flats are numbered straight on.")
    )
    flats = NamesField(
        _("Flats of each floor"), _("On floor 12, “1-4” makes 1201 to 1204, and “A-D” 12A to 12D.")
    )
    shared = NamesField(_("Shared places of each building"), _("Such as “lift, lobby”."))

    def addresses(self) -> list[Address]:
        fields = "buildings", "units", "floors", "flats", "shared"
        names = {name: self.cleaned_data[name] for name in fields}
        if not (names["buildings"] or names["flats"] or names["shared"]):
            raise ValidationError(gettext("Name some buildings or flats."))
        return patterns.generate(**names, style=style_of(self.cleaned_data["bot"].language))


class ConfirmForm(ForBot):
    signed = forms.CharField()

    def clean_signed(self) -> list[Address]:
        try:
            listed = signing.loads(self.cleaned_data["signed"], salt=SALT)
        except signing.BadSignature:
            raise ValidationError(gettext("The preview is damaged. Make it again.")) from None
        return [Address({Role(role): name for role, name in names.items()}, *rest) for names, *rest in listed]
