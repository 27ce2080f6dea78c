"""Querysets that are compiled once.

On a message's path the ORM spends several times longer writing a SELECT than the database spends running
it. Use this only there, where a profile asks for it.
"""

from collections.abc import Callable
from copy import copy
from datetime import datetime
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Model, QuerySet

M = TypeVar("M", bound=Model)
P = ParamSpec("P")


class _Argument(Expression):
    def __init__(self, position: int) -> None:
        super().__init__()
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


def prepared(build: Callable[P, QuerySet[M]]) -> Callable[P, list[M]]:
    """Call `build` once, with stand-ins for its arguments, and from then on only run its SQL.

    So `build` may do nothing with an argument but filter by it. Pass them by position: ids, texts or times.
    """

    @cache
    def compiled(count: int) -> tuple[QuerySet[M], Any, str, Any]:
        untyped: Callable[..., QuerySet[M]] = build
        queryset = untyped(*map(_Argument, range(count)))
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        return queryset, compiler, sql, params

    @wraps(build)
    def run(*arguments: P.args, **_: P.kwargs) -> list[M]:
        template, shared_compiler, sql, params = compiled(len(arguments))
        connection = connections[DEFAULT_DB_ALIAS]
        adapt = connection.ops.adapt_datetimefield_value
        values = [adapt(each) if isinstance(each, datetime) else each for each in arguments]
        filled = tuple(values[each.position] if isinstance(each, _Argument) else each for each in params)

        compiler, queryset = copy(shared_compiler), template.all()
        compiler.connection, compiler.as_sql = connection, lambda: (sql, filled)
        queryset.query.get_compiler = lambda *_, **__: compiler  # type: ignore[method-assign]
        return list(queryset)

    return run


def first(rows: list[M]) -> M | None:
    return rows[0] if rows else None
