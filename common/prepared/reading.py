from collections.abc import Callable, Sequence
from datetime import datetime
from functools import lru_cache, wraps
from operator import itemgetter
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, QuerySet, query
from django.db.models.base import ModelState

P = ParamSpec("P")
Row = TypeVar("Row")

_MANY = "/* many */ %s"


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Call `build` with stand-ins for its arguments, and from then on only run its SQL.

    So `build` may do nothing with a positional argument but filter by it: an id, a text, a time, or a tuple
    of ids for `__in`. None, () and keyword arguments reach it as they are, and each case is compiled apart.
    """
    untyped: Callable[..., QuerySet[Any, Row]] = build

    @lru_cache
    def compiled(shapes: tuple[Any, ...], options: tuple[tuple[str, Any], ...]) -> _Select | None:
        stand_ins = (shape and _Argument(at, many=shape is tuple) for at, shape in enumerate(shapes))
        try:
            return _Select(untyped(*stand_ins, **dict(options)))
        except EmptyResultSet:  # as for `__in` with no ids
            return None

    @wraps(build)
    def run(*arguments: P.args, **options: P.kwargs) -> list[Row]:
        shapes: Any = tuple(each if each in (None, ()) else type(each) for each in arguments)
        select = compiled(shapes, tuple(options.items()))
        return select.run(arguments) if select else []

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
        self._make = _maker(queryset, compiler)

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
                if row[position] is not None:
                    row[position] = convert(row[position], column, connection)
            found.append(self._make(row))
        return found


def _maker(queryset: QuerySet[Any, Any], compiler: Any) -> Callable[[list[Any]], Any]:
    gives = queryset._iterable_class
    if gives is query.ValuesListIterable:
        return tuple
    if gives is query.FlatValuesListIterable:
        return itemgetter(0)
    if gives is not query.ModelIterable or compiler.annotation_col_map:
        raise TypeError("a prepared queryset gives models without annotations, or a values_list")
    return _Instances(compiler.klass_info, compiler.select).make


class _Instances:
    """Makes a model's objects as unpickling does, since `Model.__init__` costs more than the query."""

    def __init__(self, info: dict[str, Any], select: list[Any]) -> None:
        self._model = info["model"]
        self._positions = {select[at][0].target.attname: at for at in info["select_fields"]}
        self._pk_position = self._positions[self._model._meta.pk.attname]
        self._related = [
            (_Instances(each, select).make, each["local_setter"], each["remote_setter"])
            for each in info.get("related_klass_infos", ())
        ]

    def make(self, row: list[Any]) -> Any:
        if row[self._pk_position] is None:  # an outer join found none
            return None
        instance = object.__new__(self._model)
        instance.__dict__ = {name: row[at] for name, at in self._positions.items()}
        instance._state = state = ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        for make, attach, attach_back in self._related:
            attach(instance, related := make(row))
            if related is not None:
                attach_back(related, instance)
        return instance
