from tests.bots.chat.fixtures import talker, without_intake  # noqa: F401
