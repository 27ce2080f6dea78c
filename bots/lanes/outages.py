import logging
from collections.abc import Callable
from functools import wraps
from time import sleep
from typing import ParamSpec

from django.db import InterfaceError, InternalError, OperationalError, close_old_connections, connection

logger = logging.getLogger(__name__)

# PostgreSQL's "idle in transaction for too long" and "read-only" are internal errors.
DATABASE_FAILURES = (OperationalError, InterfaceError, InternalError)
PAUSE_SECONDS = 1

P = ParamSpec("P")


def outlasts_the_database(write: Callable[P, None]) -> Callable[P, None]:
    """For a write that ends a turn: it is tried until the database is back, or has room again.

    A turn that gave up would look like a dead worker's, which blames the message or leaves a send unknown.
    """

    @wraps(write)
    def persist(*args: P.args, **kwargs: P.kwargs) -> None:
        while True:
            try:
                return write(*args, **kwargs)
            except DATABASE_FAILURES as error:
                if connection.in_atomic_block:  # the caller's, which is lost too
                    raise
                logger.warning("a turn waits for the database: %s", error)
                close_old_connections()
                sleep(PAUSE_SECONDS)

    return persist
