"""The second step, and setting it up."""

import re
import secrets

from django.contrib import messages
from django.contrib.auth import authenticate
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from bots.models import SecondStep
from bots.roles.second_step import Offer, is_paused, turn_on
from bots.roles.sign_in.pages import CodeForm, start_again
from bots.roles.sign_in.progress import finish, fresh_user, halfway_user
from common.admin import admin_page
from common.errors import Refused


@sensitive_post_parameters()
def second_step(request: HttpRequest) -> HttpResponse:
    if (user := halfway_user(request)) is None:
        return start_again(request)
    if not hasattr(user, "second_step"):
        return _set_up(request, user, is_required=True)
    form = CodeForm(request.POST or None)
    form.fields["code"].widget.attrs["autofocus"] = True
    if form.is_valid():
        # By way of the backends, so that the lock-out counts wrong codes with wrong passwords.
        passed = authenticate(request, username=user.username, code=form.cleaned_data["code"])
        step = SecondStep.objects.get(user=user)
        if passed:
            response = finish(request, user)
            if (left := len(step.recovery_hashes)) < len(user.second_step.recovery_hashes):
                said = _("Recovery codes left: %d. Set up a new phone under “How you sign in”.")
                messages.warning(request, said % left)
            return response
        if is_paused(step):
            form.add_error(
                "code", _("There were too many wrong codes. Wait 15 minutes, or use a recovery code.")
            )
        else:
            form.add_error("code", _("That code is wrong, or has been used. Wait for the app's next one."))
    return admin_page(request, "bots/sign_in/code.html", {"title": _("Two-step sign-in"), "form": form})


@sensitive_post_parameters()
def set_up(request: HttpRequest) -> HttpResponse:
    user = fresh_user(request)
    return _set_up(request, user, is_required=False) if user else redirect("admin:own_sign_in")


def _set_up(request: HttpRequest, user: User, *, is_required: bool) -> HttpResponse:
    """The recovery codes are shown before they count, so no lost page can leave somebody without them."""
    import segno

    offer = Offer(user, request.session.setdefault("offer", secrets.token_hex()))
    form = CodeForm(request.POST or None)
    form.fields["code"].widget.attrs["autofocus"] = form.is_bound  # on a phone its error is off the screen
    if form.is_valid():
        try:
            turn_on(offer=offer, code=form.cleaned_data["code"], session_key=request.session.session_key)
        except Refused as reason:
            form.add_error("code", str(reason))
        else:
            del request.session["offer"]
            messages.success(request, _("Two-step sign-in is on."))
            return finish(request, user) if is_required else redirect("admin:own_sign_in")
    context = {
        "title": _("Set up two-step sign-in"),
        "form": form,
        "offer": offer,
        "key": " ".join(re.findall("....", offer.key)),
        "qr_code": segno.make_qr(offer.uri).svg_data_uri(light="white", omitsize=True),
        "is_required": is_required,
    }
    return admin_page(request, "bots/sign_in/set_up.html", context)
