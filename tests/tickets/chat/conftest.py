from tests.bots.chat.fixtures import talker  # noqa: F401
