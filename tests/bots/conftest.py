import pytest

from bots.alerts import alert_raised


@pytest.fixture
def use_handlers(settings):
    def use(sender=None, conversation=None):
        settings.SENDER_HANDLERS = [f"tests.bots.handlers.{sender}"] if sender else []
        settings.CONVERSATION_HANDLERS = [f"tests.bots.handlers.{conversation}"] if conversation else []

    return use


@pytest.fixture
def alerts():
    raised = []

    def collect(alert, **_):
        raised.append(alert)

    alert_raised.connect(collect)
    yield raised
    alert_raised.disconnect(collect)
