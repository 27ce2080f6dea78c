"""The secret key. Credentials stay encrypted under it in a backup, so a restored site must have the same."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice

from django.conf import settings
from django.core.management import CommandError
from encrypted_fields.fields import EncryptedFieldMixin, EncryptedTextField
from filelock import Timeout

from config.backup.tables import Table
from config.secret_key import how_to_mend, key_is_missing
from config.settings.environment import (
    KEY_FILE,
    NEW_KEY,
    key_is_given,
    key_lock,
    store_secret_key,
    stored_key,
)

FERNET_TOKEN = re.compile(r"gAAAAA[\w=-]+")
ROWS_TRIED = 20  # of each encrypted column


def refuse_wrong_key(tables: list[Table]) -> None:
    """Run with another folder or environment than the server's, a backup would quietly hold a useless key."""
    if key_is_missing():
        raise CommandError(f"This site's secret key is missing: {KEY_FILE}. {how_to_mend()}")
    field = EncryptedTextField()
    opened = [field.to_python(token) != token for token in _some_tokens(tables)]
    if opened and not any(opened):
        raise CommandError(
            "This secret key opens none of the site's credentials. Run the backup with the same "
            "GROUPDESK_DATA_DIR and GROUPDESK_SECRET_KEY as the server."
        )


def _some_tokens(tables: list[Table]) -> Iterator[str]:
    for table in tables:
        for column, field in table.fields.items():
            if isinstance(field, EncryptedFieldMixin):
                with closing(table.values(column)) as values:
                    for value in islice(values, ROWS_TRIED):
                        yield from FERNET_TOKEN.findall(value)


@contextmanager
def adopted(key: str) -> Iterator[None]:
    """Put it in place of the one that was generated for the empty site, unless the block fails."""
    generated = settings.SECRET_KEY
    if key == generated:
        yield
        return
    if key_is_given() or generated not in (stored_key(), NEW_KEY):
        raise CommandError(
            "This site is given another secret key than the backup's, and could not read its credentials. "
            "Unset GROUPDESK_SECRET_KEY, or set it to what `unzip -p FILE secret_key` prints."
        )
    try:
        held = key_lock().acquire_write(blocking=False)
    except Timeout:
        raise CommandError(
            "The site is running, and would go on with its old secret key. Stop it first."
        ) from None
    with held:
        _use(key)
        try:
            yield
        except BaseException:
            _use(generated)
            raise


def _use(key: str) -> None:
    store_secret_key(key)
    settings.SECRET_KEY = key
