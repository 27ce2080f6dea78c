import hashlib
import io
import random
import threading

import pillow_heif
import pytest
from django.contrib.auth.models import User
from PIL import ExifTags, Image

from agents.pictures import PictureError
from bots.attachments import files, formats
from bots.attachments.download import Unavailable
from bots.attachments.links import signed_url
from bots.attachments.pictures import AttachmentPicture
from bots.attachments.storage import store_pending
from bots.inbox.incoming import IncomingFile
from bots.models import Attachment
from bots.platforms.api import ApiPlatform
from bots.privacy.expiry import discard_files
from common import pictures
from tests.support.pipeline import picture, receive, send
from tests.support.staff import signed_in


def stored(bot, **file):
    message = send(bot, files=[IncomingFile(**file)])
    assert message.state == "handled"
    return message.attachments.get()


def sideways_photo(kind):
    pillow_heif.register_heif_opener()
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Make] = "telltale"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (31.0, 14.0, 0.0)}
    file = io.BytesIO()
    Image.new("RGB", (128, 64)).save(file, kind, exif=exif.tobytes(), comment="telltale", xmp=b"telltale")
    return file.getvalue()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF"])
def test_a_photo_is_kept_upright_viewable_and_without_metadata(bot, kind):
    original = sideways_photo(kind)
    photo = stored(bot, data=original)

    data = photo.file.read()
    image = Image.open(io.BytesIO(data))
    assert (image.size, dict(image.getexif())) == ((64, 128), {})
    assert image.get_format_mimetype() == photo.content_type in ("image/jpeg", "image/png")
    assert b"telltale" not in data
    assert (photo.digest, photo.upload, photo.source) == (hashlib.sha256(original).hexdigest(), None, None)


@pytest.mark.parametrize("data", [b"<svg xmlns='http://www.w3.org/2000/svg'/>", b"", picture()[:50]])
def test_what_is_no_picture_is_unavailable(bot, data):
    photo = stored(bot, data=data)
    assert (photo.state, photo.error, photo.upload) == ("unavailable", "it is not a picture", None)


def test_a_small_file_of_very_many_pixels_is_not_decoded(bot):
    file = io.BytesIO()
    Image.new("1", (9000, 9000)).save(file, "PNG")
    assert stored(bot, data=file.getvalue()).error == formats.TOO_MANY_PIXELS


def test_a_dead_link_is_forgotten_but_known_again(bot, photo_host):
    url = photo_host.serve(status=404)
    first, second = stored(bot, source=url), stored(bot, source=url)
    assert (first.error, first.source, first.digest) == ("its server no longer has it", None, second.digest)


@pytest.mark.parametrize("error", [Unavailable, RuntimeError])
def test_no_failure_of_a_platform_leaks_its_link(bot, monkeypatch, caplog, error):
    def fail(self, attachment):
        raise error("cannot get http://localhost/?token=secret")

    monkeypatch.setattr(ApiPlatform, "download", fail)
    photo = stored(bot, source="file-1")
    assert photo.state == "unavailable"
    assert "secret" not in photo.error + caplog.text


def test_twenty_links_are_waited_for_together(bot, photo_host):
    everyone = threading.Barrier(20, timeout=15)
    url = photo_host.route(lambda answer: (everyone.wait(), answer.send(picture())))
    message = send(bot, files=[IncomingFile(source=url)] * 20)
    assert message.attachments.filter(state="stored").count() == 20


@pytest.mark.parametrize(
    "erase", [lambda photo: photo.message.delete(), lambda _: discard_files(Attachment.objects.all())]
)
def test_a_file_and_its_thumbnail_go_with_their_message_or_their_time(bot, erase):
    photo = stored(bot, data=picture())
    names = [photo.file.name, photo.thumbnail.name]
    assert all(map(photo.file.storage.exists, names))
    erase(photo)
    assert not any(map(photo.file.storage.exists, names))


