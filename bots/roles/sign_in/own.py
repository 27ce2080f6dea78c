"""“How you sign in”, in everybody's own menu."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from bots.models import OidcIdentity, SecondStep, SignInSettings
from bots.roles.second_step import turn_off
from bots.roles.sign_in.first_step import visit_provider
from bots.roles.sign_in.progress import fresh_user
from common.admin import admin_page


def own_sign_in(request: HttpRequest) -> HttpResponse:
    options, user = SignInSettings.current(), fresh_user(request)
    if user and "connect" in request.POST:
        return visit_provider(request, connects=True)
    if user and "turn_off" in request.POST and not options.require_two_steps:
        turn_off(user=user, session_key=request.session.session_key)
        messages.success(request, _("Two-step sign-in is off."))
        return redirect("admin:own_sign_in")
    identities = OidcIdentity.objects.filter(issuer__startswith=options.oidc_issuer.rstrip("/"))
    context = {
        "title": _("How you sign in"),
        "options": options,
        "is_fresh": user is not None,
        "step": SecondStep.objects.filter(user=request.user.pk).first(),
        "is_connected": identities.filter(user=request.user.pk).exists(),
    }
    return admin_page(request, "bots/sign_in/own.html", context)


def menu(request: HttpRequest) -> list[dict[str, str]]:
    links = [{"title": _("How you sign in"), "link": reverse("admin:own_sign_in")}]
    if request.user.is_authenticated and request.user.has_usable_password():
        links.insert(0, {"title": _("Change password"), "link": reverse("admin:password_change")})
    return links
