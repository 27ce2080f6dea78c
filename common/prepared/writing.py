"""These take no expressions, and send no signals."""

from datetime import datetime
from functools import cache, lru_cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import (
    BigAutoField,
    BooleanField,
    CharField,
    DateTimeField,
    ForeignKey,
    Model,
    TextField,
)

_AS_IT_IS = {CharField: str, TextField: str, BooleanField: bool, ForeignKey: int, BigAutoField: int}
_NULL_AS_IT_IS = {*_AS_IT_IS, DateTimeField}


def insert(*rows: Model) -> None:
    """Store a few new rows of one model, whose ids the database gives."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insert(type(rows[0]), len(rows))
    params = [_stored(each, each.pre_save(row, True), connection) for row in rows for each in fields]
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        for row, (pk,) in zip(rows, sorted(cursor.fetchall()), strict=True):
            row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


def update(row: Model, *names: str, **while_: Any) -> bool:
    """Store these fields. False if the row is gone, or no longer has the values that `while_` gives."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update(type(row), names, tuple(while_))
    values = [*(getattr(row, each.attname) for each in fields[: len(names)]), row.pk, *while_.values()]
    params = [_stored(each, value, connection) for each, value in zip(fields, values, strict=True)]
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        return bool(cursor.rowcount)


def _stored(field: Any, value: Any, connection: Any) -> Any:
    if type(value) is _AS_IT_IS.get(type(field)) or (value is None and type(field) in _NULL_AS_IT_IS):
        return value
    if type(value) is datetime and type(field) is DateTimeField:
        return connection.ops.adapt_datetimefield_value(value)
    return field.get_db_prep_save(value, connection)


@lru_cache
def _insert(model: Any, count: int) -> tuple[str, list[Any]]:
    meta = model._meta
    fields = [each for each in meta.concrete_fields if not each.primary_key]
    columns = ", ".join(f'"{each.column}"' for each in fields)
    values = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * count)
    return f'INSERT INTO "{meta.db_table}" ({columns}) VALUES {values} RETURNING "{meta.pk.column}"', fields


@cache
def _update(model: Any, names: tuple[str, ...], conditions: tuple[str, ...]) -> tuple[str, list[Any]]:
    meta = model._meta
    fields = [meta.get_field(name) for name in (*names, meta.pk.name, *conditions)]
    equal = [f'"{each.column}" = %s' for each in fields]
    changes, where = ", ".join(equal[: len(names)]), " AND ".join(equal[len(names) :])
    return f'UPDATE "{meta.db_table}" SET {changes} WHERE {where}', fields
