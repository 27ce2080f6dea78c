import threading

import pytest

from bots.attachments import download as downloading
from bots.attachments import network
from bots.attachments.download import Unavailable, download
from tests.fakes.photos import running_host


@pytest.mark.parametrize(
    "address",
    [
        *["127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.0.7", "100.64.0.1", "0.0.0.0"],
        *["224.0.0.1", "255.255.255.255", "::1", "::", "fe80::1", "fd00::1", "fec0::1", "ff0e::1"],
        *["::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::10.0.0.1", "2002:a00:1::"],
    ],
)
def test_an_address_that_is_not_global_is_not_public(address):
    assert not network.is_public(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "2606:4700::1", "64:ff9b::93.184.216.34"])
def test_a_global_address_is_public(address):
    assert network.is_public(address)


@pytest.mark.parametrize("spelling", ["127.0.0.1", "localhost", "2130706433", "127.1"])
def test_a_private_host_is_not_contacted_unless_allowed(photo_host, settings, spelling):
    settings.FETCH_ALLOW = []
    with pytest.raises(Unavailable, match="private address"):
        download(photo_host.serve(b"x").replace("127.0.0.1", spelling))
    assert photo_host.requests == []


def test_a_redirect_is_checked_like_a_link(photo_host):
    inner = photo_host.serve(b"x").replace("127.0.0.1", "localhost")
    with pytest.raises(Unavailable, match="private address"):
        download(photo_host.redirect(inner))
    assert len(photo_host.requests) == 1


def test_the_connection_goes_to_the_address_that_was_checked(photo_host, settings, monkeypatch):
    settings.FETCH_ALLOW = []
    answers = iter([["127.0.0.1"], ["127.0.0.2"]])
    monkeypatch.setattr(network, "resolve", lambda host: next(answers))
    monkeypatch.setattr(network, "is_public", lambda address: address == "127.0.0.1")
    url = photo_host.serve(b"photo").replace("127.0.0.1", "localhost")

    assert download(url) == b"photo"
    assert photo_host.requests[0]["host"] == f"localhost:{photo_host.server_port}"
    with pytest.raises(Unavailable, match="private address"):
        download(url)


def test_headers_follow_a_redirect_only_within_their_origin(photo_host):
    with running_host() as other:
        url = photo_host.redirect(photo_host.redirect(other.serve(b"photo")))
        assert download(url, headers={"Authorization": "Bearer key"}) == b"photo"
    assert [each["authorization"] for each in photo_host.requests] == ["Bearer key"] * 2
    assert other.requests[0]["authorization"] is None


@pytest.mark.parametrize(
    "url", ["ftp://localhost/a", "file:///a", "", "http://", "http://localhost:x", "http://localhost:99999"]
)
def test_only_a_web_address_is_fetched(url):
    with pytest.raises(Unavailable, match="not a valid"):
        download(url)


def test_redirects_come_to_an_end(photo_host):
    with pytest.raises(Unavailable, match="too often"):
        download(photo_host.redirect("/0?token=secret"))


def test_too_much_is_refused_whether_declared_or_not(photo_host):
    declared = photo_host.serve(content_length=str(10**9))
    for url in (declared, photo_host.endless(b"HTTP/1.0 200 OK\r\n\r\n", bytes(1 << 20))):
        with pytest.raises(Unavailable, match="larger"):
            download(url)


@pytest.mark.parametrize("start", [b"HTTP/1.0 200 OK\r\nSlow: ", b"HTTP/1.0 200 OK\r\n\r\n"])
def test_a_server_that_drips_cannot_stretch_the_deadline(photo_host, monkeypatch, start):
    monkeypatch.setattr(downloading, "DOWNLOAD_SECONDS", 0.2)
    with pytest.raises(Unavailable, match="in time"):
        download(photo_host.endless(start, b"x", pause=0.02))


def test_a_resolver_that_hangs_cannot_either(monkeypatch):
    over = threading.Event()
    monkeypatch.setattr(network, "resolve", lambda host: over.wait())
    with pytest.raises(Unavailable, match="in time"), network.time_limit(0.1):
        download("http://localhost/")
    over.set()
