"""What was made quicker must still do what Django does."""

from datetime import UTC, datetime, timedelta, timezone

import pytest
from django.db import IntegrityError, OperationalError, ProgrammingError, connection, transaction
from django.db.transaction import TransactionManagementError

from bots.models import Bot, Message
from tests.support.pipeline import receive


@pytest.mark.parametrize("zone", [UTC, timezone(timedelta(hours=8))])
@pytest.mark.parametrize("microsecond", [0, 120])
def test_a_time_is_stored_as_django_spells_it(bot, zone, microsecond):
    message, at = receive(bot, "a"), datetime(2026, 3, 7, 1, 2, 3, microsecond, zone)
    Message.objects.update(sent_at=at)

    message.refresh_from_db()
    assert (message.sent_at, message.sent_at.utcoffset()) == (at, timedelta())
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("SELECT sent_at || '' FROM bots_message")
            assert cursor.fetchall() == [(str(at.astimezone(UTC).replace(tzinfo=None)),)]


def test_a_statement_fails_with_djangos_errors(bot):
    with connection.cursor() as cursor:
        cursor.execute("SELECT '100%%' || %s", ["?%s"])
        assert cursor.fetchall() == [("100%?%s",)]
        with pytest.raises((OperationalError, ProgrammingError)):
            cursor.execute("SELECT %s FROM nowhere", [1])
    with transaction.atomic():
        with pytest.raises(IntegrityError):
            Bot.objects.create(slug=bot.slug)
        with pytest.raises(TransactionManagementError):
            Bot.objects.filter(slug=bot.slug).count()