@pytest.mark.parametrize(("kind", "mode"), [("PNG", "RGB"), ("WEBP", "RGBA"), ("JPEG", "RGB")])
def test_what_is_stored_has_a_cap_however_badly_it_compresses(bot, monkeypatch, kind, mode):
    monkeypatch.setattr(formats, "KEPT_BYTES", 50_000)
    file = io.BytesIO()
    Image.frombytes(mode, (400, 300), random.Random(0).randbytes(480_000)).save(file, kind)
    photo = stored(bot, data=file.getvalue())
    assert 20_000 < photo.file.size <= 50_000
    assert Image.open(photo.file).get_format_mimetype() == photo.content_type


def size_of_thumbnail(client, photo):
    response = client.get(signed_url(photo) + "&size=thumbnail")
    image = Image.open(io.BytesIO(response.content))
    assert image.get_format_mimetype() == response["content-type"]
    return image.size


def test_a_page_that_fetches_a_thumbnail_decodes_nothing(bot, client, monkeypatch):
    photo = stored(bot, data=picture(size=(1000, 800), kind="JPEG"))
    monkeypatch.delattr(pictures, "rewrite")
    assert size_of_thumbnail(client, photo) == (500, 400)


def test_an_older_photo_gets_its_thumbnail_once_and_no_other_request_waits_for_it(bot, client, monkeypatch):
    photo = stored(bot, data=picture(size=(1000, 800)))
    photo.thumbnail.delete()
    with files._making_a_thumbnail:
        assert size_of_thumbnail(client, photo) == (1000, 800)
    assert size_of_thumbnail(client, photo) == (500, 400)
    monkeypatch.delattr(pictures, "rewrite")
    assert size_of_thumbnail(client, photo) == (500, 400)


def test_storing_again_changes_nothing(bot):
    photo = stored(bot, data=picture())
    store_pending([photo.message])
    assert photo.message.attachments.get().file.name == photo.file.name


@pytest.mark.parametrize(
    ("data", "served_as"), [(b"OggS...", "audio/ogg"), (b"<html>", "application/octet-stream")]
)
def test_voice_is_served_as_it_came_under_a_harmless_type(bot, client, data, served_as):
    url = signed_url(stored(bot, data=data, kind="voice"))
    response = client.get(url)
    assert (response.content, response["content-type"]) == (data, served_as)
    part = client.get(url, headers={"range": "bytes=1-2"})
    assert (part.status_code, part.content) == (206, data[1:3])


def test_other_files_are_not_fetched(bot, photo_host):
    assert stored(bot, source=photo_host.serve(b"x"), kind="other").state == "unavailable"
    assert photo_host.requests == []


def test_a_link_opens_its_own_file_until_it_expires(bot, client):
    photo, other = stored(bot, data=picture(size=(1000, 800))), stored(bot, data=picture())
    url = signed_url(photo)
    response = client.get(url + "&size=thumbnail")
    assert Image.open(io.BytesIO(response.content)).size == (500, 400)
    assert (response["x-content-type-options"], response["cache-control"][:7]) == ("nosniff", "private")

    forged = [url.replace(f"/{photo.pk}/", f"/{other.pk}/"), url.replace("expires=", "expires=9")]
    for refused in [signed_url(photo, seconds=-1), url.split("?")[0], *forged]:
        assert client.get(refused).status_code == 403


def test_staff_need_a_role(bot, client):
    url = f"/files/{stored(bot, data=picture()).pk}/"
    user = User.objects.create(username="clerk", is_staff=True)
    client.force_login(user)
    assert client.get(url).status_code == 403
    assert signed_in("read_only").get(url).status_code == 200


def test_the_agent_reads_the_stored_copy_or_else_downloads(bot, photo_host):
    message = receive(bot, files=[IncomingFile(source=photo_host.serve(picture()))])
    photo = AttachmentPicture(message.attachments.get())
    downloaded = photo.read(timeout=30)
    store_pending([message])
    assert photo.read(timeout=30) == downloaded
    assert (len(photo_host.requests), photo.content_type) == (2, "image/png")
    assert photo.signed_url().startswith("http://testserver/files/")


def test_the_agent_waits_no_longer_than_it_said(bot, photo_host):
    message = receive(bot, files=[IncomingFile(source=photo_host.hang())])
    with pytest.raises(PictureError, match="in time"):
        AttachmentPicture(message.attachments.get()).read(timeout=0.1)
