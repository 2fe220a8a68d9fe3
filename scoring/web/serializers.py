"""The API's input and its schema. One set of serializers reads both JSON and the pages' forms."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import IO, Any, Generic, Self, TypeVar

import msgspec
from django.core.exceptions import BadRequest
from django.http import QueryDict
from django.utils.translation import gettext as _
from rest_framework import parsers, serializers
from rest_framework.exceptions import ParseError
from rest_framework.settings import api_settings

MOST_DEPTH = 8
T = TypeVar("T")


class InputSerializer(serializers.Serializer[Any]):
    @classmethod
    def read(cls, data: Any, **kwargs: Any) -> Self:
        """Validated, or else it raises DRF's `ValidationError`."""
        serializer = cls(data=data, **kwargs)
        serializer.is_valid(raise_exception=True)
        return serializer


class StrictSerializer(InputSerializer):
    # Refuses unknown keys: a misspelt one must not pass for a field left at its default.
    # (Not a docstring, which the OpenAPI schema would show for every subclass.)

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping):
            known = [name for name, field in self.fields.items() if not field.read_only]
            if unknown := [key for key in data if key not in known]:
                message = _("There is no such field.")
                raise serializers.ValidationError({key: [message] for key in unknown}, "unknown")
        return super().to_internal_value(data)


def form_data(form: QueryDict) -> dict[str, Any]:
    """Give a form the shape of JSON, without its blanks, its CSRF token or its id.

    `men.white=3&jumped[]=queen&note=` becomes `{"men": {"white": "3"}, "jumped": ["queen"]}`.
    Where a plain name is repeated, the last value counts.
    """
    data: dict[str, Any] = {}
    for name, given in form.lists():
        values = [value for value in given if value.strip()]
        if not values or name in ("csrfmiddlewaretoken", "form_id"):
            continue
        *parents, leaf = name.removesuffix("[]").split(".")
        if len(parents) >= MOST_DEPTH:
            message = _("A form field is nested more than {count} deep.")
            raise BadRequest(message.format(count=MOST_DEPTH))
        group = data
        for parent in parents:
            group = group.setdefault(parent, {})
            if not isinstance(group, dict):
                break
        if not isinstance(group, dict) or leaf in group:
            raise BadRequest(f"The form field {name!r} clashes with another.")
        group[leaf] = values if name.endswith("[]") else values[-1]
    return data


def messages(errors: Any, field: str = "") -> list[tuple[str, str]]:
    """Flatten a serializer's errors to (dotted field, message). The whole form's field is ""."""
    if isinstance(errors, str):
        return [(field, str(errors))]
    found = []
    for key, inner in errors.items() if isinstance(errors, Mapping) else enumerate(errors):
        is_own_message = isinstance(errors, list) and isinstance(inner, str)
        if is_own_message or key == api_settings.NON_FIELD_ERRORS_KEY:
            found += messages(inner, field)
        else:
            found += messages(inner, f"{field}.{key}" if field else str(key))
    return found


class JSONParser(parsers.JSONParser):
    """Unlike the standard parser, refuses half a surrogate pair, which no database can store."""

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        try:
            return msgspec.json.decode(stream.read())
        except RecursionError as error:
            raise ParseError(_("The JSON is nested too deeply.")) from error
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            message = _("The body is not valid JSON: {cause}").format(cause=error)
            raise ParseError(message) from error


@dataclass(frozen=True)
class Page(Generic[T]):
    count: int
    next: str | None
    previous: str | None
    results: list[T]


def described(kind: type[Any]) -> dict[str, Any]:
    """Its JSON Schema, written out in full so that its names clash with no serializer's."""
    [schema], parts = msgspec.json.schema_components([kind], ref_template="{name}")

    def written_out(node: Any) -> Any:
        if isinstance(node, list):
            return [written_out(item) for item in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            return written_out(parts[node["$ref"]])
        return {key: written_out(value) for key, value in node.items()}

    return dict(written_out(schema))
