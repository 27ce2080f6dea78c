"""deploy/nginx.conf in a real nginx, with HTTPS. Clients differ by their loopback address."""

import base64
import getpass
import io
import os
import re
import ssl
import subprocess
from contextlib import suppress

import httpx
import pytest
from django.conf import settings
from PIL import Image
from playwright.sync_api import expect

from bots.api.messages import MAX_WAIT_SECONDS
from tests.deploy.examples import adapted
from tests.support.needs import program
from tests.support.pipeline import eventually
from tests.support.site import PASSWORD, Site, free_port

pytestmark = pytest.mark.slow

TEMPORARY = "".join(f"{each}_temp_path .;" for each in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"])
NEW_ROOM = """
from bots.platforms.web.rooms import open_room, room_url
print(room_url(open_room(bot=Bot.objects.get(slug="web"), title="Maple Court")))
"""


def start_nginx(site):
    certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    files = ["-keyout", site.folder / "privkey.pem", "-out", site.folder / "fullchain.pem"]
    subprocess.run([program("openssl"), *certificate.split(), *files], check=True, capture_output=True)
    changes = {
        "listen 80": f"listen 127.0.0.1:{site.plain_port}",
        "listen 443": f"listen {site.public.removeprefix('https://')}",
        "/etc/letsencrypt/live/desk.example.org": site.folder,
        "http://127.0.0.1:8000": site.url,
    }
    site.example = adapted("deploy/nginx.conf", changes)
    main = f"daemon off; master_process off; pid pid; events {{}} http {{ {TEMPORARY}\n{site.example} }}"
    (site.folder / "nginx.conf").write_text(f"user {getpass.getuser()}; {main}")
    options = ["-p", site.folder, "-c", "nginx.conf", "-e", "stderr"]
    site.processes.append(subprocess.Popen([program("nginx"), *options]))

    def answers():
        assert site.processes[-1].poll() is None
        with suppress(httpx.ConnectError), client(site) as anybody:
            return anybody.get("/healthz").is_success

    eventually(answers)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    public = f"https://127.0.0.1:{free_port()}"
    with Site(tmp_path_factory.mktemp("site"), GROUPDESK_URL=public) as site:
        site.public, site.plain_port = public, free_port()
        site.open()
        start_nginx(site)
        yield site


def client(site, address="127.0.0.9", *, base_url=None):
    trust = ssl.create_default_context(cafile=site.folder / "fullchain.pem")
    transport = httpx.HTTPTransport(verify=trust, local_address=address)
    return httpx.Client(base_url=base_url or site.public, transport=transport, timeout=90, trust_env=False)


def sign_in(visitor, password=PASSWORD, **headers):
    token = visitor.get("/admin/login/").cookies["csrftoken"]
    form = {"username": "owner", "password": password, "csrfmiddlewaretoken": token}
    headers = {"Origin": str(visitor.base_url), "Cookie": f"csrftoken={token}", **headers}
    return visitor.post("/admin/login/", data=form, headers=headers).status_code


def test_the_deploy_check_passes_and_only_https_gets_hsts(site):
    site.run("check", "--deploy", "--fail-level=WARNING")
    with client(site) as visitor:
        assert "max-age=" in visitor.get("/healthz").headers["Strict-Transport-Security"]
        assert (
            visitor.get(f"http://127.0.0.1:{site.plain_port}/a?b").headers["Location"]
            == "https://127.0.0.1/a?b"
        )
        assert sign_in(visitor, Origin="https://elsewhere.example") == 403
    local = site.api.get("tickets/")
    assert (local.status_code, local.headers.get("Strict-Transport-Security")) == (200, None)


def test_a_browser_signs_in_and_hears_the_desk_through_a_websocket(site, browser):
    site.apply(bots={"web": {"platform": "web", "behavior": {"settle_seconds": 0}}})
    page = browser.new_page(ignore_https_errors=True)
    page.goto(site.python(NEW_ROOM))
    for field, text in {"#nickname": "Amy", "#text": "3-201的灯坏了"}.items():
        page.fill(field, text)
        page.press(field, "Enter")
        expect(page.locator("#room")).to_have_attribute("data-state", "online")
    expect(page.locator(".entry:not(.is-mine) .bubble .text")).to_contain_text("3-201")

    site.sign_in(page, url=site.public)
    assert page.url.startswith(f"{site.public}/admin/")
    assert all(cookie["secure"] for cookie in page.context.cookies())


def test_a_large_photo_passes_and_a_larger_request_is_refused(site):
    noise = io.BytesIO()
    Image.frombytes("RGB", (1700, 1700), os.urandom(3 * 1700**2)).save(noise, "PNG", compress_level=0)
    photo = "data:image/png;base64," + base64.b64encode(noise.getvalue()).decode()
    body = {"conversation": "photos", "sender": "amy", "text": "3-201的灯坏了", "image_urls": [photo]}
    with client(site) as crm:
        crm.headers["Authorization"] = site.api.headers["Authorization"]
        result = crm.post("/api/v1/bots/desk/messages/?wait=60", json=body).json()
        assert result["status"] == "SAVED"
        (stored,) = crm.get(f"/api/v1/tickets/{result['ticket']}/").json()["photos"]
        assert stored["url"].startswith(site.public)
        assert crm.get(stored["url"]).headers["Content-Type"].startswith("image/")

        refusal = crm.post("/api/v1/bots/desk/messages/", json={**body, "image_urls": [photo] * 3})
        assert refusal.status_code == 413
    assert f"client_max_body_size {settings.DATA_UPLOAD_MAX_MEMORY_SIZE >> 20}m;" in site.example
    assert int(re.search(r"proxy_read_timeout (\d+)s", site.example)[1]) > MAX_WAIT_SECONDS


@pytest.mark.parametrize(("address", "past_the_proxy"), [("127.0.0.2", False), ("127.0.0.3", True)])
def test_a_lockout_follows_the_real_address_whatever_the_client_claims(site, address, past_the_proxy):
    with client(site, address, base_url=site.url if past_the_proxy else None) as forgetful:
        for number in range(5):
            sign_in(forgetful, "wrong", **{"X-Forwarded-For": f"127.0.1.{number}"})
        assert sign_in(forgetful, **{"X-Forwarded-For": "127.0.0.4"}) == 429
        claimed = forgetful.get("/healthz", headers={"X-Forwarded-Proto": "https"})
        assert ("Strict-Transport-Security" in claimed.headers) != past_the_proxy
    with client(site, "127.0.0.4") as colleague:
        assert sign_in(colleague) == 302


def test_one_address_that_floods_the_chat_slows_down_no_other(site):
    def post(visitor, number=0):
        return visitor.post("/chat/key/messages/", headers={"X-Forwarded-For": f"127.0.1.{number % 200}"})

    with client(site, "127.0.0.5") as flood, client(site, "127.0.0.6") as neighbour:
        allowed = next(number for number in range(2000) if post(flood, number).status_code == 429)
        assert allowed >= 120
        assert post(neighbour).status_code == 403  # from groupdesk, for want of a CSRF token
        assert flood.get("/healthz").status_code == 200
