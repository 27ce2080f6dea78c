from bots.models import Message


def store_pending(messages: list[Message]) -> None:
    pass
