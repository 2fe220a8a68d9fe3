"""Why the Laws refuse something. Every refusal names the field at fault."""


class RefusedError(ValueError):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(f"{field}: {message}")
        self.field = field
        self.message = message


class ImpossiblePositionError(RefusedError):
    """No board can stand like this."""


class ImpossibleEventError(RefusedError):
    """This cannot happen in the position, or at this point of the match."""
