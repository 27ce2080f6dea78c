"""Fills tables with one statement each, on SQLite and PostgreSQL. A column is an SQL expression of `n`."""

import json
from contextlib import contextmanager

from django.core.management.color import no_style
from django.db import connection
from django.utils import timezone


def fill(model, rows, *, where="TRUE", **columns):
    """For `n` from 1 to `rows`. A column that is not given has its field's default."""
    fields = [
        field for field in model._meta.concrete_fields if field.name in columns or not field.primary_key
    ]
    assert set(columns) <= {field.name for field in fields}, columns
    blank = model()
    defaults = [field for field in fields if field.name not in columns]
    values = ", ".join(
        f"CAST({columns[field.name]} AS {_type(field)})".replace("%", "%%") if field.name in columns else "%s"
        for field in fields
    )
    names = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    with connection.cursor() as cursor:
        cursor.execute(
            "WITH RECURSIVE numbers(n) AS"
            f" (SELECT CAST(1 AS bigint) UNION ALL SELECT n + 1 FROM numbers WHERE n < {rows})"
            f" INSERT INTO {model._meta.db_table} ({names})"
            f" SELECT {values} FROM numbers WHERE {where.replace('%', '%%')}",
            [field.get_db_prep_save(field.pre_save(blank, True), connection) for field in defaults],
        )
        for statement in connection.ops.sequence_reset_sql(no_style(), [model]):
            cursor.execute(statement)


def _type(field):
    return "text" if connection.vendor == "sqlite" else field.cast_db_type(connection)


def text(value):
    return "'" + (value if isinstance(value, str) else json.dumps(value)).replace("'", "''") + "'"


def one_of(values, number):
    cases = " ".join(f"WHEN {index} THEN {text(value)}" for index, value in enumerate(values))
    return f"(CASE ({number}) % {len(values)} {cases} END)"


def when(test, then, otherwise="NULL"):
    return f"(CASE WHEN {test} THEN {then} ELSE {otherwise} END)"


def dice(number, sides, salt):
    """From 0 to `sides` - 1, always the same for a number. Throws with different salts are unrelated."""
    return f"((({number}) * ({number}) % 1000003 * {salt * 7919 + 104729} + ({number})) % 999983 % {sides})"


def ago(seconds):
    now = timezone.now().strftime("%Y-%m-%d %H:%M:%S")
    if connection.vendor == "sqlite":
        return f"datetime('{now}', -({seconds}) || ' seconds')"
    return f"(TIMESTAMPTZ '{now}Z' - ({seconds}) * INTERVAL '1 second')"


def key(number):
    """A UUID."""
    digits = f"printf('%032x', {number})" if connection.vendor == "sqlite" else f"md5(({number})::text)"
    return f"({digits})"


@contextmanager
def indexed_afterwards(model):
    """Building an index, or checking a foreign key, is many times quicker all at once."""
    table = model._meta.db_table
    if connection.vendor == "sqlite":
        parts = (
            "SELECT 'DROP INDEX ' || name, sql FROM sqlite_master"
            f" WHERE tbl_name = '{table}' AND type = 'index' AND sql IS NOT NULL"
        )
    else:
        parts = (
            "SELECT 'DROP INDEX ' || indexname, indexdef FROM pg_indexes"
            f" WHERE tablename = '{table}' AND indexdef NOT LIKE 'CREATE UNIQUE%'"
            f" UNION ALL SELECT 'ALTER TABLE {table} DROP CONSTRAINT ' || conname,"
            f" 'ALTER TABLE {table} ADD CONSTRAINT ' || conname || ' ' || pg_get_constraintdef(oid)"
            f" FROM pg_constraint WHERE conrelid = '{table}'::regclass AND contype = 'f'"
        )
    with connection.cursor() as cursor:
        cursor.execute(parts)
        statements = cursor.fetchall()
        for drop, _ in statements:
            cursor.execute(drop)
        yield
        for _, create in statements:
            cursor.execute(create)
