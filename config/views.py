import shutil
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views import defaults
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.views import APIView

from bots.api.auth import scope_of

LEAST_FREE_BYTES = 1024 * 1024


def health(request: HttpRequest) -> JsonResponse:
    """Ready means that a message can be stored. The broker is not needed for that."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM bots_lane LIMIT 1")
    except DatabaseError:
        return JsonResponse({"status": "the database is unreachable or not migrated"}, status=503)
    if shutil.disk_usage(settings.DATA_DIR).free < LEAST_FREE_BYTES:
        return JsonResponse({"status": "the disk is full"}, status=503)
    return JsonResponse({"status": "ok"})


@extend_schema(exclude=True)
class Metrics(APIView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """Scrapers do not ask for JSON, which only a refusal is."""
        return super().perform_content_negotiation(request, force=True)

    def get(self, request: Request) -> HttpResponse:
        if scope_of(request):
            raise PermissionDenied("These figures are the whole site's. Use a token that reaches every bot.")
        # Only a site that is scraped loads these.
        from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

        from config.metrics import SiteCollector

        return HttpResponse(generate_latest(SiteCollector()), content_type=CONTENT_TYPE_PLAIN_0_0_4)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": "There is no such route. See /api/v1/docs/."}, status=404)
    return defaults.page_not_found(request, exception)
