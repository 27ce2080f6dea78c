"""`serve` on a disk that is really full."""

import os
import resource
import shutil
import subprocess
import uuid
from contextlib import contextmanager, suppress
from functools import partial

import httpx
import pytest

from tests.fakes.model import FakeModel
from tests.fakes.photos import running_host
from tests.fakes.platforms.feishu import FeishuCallbacks
from tests.fakes.platforms.onebot import OneBot
from tests.fakes.platforms.slack import Slack
from tests.support.needs import missing
from tests.support.pipeline import eventually, picture
from tests.support.site import Site

pytestmark = pytest.mark.slow


class SmallDisk:
    """A tmpfs. Where none can be mounted, the server is forbidden to write to files instead."""

    def __init__(self, folder):
        self.folder = folder
        mount = ["mount", "-t", "tmpfs", "-o", "size=48m", "tmpfs", folder]
        may_mount = os.geteuid() == 0 and shutil.which("mount")
        self.is_real = may_mount and subprocess.run(mount).returncode == 0
        if not (self.is_real or hasattr(resource, "prlimit")):
            missing("neither a tmpfs nor prlimit can make a full disk here")

    @contextmanager
    def full(self, site):
        if self.is_real:
            with suppress(OSError), (self.folder / "ballast").open("wb") as ballast:
                while ballast.write(bytes(4096)):
                    pass
            make_room = (self.folder / "ballast").unlink
        else:
            before = resource.prlimit(site.server.pid, resource.RLIMIT_FSIZE)
            resource.prlimit(site.server.pid, resource.RLIMIT_FSIZE, (0, before[1]))
            make_room = partial(resource.prlimit, site.server.pid, resource.RLIMIT_FSIZE, before)
        try:
            yield
        finally:
            make_room()


@pytest.fixture(scope="module")
def disk(tmp_path_factory):
    disk = SmallDisk(tmp_path_factory.mktemp("disk"))
    yield disk
    if disk.is_real:
        subprocess.run(["umount", disk.folder], check=True)


@pytest.fixture(scope="module")
def site(disk):
    with Site(disk.folder, TMPDIR=str(disk.folder), GROUPDESK_LEASE_SECONDS="3") as site:
        site.open()
        yield site


def use_up_the_log(site):
    """SQLite reuses the room that its log already has."""
    for taken in range(2000):
        body = {"conversation": "filler", "sender": f"s{taken}", "text": "hi"}
        if site.api.post("bots/desk/messages/", json=body).is_error:
            return
    pytest.fail("the disk never filled")


def test_every_way_in_refuses_while_the_disk_is_full_and_goes_on_when_there_is_room(site, disk):
    with (
        Slack() as slack,
        FeishuCallbacks() as feishu,
        OneBot() as qq,
        httpx.Client(trust_env=False, timeout=90) as amy,
    ):
        chats = {chat: chat.new_group() for chat in (slack, feishu, qq)}
        bots = {
            chat.platform: {"platform": chat.platform, "credentials": chat.credentials()} for chat in chats
        }
        site.apply(bots={**bots, "web": {"platform": "web"}})
        room = site.python(
            "from bots.platforms.web.rooms import *;"
            "print(room_url(open_room(bot=Bot.objects.get(slug='web'), title='Lobby')))"
        )
        amy.get(room).raise_for_status()
        for chat, group in chats.items():
            chat.attach(site.url, chat.platform)
            eventually(lambda: chat.is_connected)  # noqa: B023
            chat.say(group, "/time")
            eventually(lambda: chat.posts_in(group))  # noqa: B023

        report = {"conversation": "g1", "sender": "amy", "text": "3-201的灯坏了", "message_id": "1"}
        form = {"client_id": str(uuid.uuid4()), "nickname": "Amy", "text": "3-202的灯坏了"}
        headers = {"X-CSRFToken": amy.cookies["csrftoken"], "Accept-Language": "zh-hans"}

        def post_both():
            rest = site.api.post("bots/desk/messages/", data=report, files={"photos": picture()})
            return rest, amy.post(f"{room}messages/", data=form, headers=headers)

        with disk.full(site):
            use_up_the_log(site)
            rest, web = post_both()
            large = site.api.post("bots/desk/messages/", data=report, files={"photos": os.urandom(2**21)})
            assert [each.status_code for each in (rest, web, large)] == [503] * 3
            assert "disk is full" in rest.json()["detail"] == large.json()["detail"]
            assert "磁盘已满" in web.json()["detail"]
            for chat, group in chats.items():
                chat.say(group, "3-203的灯坏了")
            assert not disk.is_real or site.api.get(f"{site.url}/healthz").status_code == 503
            # Their leases cannot be renewed, so they hang up.
            eventually(lambda: not slack.is_connected)
            assert (len(slack.unacknowledged), len(feishu.unacknowledged)) == (1, 1)
            assert site.rows("tickets") == []

        assert all(answer.is_success for answer in post_both())
        feishu.come_back()
        eventually(lambda: len(site.rows("tickets")) == 5)
        assert sorted(each["bot"] for each in site.rows("tickets")) == sorted(["desk", "web", *bots])
        assert site.api.get(f"{site.url}/healthz").status_code == 200


def test_work_that_is_under_way_when_the_disk_fills_waits_for_room_and_loses_nothing(site, disk):
    with FakeModel() as model, running_host() as host:
        site.apply(
            providers={"main": {"base_url": model.url, "model": "fake"}},
            agents={"helper": {"provider": "main"}},
            bots={"busy": {"platform": "api", "agent": "helper"}},
        )
        model.default = ["Hello"]
        link = host.route(lambda answer: (host.closing.wait(), answer.send(picture())))
        with model.held():
            chat = site.send("tell me a joke", bot="busy", sender="bob", mentioned=True, wait=0)
            report = site.send("3-204的灯坏了", bot="busy", imageUrl=link, wait=0)
            model.wait_for(1)
            eventually(lambda: host.requests)
            with disk.full(site):
                use_up_the_log(site)
                model.release()
                host.closing.set()
                assert site.api.get(f"messages/{report['id']}/?wait=5").status_code == 202  # past its lease
        results = [site.api.get(f"messages/{each['id']}/?wait=60").json() for each in (chat, report)]
    assert [each["status"] for each in results] == ["REPLIED", "SAVED"]
    assert [photo["available"] for photo in site.rows("tickets", bot="busy")[0]["photos"]] == [True]
