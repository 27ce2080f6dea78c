from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import lru_cache, wraps
from itertools import count
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, QuerySet, query

P = ParamSpec("P")
Row = TypeVar("Row")

SHAPES_KEPT = 128


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Call `build` with stand-ins for its arguments, and from then on only run its SQL.

    So `build` may do nothing with a positional argument but filter by it: an id, a text, a time, or a tuple
    of these for `pk__in`. None and keyword arguments reach it as they are, and each case is compiled apart.
    """
    untyped: Callable[..., QuerySet[Any, Row]] = build

    @lru_cache(SHAPES_KEPT)
    def compiled(*shapes: Any, **options: Any) -> _Select:
        positions = count()
        return _Select(untyped(*(_stand_in(shape, positions) for shape in shapes), **options))

    @wraps(build)
    def run(*arguments: P.args, **options: P.kwargs) -> list[Row]:
        shapes: list[Any] = []
        values: list[Any] = []
        for each in arguments:
            if isinstance(each, tuple):
                shapes.append(len(each))
                values += each
            elif each is None:
                shapes.append(None)
            else:
                shapes.append(...)
                values.append(each)
        return compiled(*shapes, **options).run(values)

    return run


def first(rows: list[Row]) -> Row | None:
    return rows[0] if rows else None


class _Argument(Expression):
    def __init__(self, position: int) -> None:
        super().__init__()
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


def _stand_in(shape: Any, positions: Iterator[int]) -> Any:
    if shape is ...:
        return _Argument(next(positions))
    return None if shape is None else tuple(_Argument(next(positions)) for _ in range(shape))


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
        adapt = connection.ops.adapt_datetimefield_value
        values = [adapt(each) if isinstance(each, datetime) else each for each in values]
        params = [values[each.position] if type(each) is _Argument else each for each in self._params]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, params)
            rows = cursor.fetchall()
        found: list[Any] = []
        for stored in rows:
            row = list(stored[: self._width])
            for position, convert, column in self._converters:
                row[position] = convert(row[position], column, connection)
            self._collect(row, found)
        return found


def _collector(queryset: QuerySet[Any, Any], compiler: Any) -> Callable[[list[Any], list[Any]], None]:
    gives = queryset._iterable_class
    if gives is query.ValuesListIterable:
        return lambda row, found: found.append(tuple(row))
    if gives is query.FlatValuesListIterable:
        return lambda row, found: found.append(row[0])
    if gives is not query.ModelIterable or compiler.annotation_col_map:
        raise TypeError("a prepared queryset gives models without annotations, or a values_list")
    # What `select_related` uses to build an object and attach it to another. Here the other is the list.
    into_a_list = {"from_parent": False, "local_setter": list.append, "remote_setter": lambda *_: None}
    return query.RelatedPopulator(
        compiler.klass_info | into_a_list, compiler.select, DEFAULT_DB_ALIAS
    ).populate
