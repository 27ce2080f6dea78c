import httpx
import pytest

from common.deadlines import Deadline
from common.http import TooLarge, exchange
from tests.fakes.photos import photo_host  # noqa: F401


def get(url, *, seconds=0.3, most_bytes=100_000):
    return exchange("GET", url, deadline=Deadline(seconds), most_bytes=most_bytes)


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nx-slow: ", b"HTTP/1.0 200 OK\r\n\r\n"])
def test_a_peer_that_drips_headers_or_a_body_is_cut_off_at_the_deadline(photo_host, start):  # noqa: F811
    with pytest.raises(httpx.TransportError):
        get(photo_host.endless(start, b"a", pause=0.05))


def test_an_answer_that_is_too_large_is_refused(photo_host):  # noqa: F811
    with pytest.raises(TooLarge):
        get(photo_host.serve(b"a" * 101), seconds=60, most_bytes=100)


def test_no_cookie_passes_from_one_call_to_the_next(photo_host):  # noqa: F811
    url = photo_host.serve(b"ok", set_cookie="session=theirs")
    assert [get(url, seconds=60).content for _ in range(2)] == [b"ok", b"ok"]
    assert [headers["cookie"] for headers in photo_host.requests] == [None, None]
