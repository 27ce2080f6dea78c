import pytest

from tests.bots.chat.fixtures import talker, without_intake  # noqa: F401


@pytest.fixture(autouse=True)
def _chat_alone(without_intake):  # noqa: F811
    pass
