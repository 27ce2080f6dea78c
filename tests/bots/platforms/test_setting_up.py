import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command

from bots.models import Bot, Connection
from bots.platforms.base import platform_of
from bots.platforms.health import note_error
from tests.bots.admin.test_pages import MARKUP, page_of, press, save_bot
from tests.support.pipeline import receive

LOOPBACK = "http://127.0.0.1:9"


@pytest.fixture
def telegram(bot):
    bot.platform, bot.credentials = "telegram", {"bot_token": "1:hush", "api_base": LOOPBACK}
    bot.save()
    return bot


@pytest.mark.parametrize(
    ("platform", "credentials", "complaint"),
    [
        ("feishu", {"app_secrt": "hush"}, "app_secrt: This platform takes only: app_id, app_secret"),
        ("feishu", {"encrypt_key": "hush"}, "also need verification_token"),
        ("telegram", {"bot_token": "hush/../"}, "bot_token: A bot token is a number"),
        ("slack", {"bot_token": "xapp-hush"}, "bot_token: This token begins with xoxb-"),
        ("onebot", {"access_token": "hush hush"}, "without spaces"),
        ("onebot", {"access_token": 5}, "as text"),
        ("dingtalk", {"api_base": "file:///hush"}, "api_base: Give a whole address"),
        ("wecom", ["hush"], "names with their values"),
        ("api", {"token": "hush"}, "needs no credentials"),
    ],
)
def test_bad_credentials_are_refused_by_name_and_not_repeated(db, platform, credentials, complaint):
    with pytest.raises(ValidationError, match=complaint) as refusal:
        Bot(slug="new", platform=platform, credentials=credentials).full_clean()
    assert "hush" not in str(refusal.value)


def test_a_bot_may_be_saved_before_its_secrets_are_known(db, settings):
    for platform in settings.PLATFORMS:
        bot = Bot(slug="new", platform=platform)
        bot.full_clean()
        assert platform_of(bot).is_ready is (platform in ("api", "web", "paste"))


def test_the_page_shows_the_connection_the_last_message_and_the_last_error(telegram, admin_client):
    assert "None yet" in admin_client.get(page_of(telegram)).text
    receive(telegram, "hello", conversation_title=f"Lobby {MARKUP}")
    note_error(platform=platform_of(telegram), error=f"refused 1:hush {MARKUP}")

    page = admin_client.get(page_of(telegram)).text
    assert all(words in page for words in ("Not connected", "Lobby &lt;img", "refused *** &lt;img"))
    assert not any(words in page for words in ("hush", MARKUP))


def test_reconnect_takes_the_lease_from_its_holder(telegram, admin_client):
    Connection.objects.create(bot=telegram, holder="somebody")
    press(admin_client, telegram, "reconnect")
    assert Connection.objects.get().holder == ""


def test_a_saved_secret_does_not_follow_to_another_server(telegram, admin_client):
    moved = {"telegram_api_base": "http://127.0.0.1:10"}
    assert "enter this again" in save_bot(admin_client, page_of(telegram), **moved).text
    assert Bot.objects.get().credentials["api_base"] == LOOPBACK
    save_bot(admin_client, page_of(telegram), **moved, telegram_bot_token="1:other")
    assert Bot.objects.get().credentials == {"bot_token": "1:other", "api_base": "http://127.0.0.1:10"}


def test_connect_says_that_an_embedded_site_does_not_need_it(db):
    with pytest.raises(CommandError, match="`serve` holds the connections"):
        call_command("connect")


@pytest.mark.parametrize(
    ("secret", "shown"),
    [
        ("a", "a fused lamp was refused: xlong-secrety"),
        ("fused", "a *** lamp was refused: xlong-secrety"),
        ("long-secret", "a fused lamp was refused: x***y"),
    ],
)
def test_a_short_secret_does_not_garble_an_error(secret, shown):
    platform = platform_of(Bot(platform="onebot", credentials={"access_token": secret}))
    assert platform.without_secrets("a fused lamp was refused: xlong-secrety") == shown
