"""Keeps people's words, and secrets, out of what goes wrong."""

import logging
import os
import sqlite3
from copy import copy
from traceback import format_tb
from typing import Any


class Discreet(logging.Formatter):
    """An exception's text can quote a message, a row or a token, and a request's path can hold a key.

    So this writes an exception's class and where it was raised, and a request's route.
    """

    def format(self, record: logging.LogRecord) -> str:
        record = copy(record)
        if isinstance(record.args, tuple):
            record.args = tuple(_name(arg) if isinstance(arg, BaseException) else arg for arg in record.args)
        elif record.name == "celery.app.trace" and record.args and record.exc_info:
            record.args = {**record.args, "exc": _name(record.exc_info[1])}
        line = record.getMessage()
        if record.name == "asyncio":
            line = line.partition("\n")[0]  # the rest shows the task, with its exception
        request: Any = getattr(record, "request", None)
        if match := getattr(request, "resolver_match", None):
            line = line.replace(request.path.encode("unicode_escape").decode(), f"/{match.route}")
        record.msg, record.args, record.exc_text = line, None, None
        return super().format(record)

    def formatException(self, exc_info: Any) -> str:
        chain: list[BaseException] = []
        error = exc_info[1]
        while error is not None and error not in chain:
            chain.append(error)
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        return "\nwhich led to:\n".join(
            "".join(["Traceback (most recent call last):\n", *format_tb(each.__traceback__), _name(each)])
            for each in reversed(chain)
        )


def _name(error: BaseException | None) -> str:
    """With the system's own word for it, such as a full disk. PostgreSQL's is the name of the class."""
    name = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")
    if isinstance(error, sqlite3.Error):
        return f"{name} {getattr(error, 'sqlite_errorname', '')}".strip()
    if isinstance(error, OSError) and type(error).__module__ == "builtins" and isinstance(error.errno, int):
        return f"{name} ({os.strerror(error.errno)})"
    return name
