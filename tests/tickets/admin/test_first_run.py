from django.template import Context, Template
from django.test import RequestFactory

from bots.models import Bot, Reply
from tests.support.pipeline import drain, send
from tests.support.staff import account, signed_in
from tickets.models import Ticket

GUIDE = "/admin/first-run/"


def banner(user):
    request = RequestFactory().get("/")
    request.user = user
    return (
        Template("{% load first_run %}{% first_run_banner %}").render(Context({"request": request})).strip()
    )


def test_an_owner_takes_an_empty_install_live_and_nothing_is_said_before(transactional_db):
    owner = signed_in("owner")

    def take(step, **form):
        owner.post(GUIDE, {"step": step, **form})
        drain()
        return owner.get(GUIDE).context["progress"].steps_done

    assert "0 of 5" in banner(owner.user)
    assert not banner(account("dispatcher"))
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
    assert not banner(owner.user)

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
