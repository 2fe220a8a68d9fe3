"""Why the Laws refuse something. Every refusal names the field at fault."""

from typing import Any, Self

from scoring.laws import words
from scoring.laws.catalogue.refusals import REFUSALS


class RefusedError(ValueError):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(f"{field}: {message}")
        self.field = field
        self.message = message

    @classmethod
    def because(cls, field: str, key: str, **values: Any) -> Self:
        """With a message of the catalogue, which the console can give too."""
        return cls(field, words.translated(REFUSALS[key], values.get("count", 0)).format(**values))


class ImpossiblePositionError(RefusedError):
    """No board can stand like this."""


class ImpossibleEventError(RefusedError):
    """This cannot happen in the position, or at this point of the match."""
