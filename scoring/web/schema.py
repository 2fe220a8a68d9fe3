"""The OpenAPI description of an answer that is a plain dataclass."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec

T = TypeVar("T")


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
