"""SQLite whose writers queue on a lock. Its own busy-wait sleeps, and lets a thread starve."""

import sqlite3
import threading
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from config.sqlite.shortcuts import Cursor, Operations

_write_lock = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = Operations
    holds_write_lock = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._queue_lone_write)

    def make_cursor(self, cursor: Any) -> Cursor:
        return Cursor(cursor, self)

    def cursor(self) -> Any:
        """The checks that are left out concern async code and connections that go stale."""
        if self.connection is None or self.queries_logged:
            return super().cursor()
        try:
            return self.make_cursor(self.create_cursor())
        except sqlite3.Error:
            return super().cursor()  # which raises it as Django's

    def _queue_lone_write(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if self.holds_write_lock or not sql.startswith(("INSERT", "UPDATE", "DELETE", "VACUUM")):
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
        self.holds_write_lock = True

    def _release_write_lock(self) -> None:
        if self.holds_write_lock:
            self.holds_write_lock = False
            _write_lock.release()
