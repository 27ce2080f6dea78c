"""One visitor or one click keeps the site busy. How long does another group's emergency take meanwhile?"""

import base64
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count

import httpx

from tests.bench.figures import Figure
from tests.bench.load import Sender
from tests.bench.sites import running_site
from tests.fakes.model import FakeModel, Reply
from tests.fakes.orders import Receiver, running
from tests.fakes.photos import running_host
from tests.support.pipeline import eventually, picture
from tests.support.site import PASSWORD

PROBES = 3
_numbers = count(1)


def measure(mode, options):
    with FakeModel() as model, running(Receiver()) as on_call, running(Receiver()) as crew:
        targets = {
            name: {"kind": "webhook", "url": each.url, "secret": each.secret}
            for name, each in {"on-call": on_call, "crew": crew}.items()
        }
        bot = {"platform": "api", "behavior": {"settle_seconds": 0}, "order": {"target": "crew"}}
        sections = {
            "providers": {"slow": {"base_url": model.url, "model": "fake"}},
            "order_targets": targets,
            "bots": {"desk": bot, "reader": {**bot, "intake": {"provider": "slow"}}},
        }
        with running_site(mode, **sections) as site:
            site.python("DispatchSettings.objects.update(on_call=OrderTarget.objects.get(name='on-call'))")
            _emergency(site, on_call)
            for stall in (_long_texts, _approve_all, _hanging_photos, _thumbnails):
                with stall(site):
                    yield from _figures(stall, [_emergency(site, on_call) for _ in range(PROBES)])
            model.default = Reply('{"faults": []}', delay=10)
            yield from _figures(_behind_a_model, [_behind_a_model(site, on_call) for _ in range(PROBES)])
            yield from _agreements(site)


def _figures(stall, times):
    answers, alerts = zip(*times, strict=True)
    yield Figure(f"Emergency answered while {stall.__doc__}, slowest", max(answers), "s", at_most=1)
    yield Figure("…and its alert out", max(alerts), "s", at_most=3)


def _emergency(site, on_call, **where):
    """The seconds until its safety text, and until its alert."""
    number, began = next(_numbers), time.perf_counter()
    result = site.send(f"{number + 10}-101有很大的煤气味", **({"conversation": f"calm {number}"} | where))
    answered = time.perf_counter() - began
    assert (result["status"], len(result["replies"])) == ("SAVED", 1), result
    eventually(
        lambda: any((each["data"]["ticket"] or {}).get("id") == result["ticket"] for each in on_call.orders)
    )
    return answered, time.perf_counter() - began


@contextmanager
def _beside(site, *jobs):
    with ThreadPoolExecutor(len(jobs)) as pool:
        under_way = [pool.submit(job) for job in jobs]
        time.sleep(0.1)
        yield
        for each in under_way:
            each.result()
    site.wait_until_handled()


@contextmanager
def _signed_in(site):
    with httpx.Client(base_url=site.url, trust_env=False, timeout=300) as staff:
        staff.get("/admin/login/")
        form = {"username": "owner", "password": PASSWORD, "csrfmiddlewaretoken": staff.cookies["csrftoken"]}
        assert staff.post("/admin/login/", data=form).status_code == 302
        staff.headers["X-CSRFToken"] = staff.cookies["csrftoken"]
        yield staff


def _long_texts(site):
    """16 texts of 7,990 characters arrive"""
    text = ("3号楼2单元的灯坏了，好像有煤气味，楼道也漏水。" * 400)[:7990]
    messages = [{"conversation": "long", "sender": f"writer {each}", "text": text} for each in range(16)]
    return _beside(site, lambda: Sender(site).at_full_speed(messages, connections=16))


@contextmanager
def _approve_all(site):
    """staff approve an incident of 300 flats"""
    flats = [f"3-{floor}{door:02}" for floor in range(1, 31) for door in range(1, 11)]
    Sender(site).at_full_speed(
        {"conversation": "dry", "sender": each, "text": f"{each}停水了"} for each in flats
    )
    site.wait_until_handled()
    incident = site.rows("tickets", conversation="dry")[0]["incident"]
    form = {"title": "停水", "tickets-TOTAL_FORMS": 0, "tickets-INITIAL_FORMS": 0}
    url, form = f"/admin/tickets/incident/{incident}/change/", form | {"tickets_incident_approve_all": ""}
    with _signed_in(site) as staff, _beside(site, lambda: staff.post(url, data=form)):
        yield
    assert not site.rows("tickets", conversation="dry", status="draft")


@contextmanager
def _hanging_photos(site):
    """70 photo links hang"""
    with running_host() as host:
        for each in range(70):
            site.send(conversation="photos", sender=f"sender {each}", image_urls=[host.hang()], wait=0)
        yield
    site.wait_until_handled()


@contextmanager
def _thumbnails(site):
    """40 pages fetch six thumbnails"""
    photos = [base64.b64encode(picture(shade, (4000, 3000), "JPEG")).decode() for shade in range(6)]
    links = [f"data:image/jpeg;base64,{each}" for each in photos]
    ticket = site.send("5-602的马桶堵了", conversation="pictures", image_urls=links)["ticket"]
    site.wait_until_handled()
    with _signed_in(site) as staff:
        thumbnails = re.findall(
            r'<img[^>]* src="(/files/[^"]+)"', staff.get(f"/admin/tickets/ticket/{ticket}/change/").text
        )
        assert len(thumbnails) == 6, thumbnails

        def page():
            with httpx.Client(
                base_url=site.url, cookies=staff.cookies, verify=False, trust_env=False
            ) as browser:
                for each in thumbnails:
                    browser.get(each, timeout=120).raise_for_status()

        with _beside(site, *[page] * 40):
            yield


def _behind_a_model(site, on_call):
    """its sender's earlier message waits on a model"""
    where = {"bot": "reader", "conversation": f"slow {next(_numbers)}"}
    site.send("厨房的水龙头有点怪", wait=0, **where)
    return _emergency(site, on_call, **where)


def _agreements(site):
    def cpu_of(group, **photo):
        site.wait_until_handled()
        before = site.cpu_seconds()
        site.send("5号楼电梯坏了", conversation=group, wait=0, **photo)
        for each in range(40):
            site.send("+1", conversation=group, sender=f"neighbour {each}", wait=0)
        time.sleep(8)
        host.closing.set()
        site.wait_until_handled()
        return site.cpu_seconds() - before

    with running_host() as host:
        behind, alone = cpu_of("behind", image_urls=[host.hang()]), cpu_of("alone")
    yield Figure("CPU for forty “+1” behind a slow photo", behind, "s", note=f"{alone:.2g} with no photo")
