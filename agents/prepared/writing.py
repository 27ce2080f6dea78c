"""Like `bulk_create` and `QuerySet.update`, these send no signals and take no expressions."""

from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

M = TypeVar("M", bound=Model)


def insert(row: M) -> M:
    """Store a new row of a model whose ids the database gives."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insert(type(row))
    with connection.cursor() as cursor:
        cursor.execute(sql, [each.get_db_prep_save(each.pre_save(row, True), connection) for each in fields])
        ((row.pk,),) = cursor.fetchall()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


def update(row: Model, *names: str, **while_: Any) -> bool:
    """Store these fields. False if the row is gone, or no longer has the values that `while_` gives."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update(type(row), names, tuple(while_))
    values = [*(getattr(row, each.attname) for each in fields[: len(names)]), row.pk, *while_.values()]
    with connection.cursor() as cursor:
        cursor.execute(
            sql,
            [each.get_db_prep_save(value, connection) for each, value in zip(fields, values, strict=True)],
        )
        return bool(cursor.rowcount)


@cache
def _insert(model: Any) -> tuple[str, list[Any]]:
    meta = model._meta
    fields = [each for each in meta.concrete_fields if not each.primary_key]
    columns, places = ", ".join(f'"{each.column}"' for each in fields), ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{meta.db_table}" ({columns}) VALUES ({places}) RETURNING "{meta.pk.column}"', fields


@cache
def _update(model: Any, names: tuple[str, ...], conditions: tuple[str, ...]) -> tuple[str, list[Any]]:
    meta = model._meta
    fields = [meta.get_field(name) for name in (*names, meta.pk.name, *conditions)]
    equal = [f'"{each.column}" = %s' for each in fields]
    changes, where = ", ".join(equal[: len(names)]), " AND ".join(equal[len(names) :])
    return f'UPDATE "{meta.db_table}" SET {changes} WHERE {where}', fields
