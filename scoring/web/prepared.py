"""The few queries that every tap or strike makes, with their SQL written once.

The ORM takes ten times as long to write a join as the database takes to answer it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from functools import cached_property
from itertools import islice
from typing import Any, Generic, TypeVar

from django.db import connection, models
from django.db.models.expressions import RawSQL

M = TypeVar("M", bound=models.Model)

EVERY_COLUMN = None


class Prepared(Generic[M]):
    """Like `rows().filter(**by).select_related(…).only(…)`, in no order.

    `read` gives the columns to read at each path, "" being the rows' own. A path comes after the
    one that leads to it, and lists the key to any that follows. Other columns are deferred. `rows`
    is written into the SQL, so it must not depend on the time or the request. A path in `by` may
    end in a comparison, such as `seq__gt`.
    """

    def __init__(
        self,
        rows: Callable[[], models.QuerySet[M]],
        by: Sequence[str],
        read: Mapping[str, Sequence[str] | None],
    ) -> None:
        self.rows, self.by, self.read = rows, by, read
        self._written: dict[str, tuple[str, Sequence[Any]]] = {}

    def __call__(self, *values: object) -> list[M]:
        """The rows that have these values for the fields in `by`."""
        given = {
            place: field.get_db_prep_value(value, connection)
            for (place, field), value in zip(self._places.items(), values, strict=True)
        }
        if written := self._written.get(connection.vendor):
            sql, params = written
            with connection.cursor() as cursor:
                cursor.execute(sql, [given.get(param, param) for param in params])
                rows = cursor.fetchall()
        else:
            rows = self._through_the_orm(given)
        return [self._build(iter(row)) for row in rows]

    @cached_property
    def _places(self) -> dict[str, Any]:
        """The fields in `by`, under what holds their places among the query's parameters."""
        return {f"<{path}>": _field_at(self.rows().model, path) for path in self.by}

    @cached_property
    def _parts(self) -> list["_Part"]:
        return [_Part(self.rows().model, path, names) for path, names in self.read.items()]

    def _through_the_orm(self, given: dict[str, Any]) -> list[Any]:
        """The first time. Its SQL is noted, and its rows are taken as the database gives them."""
        rows = []

        def note(execute: Any, sql: str, params: Any, many: bool, context: dict[str, Any]) -> None:
            self._written[connection.vendor] = sql, params
            execute(sql, [given.get(param, param) for param in params], many, context)
            rows.extend(context["cursor"].fetchall())

        places = {path: RawSQL("%s", [f"<{path}>"]) for path in self.by}
        columns = [column for part in self._parts for column in part.columns]
        connection.ensure_connection()  # which may make queries of its own
        with connection.execute_wrapper(note):
            list(self.rows().filter(**places).order_by().values_list(*columns))
        return rows

    def _build(self, row: Iterable[Any]) -> M:
        built: dict[str, Any] = {}
        for part in self._parts:
            built[part.path] = one = part.build(list(islice(row, len(part.fields))))
            if part.path and one is not None:
                parent, _, name = part.path.rpartition("__")
                setattr(built[parent], name, one)
        own: M = built[""]
        return own


class _Part:
    """One model's columns in a row."""

    def __init__(self, root: type[models.Model], path: str, names: Sequence[str] | None) -> None:
        self.path, self.model = path, _field_at(root, path).related_model if path else root
        every = self.model._meta.concrete_fields
        self.fields = [f for f in every if names is None or f.primary_key or f.name in names]
        self.attnames = [field.attname for field in self.fields]
        self.columns = [f"{path}__{name}" if path else name for name in self.attnames]
        self.key = self.fields.index(self.model._meta.pk)
        stored_as = (getattr(field, "target_field", field) for field in self.fields)
        self.readers = [(n, read) for n, field in enumerate(stored_as) if (read := _reader(field))]

    def build(self, values: list[Any]) -> Any:
        if values[self.key] is None:
            return None
        for place, read in self.readers:
            if values[place] is not None:
                values[place] = read(values[place])
        return self.model.from_db(connection.alias, self.attnames, values)


def _reader(field: Any) -> Callable[[Any], Any] | None:
    """For the kinds of value that one of the databases does not give as Python has them."""
    if isinstance(field, models.DecimalField | models.DurationField):
        raise TypeError(f"{field} is of a kind that only the ORM can read on SQLite.")
    if hasattr(field, "from_db_value"):
        return lambda value: field.from_db_value(value, None, connection)
    if isinstance(field, models.DateTimeField):
        return _aware
    return field.to_python if isinstance(field, models.UUIDField | models.BooleanField) else None


def _aware(moment: datetime) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _field_at(model: type[models.Model], path: str) -> Any:
    name, _, further = path.partition("__")
    field: Any = model._meta.get_field(name)
    return _field_at(field.related_model, further) if further and field.is_relation else field
