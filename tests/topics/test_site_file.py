import pytest

from bots.models import Bot
from config.sitefile.bots import BotSection, apply_bot
from config.sitefile.section import SiteFileError


def apply(**keys):
    apply_bot("desk", BotSection(**keys))
    return Bot.objects.get()


def test_a_key_left_out_keeps_its_value_and_null_clears_one(bot, agent):
    apply(
        agent="helper", behavior={"energy_max": 7}, apps={"time": {"enabled": False, "reply_mode": "TOPIC"}}
    )
    bot = apply(reply={"mode": "TOPIC"}, apps={"time": {"reply_mode": None}})
    assert (bot.agent, bot.energy_max, bot.reply_mode) == (agent, 7, "TOPIC")
    assert list(bot.app_settings.values_list("app", "enabled", "reply_mode")) == [("time", False, "")]
    assert apply(agent=None).agent is None


@pytest.mark.parametrize(
    ("keys", "path"),
    [
        ({"agent": "nobody"}, "agent"),
        ({"behavior": {"message_handler_type": "loud"}}, "behavior.message_handler_type"),
        ({"behavior": {"energy_cost": -1}}, "behavior.energy_cost"),
        ({"behavior": {"energy_recovery_interval": 0}}, "behavior.energy_recovery_interval"),
        ({"reply": {"mode": "THREAD"}}, "reply.mode"),
        ({"apps": {"tiem": {}}}, "apps.tiem"),
        ({"apps": {"time": {"reply_mode": "x"}}}, "apps.time.reply_mode"),
    ],
)
def test_a_bad_value_is_refused_with_its_path(bot, keys, path):
    with pytest.raises(SiteFileError, match=f"^bots.desk.{path}: "):
        apply(**keys)
