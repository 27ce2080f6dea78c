from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connections
from django.db.models import Count
from django.forms import model_to_dict

from bots.models import Message
from common.prepared import insert, prepared, update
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


def test_its_objects_hold_what_the_orms_hold_and_load_what_was_left_out(bot):
    message = receive(bot, "a")
    (found,), (expected,) = prepared_said("a", message.received_at), said("a", message.received_at)
    for ours, theirs in [(found, expected), (found.conversation.bot, expected.conversation.bot)]:
        assert vars(ours) | {"_state": vars(ours._state)} == vars(theirs) | {"_state": vars(theirs._state)}

    (bare,) = prepared(lambda pk: Message.objects.filter(pk=pk).only("kind"))(message.pk)
    assert "text" in bare.get_deferred_fields()
    assert bare.text == "a"


def test_threads_share_it_without_mixing_their_arguments(bot):
    messages = [receive(bot, str(number)) for number in range(6)]

    def find(message):
        try:
            return {each for _ in range(30) for each in prepared_said(message.text, message.received_at)}
        finally:
            connections.close_all()

    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(find, messages)) == [{message} for message in messages]


def test_none_tuples_and_keywords_shape_the_query(bot):
    a, b, c = (receive(bot, text) for text in "abc")

    @prepared
    def texts(ids, unless, *, limit):
        rows = Message.objects.filter(pk__in=ids).order_by("id").values_list("text", flat=True)
        return (rows if unless is None else rows.exclude(text=unless))[:limit]

    assert texts((a.pk, c.pk), None, limit=5) == ["a", "c"]
    assert texts((b.pk, c.pk), "b", limit=5) == ["c"]
    assert texts((a.pk, b.pk, c.pk), "a", limit=1) == ["b"]
    assert texts((b.pk,), "a", limit=1) == ["b"]
    assert texts((), "", limit=5) == []


def test_values_are_converted_as_the_orm_converts_them(bot):
    message = receive(bot, "a")

    def values(pk):
        return Message.objects.filter(pk=pk).values_list("outcome", "sent_at", "mentioned", "topic")

    assert prepared(values)(message.pk) == list(values(message.pk))
    with pytest.raises(TypeError, match="without annotations"):
        prepared(lambda: Message.objects.annotate(Count("replies")))()


def test_an_inserted_row_is_what_save_would_have_stored(bot):
    earlier = receive(bot, "a")
    fields = {"conversation": earlier.conversation, "member": earlier.member, "quoted_message": earlier}
    message = Message(text="100% '灯'", outcome={"a": [1]}, return_address="a secret", **fields)
    insert(plain := Message(**fields), message)

    stored = Message.objects.get(pk=message.pk)
    assert model_to_dict(stored) == model_to_dict(message)
    assert model_to_dict(Message.objects.get(pk=plain.pk)) == model_to_dict(plain)
    assert stored.return_address == "a secret"
    assert not Message.objects.extra(where=["return_address = 'a secret'"]).exists()


def test_an_update_writes_only_its_fields_and_only_while_its_conditions_hold(bot):
    message, other = receive(bot, "a"), receive(bot, "b")
    message.text, message.error, message.outcome = "new", "not named", {"n": 1}

    assert not update(message, "text", kind="edit")
    assert update(message, "text", "outcome", kind="message")
    assert list(Message.objects.order_by("id").values_list("text", "error", "outcome")) == [
        ("new", "", {"n": 1}),
        ("b", "", other.outcome),
    ]
