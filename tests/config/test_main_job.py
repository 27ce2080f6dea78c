"""The main job from the outside, in a folder of its own. CI also runs this on what pip has installed."""

import base64
import re

import httpx
import pytest

from tests.fakes.platforms.wecom import WeCom
from tests.support.pipeline import eventually, picture
from tests.support.site import Site


def photo(shade):
    return "data:image/png;base64," + base64.b64encode(picture(shade)).decode()


@pytest.mark.parametrize("way", ["site", pytest.param("scaled_site", marks=pytest.mark.slow)])
def test_three_senders_fragments_in_one_group_become_three_tickets(request, way):
    site = request.getfixturevalue(way)

    def say(sender, content, **more):
        body = {"groupId": "g", "senderUserId": sender, "content": content, **more}
        return site.api.post("bots/desk/messages/?wait=60", json=body).json()

    question = say("a", "灯坏了")
    assert (question["status"], question["missing"]) == ("NEED_MORE_INFO", ["location"])
    assert re.search("[\u4e00-\u9fff]", question["replies"][0]["text"])
    say("b", "漏水了", imageUrl=photo(1))
    say("c", "3-201的灯坏了")
    assert say("a", "在3-201的客厅")["status"] == "SAVED"
    say("b", "在3-201的卫生间", imageUrl=photo(2))
    say("c", "不对，是3-301的灯坏了")

    tickets = sorted(site.rows("tickets", conversation="g"), key=lambda ticket: ticket["reporters"])
    assert [(each["reporters"], each["location"][:5], len(each["photos"])) for each in tickets] == [
        (["a"], "3-201", 0),
        (["b"], "3-201", 2),
        (["c"], "3-301", 0),
    ]


@pytest.mark.slow
def test_scaled_out_a_report_passes_through_every_process(scaled_site):
    site = scaled_site
    with WeCom() as chat:
        bot = {"platform": "wecom", "credentials": chat.credentials(), "behavior": {"settle_seconds": 0}}
        site.apply(bots={"wecom": bot})
        site.start("connect")
        eventually(lambda: chat.is_connected, seconds=120)
        group = chat.new_group()
        chat.say(group, "3-201的灯坏了", mention=True)
        answer = eventually(lambda: chat.posts_in(group), seconds=120)[0]
        (ticket,) = site.rows("tickets", bot="wecom")
        assert f"#{ticket['id']}" in answer.text
        site.run("doctor", "--wait=60")  # which hears from a worker and from beat
    assert {process.poll() for process in site.processes} == {None}
    assert "Traceback" not in site.log


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("demo"), DATABASE_URL="postgres://127.0.0.1:1/real") as site:
        site.serve("demo")
        yield site


def printed(demo, label):
    return re.findall(rf"^{label}: +(\S+)", demo.log, re.MULTILINE)


def whole_page(client, url):
    """The page, once every script and style sheet that it names has loaded too."""
    page = client.get(url).raise_for_status()
    files = re.findall(r'(?:src|href)="(/static/[^"]+)"', page.text)
    assert files
    for file in files:
        client.get(page.url.join(file)).raise_for_status()
    return page.text


def test_the_demo_leaves_the_real_site_alone(demo):
    assert [path.name for path in (demo.folder / "data").iterdir()] == ["demo"]


def test_the_demos_addresses_and_login_lead_to_whole_pages_with_sample_tickets(demo):
    with httpx.Client(follow_redirects=True, trust_env=False, timeout=60) as client:
        assert "枫林苑业主群" in whole_page(client, printed(demo, "Chat")[0])
        whole_page(client, f"{demo.url}/api/v1/docs/")
        (admin,) = printed(demo, "Admin")
        whole_page(client, admin)
        login = {"username": printed(demo, "Username"), "password": printed(demo, "Password")}
        client.post(f"{admin}login/", data={**login, "csrfmiddlewaretoken": client.cookies["csrftoken"]})

        client.headers["Accept-Language"] = "zh-CN"
        tickets = whole_page(client, f"{admin}tickets/ticket/")
        assert "3栋201室" in tickets  # the register's name for 3-201
        assert "工单" in tickets
        assert tickets.count('id="alarms"') == 1  # from a template that extends its namesake
