"""A site with a million messages, against one with a tenth of that."""

import json
import time
from contextlib import contextmanager
from statistics import median

import httpx
from django.conf import settings

from tests.bench.figures import Figure, ratio
from tests.bench.large_sites import large_site
from tests.bench.load import Sender
from tests.bench.traffic import Traffic
from tests.support.site import PASSWORD

MESSAGES = 1_000_000
ROUNDS, HANDLED_A_ROUND = 10, 30
OPENINGS, CHORE_TURNS = 5, 3
TICKETS = "/admin/tickets/ticket/"
PAGES = {
    "The queue": ["/admin/", f"{TICKETS}live/?queue"],
    "Search": [
        f"{TICKETS}?q={words}" for words in ("漏水", "tap leaking", "7栋1203", "王芳", "1203", "unheard-of")
    ],
    "The dashboard": ["/admin/dashboard/", "/admin/dashboard/?days=90", "/admin/dashboard/?days=90&bot=desk"],
    "A ticket": [f"{TICKETS}{MESSAGES // 10 - back}/change/" for back in range(3)],
    "The other lists": [
        *(f"/admin/bots/{name}/" for name in ("conversation", "member", "message", "reply", "energychange")),
        *(f"/admin/tickets/{name}/" for name in ("ticket", "order", "alert", "incident")),
        "/admin/agents/run/",
    ],
}
REST_LISTS = [
    "tickets/?bot=desk&status=draft",
    "tickets/?bot=desk&conversation=g1",
    "replies/?bot=desk",
    "conversations/",
    "runs/?bot=desk",
]


def measure(mode, options):
    with (
        large_site(mode, MESSAGES // 10, keep=options.keep) as small,
        large_site(mode, MESSAGES, keep=options.keep) as large,
    ):
        sites = (large, small)
        chores = [[_chores(site) for site in sites] for _ in range(CHORE_TURNS)]
        for task in settings.CELERY_BEAT_SCHEDULE:
            name = f"Task `{task.rpartition('.')[2]}`, against a tenth"
            yield ratio(
                name, *(min(times[task] for times in turns) for turns in zip(*chores, strict=True)), "ms"
            )
        for site in sites:
            site.start_all()
        yield from _handling(sites)
        yield from _pages(large)


def _chores(site):
    return json.loads(site.python("from tests.bench.chores import report; report()"))


def _handling(sites):
    """The two take turns, so that a busy moment of the machine falls on both."""
    traffic = {site: Traffic(start=site.query("SELECT max(id) FROM bots_message")) for site in sites}
    times = {site: {"a line of chat": [], "a report": []} for site in sites}
    for _ in range(ROUNDS):
        for site in sites:
            sender = Sender(site)
            connection = sender.connection()
            for message in traffic[site].mixed(HANDLED_A_ROUND) + traffic[site].reports_only(3):
                began = time.perf_counter()
                status, body = sender.post(connection, message, wait=60)
                assert status == 200, body
                kind = "a report" if json.loads(body)["ticket"] else "a line of chat"
                times[site][kind].append((time.perf_counter() - began) * 1000)
    for kind in times[sites[0]]:
        yield ratio(f"Handling {kind}, against a tenth", *(median(times[site][kind]) for site in sites), "ms")


def _pages(site):
    """For the site's owner, and for a dispatcher who has one bot."""
    with signed_in(site, "owner") as owner, signed_in(site, "dispatcher") as dispatcher:
        for name, paths in PAGES.items():
            seen = [(owner, path) for path in paths]
            seen += [(dispatcher, path) for path in paths if dispatcher.get(path).is_success]
            yield _slowest(name, seen)
    yield _slowest("REST lists", [(site.api, path) for path in REST_LISTS])


def _slowest(name, visits):
    milliseconds, path = max((_time_to_open(client, path), path) for client, path in visits)
    return Figure(f"{name}, slowest of {len(visits)}", milliseconds, "ms", at_most=500, note=f"`{path}`")


def _time_to_open(client, path):
    openings = [client.get(path).raise_for_status() for _ in range(OPENINGS)]
    return median(response.elapsed.total_seconds() * 1000 for response in openings)


@contextmanager
def signed_in(site, username):
    with httpx.Client(base_url=site.url, trust_env=False, timeout=120) as browser:
        browser.get("/admin/login/")
        token = browser.cookies[settings.CSRF_COOKIE_NAME]
        form = {"username": username, "password": PASSWORD, "csrfmiddlewaretoken": token}
        assert browser.post("/admin/login/", data=form).is_redirect
        yield browser
