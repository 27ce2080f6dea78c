import re
from contextlib import suppress
from pathlib import PurePath

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from bots.attachments import files, links
from bots.attachments.errors import Unavailable
from bots.attachments.formats import UNPLAYABLE, Content
from bots.models import Attachment
from bots.roles.limits import visible_to
from common.deadlines import release_connection

PICTURE_TYPES = {"png": "image/png", "jpg": "image/jpeg"}
RANGE = re.compile(r"bytes=(\d{1,12})-(\d{0,12})")


@require_safe
def attachment_file(request: HttpRequest, pk: int) -> HttpResponse:
    expires, signature = request.GET.get("expires", ""), request.GET.get("signature", "")
    stored = Attachment.objects.filter(state=Attachment.State.STORED)
    if not links.is_valid(attachment_id=pk, expires=expires, signature=signature):
        if not request.user.has_perm("bots.view_attachment"):
            raise PermissionDenied
        stored = visible_to(request.user, stored)
    return file_response(request, get_object_or_404(stored, pk=pk))


def file_response(request: HttpRequest, attachment: Attachment) -> HttpResponse:
    """For a view that has checked who asks."""
    small = request.GET.get("size") == "thumbnail" and attachment.kind == Attachment.Kind.PHOTO
    release_connection()
    try:
        if small and not attachment.thumbnail:
            with suppress(OSError, Unavailable):  # without one, the photo itself is served
                files.add_thumbnail(attachment)
        content = _content(attachment, small=small)
    except FileNotFoundError:
        raise Http404 from None

    response = _ranged(content, request.headers.get("Range", ""))
    disposition = content_disposition_header(
        content.content_type in UNPLAYABLE, f"{attachment.kind}-{attachment.pk}.{content.extension}"
    )
    response["Content-Disposition"] = disposition or "inline"
    response["X-Content-Type-Options"] = "nosniff"
    response["Content-Security-Policy"] = "default-src 'none'; img-src 'self'; media-src 'self'"
    response["Cache-Control"] = f"private, max-age={links.LINK_SECONDS}"
    return response


def _content(attachment: Attachment, *, small: bool) -> Content:
    file = attachment.thumbnail if small and attachment.thumbnail else attachment.file
    with file.storage.open(file.name or "") as stored:
        data = stored.read()
    extension = PurePath(file.name or "").suffix[1:]
    return Content(data, PICTURE_TYPES.get(extension, attachment.content_type), extension)


def _ranged(content: Content, header: str) -> HttpResponse:
    """Safari plays sound only from a server that answers ranges."""
    response = HttpResponse(content.data, content.content_type, headers={"Accept-Ranges": "bytes"})
    if asked := RANGE.fullmatch(header):
        size = len(content.data)
        first, last = int(asked[1]), min(int(asked[2] or size), size - 1)
        if first <= last:
            response.status_code, response.content = 206, content.data[first : last + 1]
            response["Content-Range"] = f"bytes {first}-{last}/{size}"
    return response
