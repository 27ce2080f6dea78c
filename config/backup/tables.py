"""A site's tables as they are at some version, and their rows as they are stored.

Rows bypass the models, so nothing is decrypted, stamped with the time or signalled on the way.
"""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

from django.db import connection, models, transaction
from django.db.migrations.loader import MigrationLoader

from config.backup.versions import Version

Row = Sequence[Any]

# Migrating fills these, or a visit to the sign-in page does.
INCIDENTAL = ("auth_permission", "django_content_type", "django_session", "axes_")


class Table:
    def __init__(self, model: type[models.Model]) -> None:
        self.name = model._meta.db_table
        self.fields: dict[str, models.Field[Any, Any]] = {
            str(field.column): field for field in model._meta.local_concrete_fields
        }
        counted = [column for column, field in self.fields.items() if isinstance(field, models.AutoField)]
        self._counted = counted[0] if counted else None
        self._key = _quoted(str(field.column) for field in model._meta.pk_fields)
        self._sql = connection.ops.quote_name(self.name)

    def rows(self) -> Iterator[Row]:
        return _stream(f"SELECT {_quoted(self.fields)} FROM {self._sql} ORDER BY {self._key}")

    def values(self, column: str) -> Generator[Any]:
        """Those that are not NULL, newest row first."""
        name = _quoted([column])
        rows = _stream(f"SELECT {name} FROM {self._sql} WHERE {name} IS NOT NULL ORDER BY {self._key} DESC")
        with closing(rows):
            yield from (value for (value,) in rows)

    def holds_site_data(self) -> bool:
        return not self.name.startswith(INCIDENTAL) and bool(_one(f"SELECT 1 FROM {self._sql} LIMIT 1"))

    def insert(self, columns: list[str], rows: list[Row]) -> None:
        with connection.cursor() as cursor:
            if connection.vendor == "sqlite":
                marks = ", ".join(["%s"] * len(columns))
                cursor.executemany(f"INSERT INTO {self._sql} ({_quoted(columns)}) VALUES ({marks})", rows)
            else:
                statement = f"COPY {self._sql} ({_quoted(columns)}) FROM STDIN"
                with connection.wrap_database_errors, cursor.copy(statement) as copy:
                    for row in rows:
                        copy.write_row(row)

    def last_id(self) -> int | None:
        """The highest ever given out, which may belong to a row that has been deleted."""
        if self._counted is None:
            return None
        if connection.vendor == "sqlite":
            last = _one("SELECT seq FROM sqlite_sequence WHERE name = %s", self.name)
        else:
            last = _one(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", self._sql, self._counted
            )
        return max(last or 0, _one(f"SELECT MAX({_quoted([self._counted])}) FROM {self._sql}") or 0) or None

    def count_on_from(self, last_id: int) -> None:
        if connection.vendor == "sqlite":
            _execute("DELETE FROM sqlite_sequence WHERE name = %s", self.name)
            _execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", self.name, last_id)
        else:
            _execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", self._sql, self._counted, last_id)

    def lock(self) -> None:
        if connection.vendor != "sqlite":  # whose transactions lock the whole file
            _execute(f"LOCK TABLE {self._sql}")

    def clear(self) -> None:
        _execute(f"DELETE FROM {self._sql}")

    def drop(self) -> None:
        _execute(connection.SchemaEditorClass.sql_delete_table % {"table": self._sql})


def tables_at(loader: MigrationLoader, version: Version) -> list[Table]:
    """As the migrations describe them, since today's models may have other columns."""
    state = loader.project_state(sorted(version & loader.graph.nodes.keys()))
    return [
        Table(model)
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy and model._meta.app_label in loader.migrated_apps
    ]


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read inside sees the same moment, and no writer waits for it."""
    if connection.vendor == "sqlite":
        _execute("BEGIN DEFERRED")  # `atomic` would take the write lock
        try:
            yield
        finally:
            connection.connection.rollback()
    else:
        with transaction.atomic():
            _execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            _allow_pauses()
            yield


@contextmanager
def whole_or_nothing() -> Iterator[None]:
    """One transaction in which tables can be made, and filled in any order."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        if connection.vendor != "sqlite":
            _allow_pauses()
        yield
        connection.check_constraints()


def defer_constraints() -> None:
    """Within its transaction, a migration leaves PostgreSQL checking some foreign keys row by row."""
    if connection.vendor != "sqlite":
        _execute("SET CONSTRAINTS ALL DEFERRED")


def _allow_pauses() -> None:
    _execute("SET LOCAL idle_in_transaction_session_timeout = 0")  # for copying photos


def _quoted(names: Iterable[str]) -> str:
    return ", ".join(map(connection.ops.quote_name, names))


def _stream(sql: str) -> Generator[Row]:
    with connection.chunked_cursor() as cursor:
        cursor.execute(sql)
        yield from cursor


def _one(sql: str, *parameters: Any) -> Any:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        row = cursor.fetchone()
    return row[0] if row else None


def _execute(sql: str, *parameters: Any) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
