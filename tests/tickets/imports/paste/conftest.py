from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from tests.support.pipeline import drain
from tests.support.staff import signed_in
from tickets.pipeline.expiry import expire_contexts


class Box:
    """A dispatcher at the paste box, on a clock that the test moves."""

    def __init__(self, bot, monkeypatch):
        self.bot, self.client, self.monkeypatch = bot, signed_in("dispatcher", bot), monkeypatch

    def post(self, text, photos=(), **fields):
        files = [SimpleUploadedFile(f"{number}.png", data) for number, data in enumerate(photos)]
        data = {"group": f"new:{self.bot.pk}", "title": "枫林苑业主群", "text": text, "photos": files}
        return self.client.post("/admin/paste/", data | fields)

    def paste(self, text, **fields):
        response = self.post(text, **fields)
        assert response.status_code == 302, response.context["form"].errors
        self.address = response.url.partition("#")[0]
        return self.look()

    def look(self):
        drain()
        return self.client.get(self.address).context["results"]

    def press(self, **button):
        path, _, query = self.address.partition("?")
        return self.client.post(f"{path}act/?{query}", button)

    def wait(self, **length):
        before = timezone.now
        self.monkeypatch.setattr(timezone, "now", lambda: before() + timedelta(**length))
        expire_contexts()


@pytest.fixture
def box(bot, monkeypatch):
    return Box(bot, monkeypatch)
