"""The usual cases of a statement and of a time, which cost Django several times what they cost SQLite."""

import sqlite3
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.db.backends import utils
from django.db.backends.sqlite3 import base, operations

LONGEST_KEPT_STATEMENT = 10_000  # characters


class Cursor(utils.CursorWrapper):
    def execute(self, sql: Any, params: Any = None) -> Any:
        database = self.db
        is_usual = (
            type(params) in (list, tuple)
            and len(sql) <= LONGEST_KEPT_STATEMENT
            and not database.needs_rollback
            # Our own wrapper is the only one, and would let it pass.
            and len(database.execute_wrappers) == 1
            and (database.holds_write_lock or sql.startswith("SELECT"))
        )
        if not is_usual:
            return super().execute(sql, params)
        with database.wrap_database_errors:
            return sqlite3.Cursor.execute(self.cursor, _with_question_marks(sql), params)

    def fetchall(self) -> Any:
        with self.db.wrap_database_errors:
            return self.cursor.fetchall()

    def close(self) -> None:
        self.cursor.close()


@lru_cache(maxsize=256)
def _with_question_marks(sql: str) -> str:
    return base.FORMAT_QMARK_REGEX.sub("?", sql).replace("%%", "%")


class Operations(operations.DatabaseOperations):
    def adapt_datetimefield_value(self, value: Any) -> Any:
        if type(value) is datetime and value.tzinfo is self.connection.timezone:
            return value.replace(tzinfo=None).isoformat(" ")
        return super().adapt_datetimefield_value(value)

    def convert_datetimefield_value(self, value: Any, expression: Any, connection: Any) -> Any:
        if type(value) is datetime and value.tzinfo is None:
            return value.replace(tzinfo=self.connection.timezone)
        return super().convert_datetimefield_value(value, expression, connection)
