import pytest
from django.contrib.admin.models import LogEntry
from playwright.sync_api import expect

from bots.models import Bot, Conversation, Message, Reply
from bots.platforms.web import feed
from tests.bots.roles.worlds import World
from tests.support.pipeline import drain, send
from tests.support.staff import signed_in
from tickets.admin.first_run import trials
from tickets.models import OrderTarget, Ticket

GUIDE = "/admin/first-run/"


def has_banner(client):
    return "Set up your desk" in client.get("/admin/").text


def test_an_owner_takes_an_empty_install_live_and_nothing_is_said_before(transactional_db):
    owner = signed_in("owner")

    def take(step, **form):
        owner.post(GUIDE, {"step": step, **form})
        drain()
        return owner.get(GUIDE).context["progress"].steps_done

    assert "0 of 5" in owner.get("/admin/").text
    assert has_banner(owner)
    assert not has_banner(signed_in("dispatcher"))
    assert take("bot", name="", platform="web", language="zh-hans") == 0
    assert take("bot", name="枫叶物业", platform="web", language="zh-hans") == 1
    Bot.objects.update(settle_seconds=0)
    assert take("phone", phone=" ") == 1
    assert take("phone", phone="021-5555 0100") == 2
    assert take("group") == 3
    assert take("test") == 4
    assert (Ticket.objects.get().status, Reply.objects.get().state) == ("draft", "withheld")
    assert "would have said" in owner.get(GUIDE).text
    assert take("quiet") == 5
    assert list(Bot.objects.values_list("new_conversations", "conversations__mode")) == [("quiet", "quiet")]
    assert take("live") == 5
    assert list(Bot.objects.values_list("new_conversations", "conversations__mode")) == [("live", "live")]
    assert not has_banner(owner)

    bot = Bot.objects.get(slug="desk")
    emergency = send(bot, "3栋着火了", conversation=bot.conversations.get().external_id)
    assert "021-5555 0100" in emergency.replies.get(state="sent").text


def test_a_platform_bot_is_told_what_it_lacks_and_its_first_group_is_in_shadow(transactional_db):
    owner = signed_in("owner")
    form = {"step": "bot", "name": "Maple Desk", "platform": "telegram", "language": "en"}
    assert "Credentials missing" in owner.post(GUIDE, form, follow=True).text
    assert send(Bot.objects.get(slug="maple-desk"), "hello").conversation.mode == "shadow"
    assert owner.get(GUIDE).context["progress"].done["group"]


def test_the_guide_is_for_owners_and_their_own_bots(bot):
    Bot.objects.create(slug="other", platform="api")
    assert signed_in("dispatcher").get(GUIDE).status_code == 403
    assert signed_in("owner", bot).post(f"{GUIDE}?bot=other", {"step": "live"}).status_code == 404


def test_the_test_message_is_kept_from_residents_and_their_reports(transactional_db):
    owner = signed_in("owner")
    owner.post(GUIDE, {"step": "bot", "name": "Desk", "platform": "web", "language": "en"})
    Bot.objects.update(settle_seconds=0)
    for step in ("group", "test", "test"):
        owner.post(GUIDE, {"step": step})
    drain()
    room = Conversation.objects.exclude(room_key=None).get()
    assert feed.history(room, "amy")["entries"] == []

    send(room.bot, "The light in the lobby of building 3 is broken", conversation=room.external_id)
    assert [ticket.reporters.count() for ticket in Ticket.objects.all()] == [1, 1]
    owner.post(GUIDE, {"step": "live"})
    assert Ticket.objects.get().conversation == Conversation.objects.get() == room


def test_a_trial_bot_is_deleted_with_all_that_it_holds_and_nothing_else(admin_client):
    trial, other = World("trial"), World("other")
    address, before = f"/admin/bots/bot/{trial[Bot].pk}/delete/", other.stored()
    assert signed_in("owner", trial[Bot]).post(address).status_code == 403
    assert "Change or delete them first: trial" in admin_client.post(address, follow=True).text

    OrderTarget.objects.filter(name="trial").update(conversation=None)
    assert "Tickets: 1." in admin_client.get(address).text
    assert "trial is deleted" in admin_client.post(address, follow=True).text
    assert (Bot.objects.get(), Message.objects.get()) == (other[Bot], other[Message])
    assert other.stored() == before
    assert LogEntry.objects.get().is_deletion()


def test_a_bot_that_has_done_real_work_is_kept_and_the_page_says_why(bot, admin_client, monkeypatch):
    monkeypatch.setattr(trials, "MOST_TICKETS", 0)
    send(bot, "3栋201的马桶堵了")
    assert "Switch it off" in admin_client.post(f"/admin/bots/bot/{bot.pk}/delete/", follow=True).text
    assert Ticket.objects.exists()


@pytest.mark.slow
def test_a_new_owner_tries_a_bot_in_a_browser_and_deletes_it(site, page):
    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    site.python("Bot.objects.all().delete()")
    site.sign_in(page)
    page.get_by_role("link", name="Begin").click()
    press("Create the bot")
    page.get_by_label("Duty phone").fill("020 7946 0000")
    press("Save the number")
    press("Open a group")
    press("Send it for me")
    expect(page.get_by_text("would have said")).to_be_visible()
    press("Start quietly (recommended)")
    expect(page.locator("code")).to_contain_text(f"{site.url}/chat/")

    page.get_by_role("link", name="has no on-call target").click()
    press("Save")
    expect(page.get_by_text("added successfully")).to_be_visible()

    page.goto(f"{site.url}/admin/bots/bot/")
    page.get_by_role("link", name="Help desk").click()
    page.get_by_role("button", name="In its groups").focus()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("[name=energy_max]")).to_be_visible()

    page.get_by_role("link", name="Delete bot").click()
    press("Delete the bot")
    expect(page.get_by_text("Help desk is deleted.")).to_be_visible()
