"""Queries that run on every tap. Writing their SQL would cost Django more than running it."""

import inspect
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL

M = TypeVar("M", bound=Model)
Values = tuple[int | str, ...]


class Blank:
    """Stands among a query's parameters for the argument at that index."""

    def __init__(self, index: int) -> None:
        self.index = index


class Prepared(Generic[M]):
    """Decorates a function that puts its arguments into the filters of a queryset.

    The function is called once. The result takes integers and strings (a UUID as its `hex`), and
    gives instances of the one model: it can select nothing else.
    """

    def __init__(self, build: Callable[..., QuerySet[M]]) -> None:
        self.build = build
        self.by_vendor: dict[str, Callable[[Values], list[M]]] = {}

    def __call__(self, *values: int | str) -> list[M]:
        if connection.vendor not in self.by_vendor:
            blanks = map(Blank, range(len(inspect.signature(self.build).parameters)))
            queryset = self.build(*(RawSQL("%s", [blank]) for blank in blanks))
            self.by_vendor[connection.vendor] = _written(queryset)
        return self.by_vendor[connection.vendor](values)

    def first(self, *values: int | str) -> M | None:
        return next(iter(self(*values)), None)


def _written(queryset: QuerySet[M]) -> Callable[[Values], list[M]]:
    """What iterating a queryset does, with all that does not depend on the values done first."""
    compiler: Any = queryset.query.get_compiler(connection=connection)
    sql, given = compiler.as_sql()
    columns = [column for column, _sql, _alias in compiler.select]
    names = [column.target.attname for column in columns]
    converters = compiler.get_converters(columns)

    def fetch(values: Values) -> list[M]:
        filled = [values[each.index] if isinstance(each, Blank) else each for each in given]
        with connection.cursor() as cursor:
            cursor.execute(sql, filled)
            rows = compiler.apply_converters(cursor.fetchall(), converters)
        return [queryset.model.from_db(connection.alias, names, row) for row in rows]

    return fetch
