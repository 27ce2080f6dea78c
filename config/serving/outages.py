"""A request that meets a full disk or a failing database is refused with the cause, and may come again."""

import logging

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _

from bots.lanes.outages import DATABASE_FAILURES
from common import disk

logger = logging.getLogger(__name__)

RETRY_SECONDS = 5
DISK_IS_FULL = _("The server's disk is full, so this was not saved. Try again later.")
DATABASE_IS_DOWN = _("The server's database is unavailable. Try again later.")


class RefuseDuringOutages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if disk.is_full(error):
            logger.error("the disk is full")
            reason = str(DISK_IS_FULL)
        elif isinstance(error, DATABASE_FAILURES):
            logger.error("the database failed", exc_info=error)
            reason = str(DATABASE_IS_DOWN)
        else:
            return None
        if request.get_preferred_type(["application/json", "text/html"]) == "text/html":
            response = HttpResponse(reason, content_type="text/plain; charset=utf-8", status=503)
        else:
            response = JsonResponse({"detail": reason}, status=503)
        response["Retry-After"] = RETRY_SECONDS
        return response
