"""For the one function behind a change, which does the checking for its page and its API.

A form or a serializer only reads values. The limits that it declares are for the browser and for
the schema.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.utils.translation import gettext as _

from scoring.laws import RefusedError


def check_range(field: str, value: int | None, least: int, most: int) -> None:
    if value is not None and not least <= value <= most:
        message = _("This must be from {least} to {most}.")
        raise RefusedError(field, message.format(least=least, most=most))


@contextmanager
def as_refusal(field: str) -> Iterator[None]:
    """Turn what a validator raises into a refusal of that field."""
    try:
        yield
    except ValidationError as error:
        raise RefusedError(field, " ".join(error.messages)) from error


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Put a refusal beside its field, or above the form if it shows none, and go on."""
    try:
        yield
    except RefusedError as refusal:
        shown = {field.name for field in form.visible_fields()}
        form.add_error(refusal.field if refusal.field in shown else None, refusal.message)
