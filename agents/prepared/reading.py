from collections.abc import Callable, Sequence
from datetime import datetime
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, QuerySet, query

P = ParamSpec("P")
Row = TypeVar("Row")
Collect = Callable[[list[Any], list[Any]], None]  # adds what a row's columns stand for to the list

_MANY = "/* many */ %s"


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Call `build` with stand-ins for its arguments, and from then on only run its SQL.

    So `build` may do nothing with a positional argument but filter by it: an id, a text, a time, or a tuple
    of ids for `__in`. None, () and keyword arguments reach it as they are, and each case is compiled apart.
    """
    untyped: Callable[..., QuerySet[Any, Row]] = build

    @lru_cache
    def compiled(shapes: tuple[Any, ...], options: tuple[tuple[str, Any], ...]) -> _Select:
        stand_ins = (shape and _Argument(at, many=shape is tuple) for at, shape in enumerate(shapes))
        return _Select(untyped(*stand_ins, **dict(options)))

    @wraps(build)
    def run(*arguments: P.args, **options: P.kwargs) -> list[Row]:
        shapes: Any = tuple(each if each in (None, ()) else type(each) for each in arguments)
        try:
            return compiled(shapes, tuple(options.items())).run(arguments)
        except EmptyResultSet:
            return []

    return run


def first(rows: list[Row]) -> Row | None:
    return rows[0] if rows else None


class _Argument(Expression):
    def __init__(self, position: int, *, many: bool) -> None:
        super().__init__()
        self.position, self.many = position, many

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return _MANY if self.many else "%s", [self]


class _Select:
    """All that a queryset works out before its first row: the SQL, and how to make objects of the columns."""

    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._params = compiler.as_sql()
        self._width = compiler.col_count
        columns = [column for column, *_ in compiler.select[: self._width]]
        self._converters = [
            (position, convert, column)
            for position, (converters, column) in compiler.get_converters(columns).items()
            for convert in converters
        ]
        self._collect = _collector(queryset, compiler)

    def run(self, values: Sequence[Any]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        sql, params = self._sql, []
        for param in self._params:
            value = values[param.position] if type(param) is _Argument else param
            if type(param) is _Argument and param.many:
                sql = sql.replace(_MANY, ", ".join(["%s"] * len(value)), 1)
                params += value
            elif isinstance(value, datetime):
                params.append(connection.ops.adapt_datetimefield_value(value))
            else:
                params.append(value)
        with connection.cursor() as cursor:
            cursor.execute(sql, params)
            rows = cursor.fetchall()
        found: list[Any] = []
        for stored in rows:
            row = list(stored[: self._width])
            for position, convert, column in self._converters:
                row[position] = convert(row[position], column, connection)
            self._collect(row, found)
        return found


def _collector(queryset: QuerySet[Any, Any], compiler: Any) -> Collect:
    gives = queryset._iterable_class
    if gives is query.ValuesListIterable:
        return lambda row, found: found.append(tuple(row))
    if gives is query.FlatValuesListIterable:
        return lambda row, found: found.append(row[0])
    if gives is not query.ModelIterable or compiler.annotation_col_map:
        raise TypeError("a prepared queryset gives models without annotations, or a values_list")
    # What `select_related` uses to build an object and attach it to another. Here the other is the list.
    into_a_list = {"from_parent": False, "local_setter": list.append, "remote_setter": lambda *_: None}
    populator: Any = query.RelatedPopulator
    model = compiler.klass_info | into_a_list
    collect: Collect = populator(model, compiler.select, DEFAULT_DB_ALIAS).populate
    return collect
