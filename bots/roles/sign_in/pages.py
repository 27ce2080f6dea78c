from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminTextInputWidget


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Code"),
        max_length=100,
        widget=UnfoldAdminTextInputWidget({"autocomplete": "one-time-code", "autocapitalize": "none"}),
    )


def turn_back(request: HttpRequest, reason: object) -> HttpResponse:
    messages.error(request, str(reason))
    return redirect("admin:own_sign_in" if request.user.is_authenticated else "admin:login")


def start_again(request: HttpRequest) -> HttpResponse:
    """Somebody who is signed in has only pressed Back."""
    if request.user.is_authenticated:
        return redirect("admin:index")
    return turn_back(request, _("This sign-in has run out. Please start again."))
