from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as _registers_users  # noqa: F401
from django.contrib.auth.models import Group, User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold import widgets

from bots.admin.buttons import ButtonAdmin, button
from bots.models import Account, Bot, Role, SignInSettings
from bots.roles import oidc
from bots.roles.accounts import save_account
from bots.roles.limits import reach_of
from bots.roles.names import spellings_of
from bots.roles.second_step import turn_off
from common.secret_forms import SecretField

admin.site.unregister([User, Group])


class OwnAccountForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        labels = {"first_name": _("Full name"), "username": _("Username"), "is_active": _("May sign in")}
        help_texts = {
            "username": _("What they sign in with. No spaces. Capitals make no difference."),
            "email": _("Single sign-on finds the account by it."),
            "is_active": _("Switch it off when somebody leaves. The record of their work stays."),
        }

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if name != self.instance.username and set(spellings_of(name)) - {self.instance.username}:
            raise ValidationError(_("Another account has this name. Capitals make no difference."))
        return name

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        others = User.objects.filter(email__iexact=email, is_active=True).exclude(pk=self.instance.pk)
        if email and "email" in self.changed_data and others.exists():
            raise ValidationError(_("Another account has this address."))
        return email


class AccountForm(OwnAccountForm):
    new_password = SecretField(
        label=_("Password"),
        strip=False,
        max_length=200,
        required=True,
        help_text=_("At least 8 characters. They can change it after signing in."),
    )
    role = forms.ChoiceField(
        label=_("Role"),
        choices=Role.choices,
        initial=Role.DISPATCHER,
        widget=widgets.UnfoldAdminRadioSelectWidget,
        help_text=_(
            "Read-only staff see tickets and conversations. Dispatchers also handle and answer them. "
            "Owners also change settings and staff accounts."
        ),
    )
    all_bots = forms.BooleanField(
        label=_("Every bot"),
        required=False,
        initial=True,
        widget=widgets.UnfoldBooleanSwitchWidget,
        help_text=_("Switch it off to choose the bots whose tickets and conversations they see."),
    )
    bots = forms.ModelMultipleChoiceField(
        Bot.objects.all(),
        label=_("Only these bots"),
        required=False,
        widget=widgets.UnfoldAdminCheckboxSelectMultipleWidget,
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.pk:
            self.initial.update(zip(("role", "all_bots", "bots"), _given(self.instance), strict=True))
            self.fields["new_password"].required = False
            self.fields["new_password"].help_text = _("Leave it empty to keep the present one.")
        elif "email" in self.fields:
            self.fields["new_password"].required = False
            self.fields["new_password"].help_text = _("Leave it empty if they use only single sign-on.")

    def clean_new_password(self) -> str:
        if password := self.cleaned_data["new_password"]:
            validate_password(password)
        return str(password)

    def clean(self) -> None:
        super().clean()
        if not (
            self.instance.pk or self.errors or self.cleaned_data["new_password"] or self.cleaned_data["email"]
        ):
            self.add_error("new_password", _("Give a password or an email address."))
        if self.cleaned_data.get("all_bots"):
            self.cleaned_data["bots"] = None
        elif "bots" not in self.errors and not self.cleaned_data["bots"]:
            self.add_error("bots", _("Choose at least one bot."))


class LimitedOwnersForm(AccountForm):
    all_bots = None  # type: ignore[assignment]


def _given(account: Account) -> tuple[str, bool, list[Bot]]:
    if account.is_superuser:
        return Role.OWNER, True, []
    if access := getattr(account, "access", None):
        return access.role, access.all_bots, list(access.bots.all())
    return "", False, []


@admin.register(Account)
class AccountAdmin(ButtonAdmin):
    list_display = [
        "__str__",
        "username",
        "role_held",
        "bots_held",
        "may_sign_in",
        "has_two_steps",
        "last_login",
    ]
    search_fields = ["username", "first_name"]
    ordering = ["-is_active", "username"]
    actions = None
    can_delete = False
    conditional_fields = {"bots": "typeof all_bots == 'undefined' || !all_bots"}
    readonly_fields = ["role_held", "bots_held", "why_fixed", "two_steps", "single_sign_on"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Account]:
        accounts: QuerySet[Account] = super().get_queryset(request)
        return accounts.select_related("access", "second_step").prefetch_related("access__bots")

    def get_fields(self, request: HttpRequest, obj: Account | None = None) -> list[str]:
        names = ["first_name", "username", *(["email"] if SignInSettings.current().oidc_issuer else [])]
        if obj and obj.pk == request.user.pk:
            return [*names, "role_held", "bots_held", "why_fixed"]
        bots = ["bots"] if reach_of(request.user).is_limited else ["all_bots", "bots"]
        later = ["is_active", "two_steps"] if obj else []
        connected = ["single_sign_on"] if hasattr(obj, "oidc_identity") else []
        return [*names, "new_password", "role", *bots, *later, *connected]

    def get_form(self, request: HttpRequest, obj: Account | None = None, **options: Any) -> Any:
        if obj and obj.pk == request.user.pk:
            options["form"] = OwnAccountForm
        else:
            options["form"] = LimitedOwnersForm if reach_of(request.user).is_limited else AccountForm
        return super().get_form(request, obj, **options)

    def save_model(self, request: HttpRequest, obj: Account, form: Any, change: bool) -> None:
        if obj.pk == request.user.pk:
            obj.save(update_fields=["first_name", "username", "email"])
        else:
            role, bots, password = (form.cleaned_data[name] for name in ("role", "bots", "new_password"))
            save_account(by=request.user, account=obj, role=role, bots=bots, password=password)
            if password or "email" in form.changed_data:  # whoever had the old one may have connected theirs
                oidc.disconnect(user=obj)

    def press(self, request: HttpRequest, pk: int, name: str) -> HttpResponse:
        if pk == request.user.pk:  # their own page asks for a fresh sign-in
            raise PermissionDenied
        return super().press(request, pk, name)

    @admin.display(description=_("Two-step sign-in"), boolean=True)
    def has_two_steps(self, account: Account) -> bool:
        return hasattr(account, "second_step")

    @admin.display(description=_("Two-step sign-in"))
    def two_steps(self, account: Account) -> str:
        if self.has_two_steps(account):
            return self.show_button("reset_two_steps", account)
        return gettext("Not set up")

    @button(
        _("Reset it, for a lost phone"),
        confirm=_("They will be signed out, and can then sign in without a code. Go on?"),
    )
    def reset_two_steps(self, account: Account) -> str:
        turn_off(user=account)
        return gettext("They can sign in without a code, and set it up again.")

    @admin.display(description=_("Single sign-on"))
    def single_sign_on(self, account: Account) -> str:
        return self.show_button("disconnect", account)

    @button(_("Disconnect"))
    def disconnect(self, account: Account) -> str:
        oidc.disconnect(user=account)
        return gettext("It is disconnected. Whoever has the account's email address can connect again.")

    @admin.display(description=_("Role"))
    def role_held(self, account: Account) -> str:
        role = _given(account)[0]
        return str(Role(role).label) if role else gettext("None yet")

    @admin.display(description=_("bots"))
    def bots_held(self, account: Account) -> str:
        all_bots, bots = _given(account)[1:]
        return gettext("Every bot") if all_bots else ", ".join(map(str, bots))

    @admin.display(description=_("May sign in"), boolean=True, ordering="is_active")
    def may_sign_in(self, account: Account) -> bool:
        return account.is_active

    @admin.display(description=_("This is you"))
    def why_fixed(self, account: Account) -> str:
        return gettext("Only another owner can change your role. Your password is in your own menu.")
