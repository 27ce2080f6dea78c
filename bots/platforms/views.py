from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.shortcuts import get_object_or_404
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from bots.models import Bot
from bots.platforms.base import platform_of
from bots.platforms.payloads import Payload

LARGEST_CALLBACK = 1024 * 1024


@csrf_exempt
@require_POST
def hook(request: HttpRequest, slug: str) -> HttpResponse:
    """A platform's callback. The platform's own code verifies it."""
    if (Payload(request.headers.get("Content-Length")).number or 0) > LARGEST_CALLBACK:
        return HttpResponse(status=413)
    platform = platform_of(get_object_or_404(Bot, slug=slug))
    if not platform.is_ready:
        return HttpResponseForbidden()
    with translation.override(platform.bot.language):
        return platform.callback(request)
