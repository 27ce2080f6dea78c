"""A stored row as a line of JSON that either database can take back."""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db import connection, models
from django.utils.duration import duration_microseconds

from config.backup.tables import Row


def _plain(value: Any) -> str | int:
    match value:
        case datetime():  # SQLite keeps UTC without saying so
            return value.replace(tzinfo=value.tzinfo or UTC).isoformat()
        case date() | time():
            return value.isoformat()
        case timedelta():
            return duration_microseconds(value)
        case UUID():
            return value.hex
        case Decimal():
            return str(value)
        case bytes():
            return b64encode(value).decode()
    raise TypeError(f"a backup cannot hold a value of the type {type(value).__name__}")


_encoder = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_plain)


def to_line(row: Row) -> str:
    return _encoder.encode(row) + "\n"


def line_reader(fields: list[models.Field[Any, Any]]) -> Callable[[bytes], Row]:
    """Both databases take every other type as the line has it."""
    adapt_moment = connection.ops.adapt_datetimefield_value
    adapters: dict[str, Callable[[Any], Any]] = {
        "BinaryField": b64decode,
        "DateTimeField": lambda text: adapt_moment(datetime.fromisoformat(text)),
        "DurationField": lambda count: models.DurationField().get_db_prep_value(
            timedelta(microseconds=count), connection
        ),
    }
    kinds = [field.get_internal_type() for field in fields]
    adapted = [(index, adapters[kind]) for index, kind in enumerate(kinds) if kind in adapters]

    def read(line: bytes) -> Row:
        row: list[Any] = json.loads(line)
        if len(row) != len(fields):
            raise ValueError(f"a row has {len(row)} values for {len(fields)} columns")
        for index, adapt in adapted:
            if row[index] is not None:
                row[index] = adapt(row[index])
        return row

    return read
