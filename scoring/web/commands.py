"""What the `carrom` commands have in common."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError


@contextmanager
def database(advice: str = "") -> Iterator[None]:
    """Migrate first, since the site may never have run. `advice` follows a database's error."""
    try:
        call_command("migrate", interactive=False, verbosity=0)
        yield
    except DatabaseError as error:
        raise CommandError(f"Cannot use the database: {error}\n{advice}".rstrip()) from error


def site_address() -> str:
    """For the links that a command prints."""
    return settings.PUBLIC_URL or "http://127.0.0.1:8000"
