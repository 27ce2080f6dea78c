"""SQLite whose writers queue on a lock. Its own busy-wait sleeps, and lets a thread starve."""

import sqlite3
import threading
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

LONGEST_KEPT_STATEMENT = 10_000  # characters

_write_lock = threading.Lock()


class _Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: list[str] | None = None) -> str:
        if param_names is None and len(query) <= LONGEST_KEPT_STATEMENT:
            return _with_question_marks(query)
        return str(super().convert_query(query, param_names=param_names))


@lru_cache(maxsize=256)
def _with_question_marks(query: str) -> str:
    """Django searches each statement for its placeholders anew, which costs as much as running it."""
    return base.FORMAT_QMARK_REGEX.sub("?", query).replace("%%", "%")


class DatabaseWrapper(base.DatabaseWrapper):
    _holds_write_lock = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._queue_lone_write)

    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=_Cursor)

    def cursor(self) -> Any:
        """The checks that are left out concern async code and connections that go stale."""
        if self.connection is None or self.queries_logged:
            return super().cursor()
        try:
            return self.make_cursor(self.create_cursor())
        except sqlite3.Error:
            return super().cursor()  # which raises it as Django's

    def _queue_lone_write(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if self._holds_write_lock or not sql.startswith(("INSERT", "UPDATE", "DELETE")):
            return execute(sql, *rest)
        self._take_write_lock()
        try:
            return execute(sql, *rest)
        finally:
            self._release_write_lock()

    def _start_transaction_under_autocommit(self) -> None:
        self._take_write_lock()
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._release_write_lock()
            raise

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]
        self._release_write_lock()

    def _rollback(self) -> None:
        try:
            super()._rollback()  # type: ignore[misc]
        finally:
            self._release_write_lock()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._release_write_lock()

    def _take_write_lock(self) -> None:
        if not _write_lock.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self._holds_write_lock = True

    def _release_write_lock(self) -> None:
        if self._holds_write_lock:
            self._holds_write_lock = False
            _write_lock.release()
