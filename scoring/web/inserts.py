"""Many rows at once. `bulk_create` spends far longer on its instances than the database does."""

from collections.abc import Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

#: In one statement. PostgreSQL takes 65,535, and Django knows only SQLite's limit.
MOST_VALUES = 10_000


class Insert:
    """Make it before the transaction, so that only `run` holds the lock.

    Each row has the same keys, by `attname`. No default is filled in.
    """

    def __init__(self, model: type[Model], rows: Sequence[dict[str, Any]]) -> None:
        self.database = database = connections[DEFAULT_DB_ALIAS]
        fields = [f for f in model._meta.concrete_fields if rows and f.attname in rows[0]]
        columns = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
        head = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES "
        places = f"({', '.join(['%s'] * len(fields))})"
        size = (database.features.max_query_params or MOST_VALUES) // (len(fields) or 1)
        # Not `executemany`, which gives up the GIL for every row and then waits to get it back.
        self.statements = [
            (
                head + ", ".join([places] * len(batch)),
                [f.get_db_prep_save(row[f.attname], database) for row in batch for f in fields],
            )
            for batch in (rows[start : start + size] for start in range(0, len(rows), size))
        ]

    def run(self) -> None:
        with self.database.cursor() as cursor:
            for sql, values in self.statements:
                cursor.execute(sql, values)
