"""Trying an agent from the admin. An uploaded picture is kept only while its run lasts."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.conf import settings
from django.core import signing
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.http import FileResponse, Http404, HttpRequest
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from agents.loop import run_agent
from agents.messages import Turn
from agents.models import Agent
from agents.pictures import MemoryPicture
from agents.trace import Result

PURPOSE = "playground"
LINK_SECONDS = 600
SALT = "agents.playground"


@dataclass(frozen=True)
class UploadedPicture(MemoryPicture):
    path: str

    def signed_url(self) -> str:
        token = signing.dumps([self.path, self.content_type], salt=SALT)
        return settings.PUBLIC_URL + reverse("playground-picture", args=[token])


def try_agent(*, agent: Agent, text: str, picture: MemoryPicture | None = None) -> Result:
    with _linkable(picture) as pictures:
        return run_agent(agent=agent, history=[Turn("1", "user", text, pictures)], purpose=PURPOSE)


@contextmanager
def _linkable(picture: MemoryPicture | None) -> Iterator[list[UploadedPicture]]:
    if picture is None:
        yield []
        return
    path = default_storage.save(f"playground/{secrets.token_hex(8)}", ContentFile(picture.content))
    try:
        yield [UploadedPicture(picture.name, picture.content_type, picture.content, path)]
    finally:
        default_storage.delete(path)


@require_safe
@never_cache
def serve_picture(request: HttpRequest, token: str) -> FileResponse:
    try:
        path, content_type = signing.loads(token, salt=SALT, max_age=LINK_SECONDS)
        return FileResponse(default_storage.open(path), content_type=content_type)
    except (signing.BadSignature, FileNotFoundError) as error:
        raise Http404 from error
