"""Fields that read JSON values, and the one spelling that a form has for each."""

import re
from collections.abc import Iterable
from typing import Any

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers


class Count(serializers.IntegerField):
    """A whole number in a range. Out of range, the message gives both ends."""

    default_error_messages = {"invalid": _("This must be a whole number.")}

    def __init__(self, least: int, most: int, **kwargs: Any) -> None:
        outside = format_lazy(_("This must be from {least} to {most}."), least=least, most=most)
        kwargs.setdefault("required", False)
        kwargs.setdefault("error_messages", {"min_value": outside, "max_value": outside})
        super().__init__(min_value=least, max_value=most, **kwargs)

    def to_internal_value(self, data: Any) -> int:
        if isinstance(data, str) and not re.fullmatch(r"-?[0-9]+", data.strip()):
            self.fail("invalid")
        return super().to_internal_value(data)


class Limit(Count):
    """A count, or no limit: null in JSON, and the word `none` in a form."""

    def __init__(self, least: int, most: int, **kwargs: Any) -> None:
        super().__init__(least, most, allow_null=True, **kwargs)
        self.bounds: list[Any] = list(self.validators)
        self.validators = []  # DRF would compare None with them

    def to_internal_value(self, data: Any) -> Any:
        if data == "none":
            return None
        count = super().to_internal_value(data)
        for check in self.bounds:
            check(count)
        return count


class Flag(serializers.BooleanField):
    """True or false. A number is refused, since `"queen": 0` is likelier to mean a side."""

    default_error_messages = {"invalid": _("This must be true or false.")}

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("required", False)
        super().__init__(**kwargs)

    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool) and data not in ("true", "false", "on"):
            self.fail("invalid")
        return super().to_internal_value(data)


class OneOf(serializers.ChoiceField):
    """A key of a table or a member of an enum. A wrong one is answered with the right ones."""

    def __init__(self, among: Iterable[str], **kwargs: Any) -> None:
        self.members = {str(member): member for member in among}
        super().__init__(list(self.members), **kwargs)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str) or data not in self.members:
            message = _("This must be one of: %(choices)s.") % {"choices": ", ".join(self.members)}
            raise serializers.ValidationError(message, code="invalid_choice")
        return self.members[data]


class ListOf(serializers.ListField):
    """A short list, given as a tuple. A long one is refused before its items are read."""

    def __init__(self, *, most: int, **kwargs: Any) -> None:
        kwargs.setdefault("required", False)
        self.most = most
        super().__init__(max_length=most, **kwargs)

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, list) and len(data) > self.most:
            self.fail("max_length", max_length=self.most)
        return tuple(super().to_internal_value(data))
