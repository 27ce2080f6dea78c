import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from encrypted_fields import fields as released

from agents.models import McpServer, Provider
from common.encrypted import EncryptedTextField, UnreadableSecret
from tests.support.pipeline import receive
from tickets.models import OrderTarget

pytestmark = pytest.mark.django_db

SECRETS = [
    (OrderTarget, "headers", {"X-Key": "abc"}, {"API Key": "abc"}),
    (McpServer, "headers", {"X-Key": "abc"}, {"API Key": "abc"}),
    (Provider, "api_key", "sk-good", "sk-\nbad"),
]


def store(row, column, stored):
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {row._meta.db_table} SET {column} = %s WHERE id = %s", [stored, row.pk])


def under_another_key(settings, text):
    own, settings.SECRET_KEY = settings.SECRET_KEY, "another"
    token = EncryptedTextField().get_prep_value(text)
    settings.SECRET_KEY = own
    return token


@pytest.mark.parametrize(("model", "name", "good", "bad"), SECRETS)
def test_a_refused_value_leaves_the_stored_ones_readable(model, name, good, bad):
    row = model.objects.create(name="main", **{name: good})
    with pytest.raises(ValidationError) as refusal:
        model(name="other", **{name: bad}).clean_fields()
    assert name in refusal.value.message_dict
    row.refresh_from_db()
    assert getattr(row, name) == good


@pytest.mark.parametrize("times", [1, 2, 3])
@pytest.mark.parametrize(("model", "name", "good", "bad"), SECRETS)
def test_what_the_library_stored_opens_also_if_it_was_saved_again_as_ciphertext(
    model, name, good, bad, times
):
    library = released.EncryptedTextField() if isinstance(good, str) else released.EncryptedJSONField()
    row, stored = model.objects.create(name="main"), good
    for _ in range(times):
        stored = library.get_prep_value(stored)
    store(row, name, stored)
    row.refresh_from_db()
    assert getattr(row, name) == good


def test_a_secret_of_another_key_is_never_handed_out_as_ciphertext(settings):
    target = OrderTarget.objects.create(name="crew")
    store(target, "secret", under_another_key(settings, "hush"))
    with pytest.raises(UnreadableSecret, match=r"OrderTarget\.secret"):
        target.refresh_from_db()


def test_a_message_from_under_another_key_opens_without_its_return_address(bot, settings):
    message = receive(bot, "hello")
    store(message, "return_address", under_another_key(settings, "hush"))
    message.refresh_from_db()
    assert (message.text, message.return_address) == ("hello", None)
