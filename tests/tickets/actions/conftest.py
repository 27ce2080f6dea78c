import pytest

from tests.fakes.orders import mail_server, receiver  # noqa: F401
from tests.tickets.actions.helpers import dispatching
from tickets.models import OrderTarget


@pytest.fixture
def crew(bot, receiver):  # noqa: F811
    """The bot's default target: the receiver's webhook."""
    target = OrderTarget.objects.create(name="crew", kind="webhook", url=receiver.url, secret=receiver.secret)
    dispatching(bot, target=target)
    return target
