from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views import defaults


def health(request: HttpRequest) -> JsonResponse:
    """Ready means that a message can be stored. The broker is not needed for that."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM bots_lane LIMIT 1")
    except DatabaseError:
        return JsonResponse({"status": "the database is unreachable or not migrated"}, status=503)
    return JsonResponse({"status": "ok"})


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": "There is no such route. See /api/v1/docs/."}, status=404)
    return defaults.page_not_found(request, exception)
