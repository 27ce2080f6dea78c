import json

import pytest
from playwright.sync_api import expect

from tests.support.pipeline import picture
from tests.support.site import PASSWORD

MARKUP = "<img src=x onerror=document.title=7>"
CHAT = f"""3-201 王姐 2026/3/7 15:04
马桶堵了

3-201 王姐 2026/3/7 15:04
[图片]

老李 2026/3/7 15:06
灯坏了

{MARKUP} 2026/3/7 15:09
我家猫又睡着了哈哈[图片]
"""


def photo(shade):
    return {"name": f"{shade}.png", "mimeType": "image/png", "buffer": picture(shade)}


def at_the_box(site, page, bot):
    site.python(
        "from bots.roles.accounts import set_role;"
        f"bot = Bot.objects.create(slug={bot!r}, platform='paste');"
        f"user = User(username=bot.slug); user.set_password({PASSWORD!r});"
        "set_role(user=user, role='dispatcher', bots=[bot])"
    )
    site.sign_in(page, bot)
    page.goto(f"{site.url}/admin/paste/")
    page.get_by_label("The group's name").fill("枫林苑业主群")


def paste(page, text):
    page.get_by_label("Copied messages").fill(text)
    with page.expect_navigation():
        page.get_by_role("button", name="Make the drafts").click()


@pytest.mark.parametrize("way", ["site", "scaled_site"])
def test_a_dispatcher_pastes_on_a_phone_and_copies_the_replies_back(way, request, browser):
    site = request.getfixturevalue(way)
    page = browser.new_page(viewport={"width": 390, "height": 800}, permissions=["clipboard-read"])
    if way == "scaled_site":  # as over plain http
        page.add_init_script("navigator.clipboard.writeText = undefined")
    at_the_box(site, page, "wechat")

    page.get_by_label("Copied messages").fill(CHAT)
    page.get_by_label("Photos").set_input_files(photo(1))
    assert not page.locator("input[type=text][value]").count()  # which would hold the photo's name
    page.get_by_role("button", name="Make the drafts").click()
    expect(page.locator("#refusal")).to_contain_text("you added 1, and the new messages show 2")
    expect(page.get_by_label("Copied messages")).to_have_value(CHAT)
    page.get_by_label("Photos").set_input_files(photo(2))
    paste(page, CHAT)

    expect(page.locator("#waiting")).to_contain_text("灯坏了")
    expect(page.locator("#passed-over")).to_contain_text(MARKUP)
    assert page.evaluate("[document.documentElement.scrollWidth, document.title == 7]") == [390, False]
    page.locator("#digest").get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    digest = page.evaluate("navigator.clipboard.readText()")
    _heading, confirmation, question = digest.splitlines()
    assert "马桶堵了" in confirmation
    assert question.startswith("@老李 ")

    paste(page, f"{CHAT}\n管家 2026/3/7 16:00\n{digest}\n\n老李 2026/3/7 16:30\n5-502")
    expect(page.get_by_text("New messages: 1. Known already, and left out: 5.")).to_be_visible()
    expect(page.locator("#drafts")).to_contain_text("5-502")
    toilet, light = sorted(site.rows("tickets", bot="wechat"), key=lambda each: each["id"])
    assert (toilet["location"], len(toilet["photos"]), light["status"]) == ("3-201", 1, "draft")

    site.api.post(f"tickets/{toilet['id']}/resolve/").raise_for_status()
    page.goto(f"{site.url}/admin/")
    page.get_by_role("link", name="Replies to copy back").click()
    page.get_by_role("link", name="枫林苑业主群").click()
    expect(page.locator("#replies")).to_contain_text(f"3-201 王姐: #{toilet['id']}")
    assert site.rows("replies", bot="wechat") == []


def test_a_ticket_filed_by_hand_is_exported_and_evaluate_reports_the_miss(site, page, tmp_path):
    at_the_box(site, page, "learning")
    paste(page, "王姐:\n那个东西又那样了")
    page.get_by_label("那个东西又那样了").check()
    page.get_by_role("button", name="Make a ticket of the ticked messages").click()
    page.get_by_label("Location").fill("南门")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".dk-fields")).to_contain_text("Changed by learning")

    page.goto(f"{site.url}/admin/tickets/ticket/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Labels").click()
    download.value.save_as(file := tmp_path / "labels.jsonl")

    assert json.loads(file.read_text())["messages"] == [{"sender": "resident1", "text": "那个东西又那样了"}]
    printed = " ".join(site.run("evaluate", str(file)).stdout.split())
    assert '"location":["南门"]' in printed
    assert "conversations/zh 0 of 1" in printed
