from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.db import connections

from bots.models import Message
from bots.prepared import prepared
from tests.support.pipeline import receive


def said(text, since):
    rows = Message.objects.filter(kind="message", received_at__gte=since, text=text)
    return rows.select_related("conversation__bot", "topic").order_by("id")


prepared_said = prepared(said)


def test_it_gives_what_the_queryset_gives_with_its_relations(bot, django_assert_num_queries):
    bot.credentials = {"key": "value"}
    bot.save()
    older, newer, _ = receive(bot, "a"), receive(bot, "a"), receive(bot, "' OR %s --")
    for text, since in [
        ("a", older.received_at),
        ("a", newer.received_at),
        ("' OR %s --", older.received_at),
    ]:
        assert prepared_said(text, since) == list(said(text, since)) != []
    assert prepared_said("a", newer.received_at + timedelta(seconds=1)) == []

    with django_assert_num_queries(1):
        (found,) = prepared_said("a", newer.received_at)
        assert (found.conversation.bot.credentials, found.topic) == ({"key": "value"}, None)
        assert found.received_at == newer.received_at


def test_threads_share_it_without_mixing_their_arguments(bot):
    messages = [receive(bot, str(number)) for number in range(6)]

    def find(message):
        try:
            return {each for _ in range(30) for each in prepared_said(message.text, message.received_at)}
        finally:
            connections.close_all()

    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(find, messages)) == [{message} for message in messages]
