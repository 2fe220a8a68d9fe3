"""A ruling asked for outside any match. The API and the page both come here."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema_field
from rest_framework import serializers

from scoring import laws
from scoring.laws.wording import Cast
from scoring.rulings.fields import OneOf
from scoring.rulings.serializers import (
    BOARD_EVENTS,
    OptionsSerializer,
    PositionSerializer,
    position_from,
)
from scoring.web.serializers import InputSerializer


class EventTypeSerializer(serializers.Serializer[Any]):
    type = OneOf(BOARD_EVENTS)


@extend_schema_field(
    PolymorphicProxySerializer(
        "BoardEvent",
        serializers={
            name: type(f"Board{fields.__name__}", (fields,), {"type": OneOf([name])})
            for name, fields in BOARD_EVENTS.items()
        },
        resource_type_field_name="type",
    )
)
class BoardEventField(serializers.Field[Any, Any, Any, Any]):
    """Any event on a board, read by the serializer that its `type` names."""

    default_error_messages = {"invalid": _("This must be an object with a type.")}

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, dict):
            self.fail("invalid")
        kind = EventTypeSerializer().run_validation(data)["type"]
        return BOARD_EVENTS[kind].read({key: data[key] for key in data if key != "type"}).build()


class QuestionSerializer(InputSerializer):
    """A position and what happened in it. Other keys at this level are ignored."""

    rules = OneOf(laws.RULE_SETS, default="icf")
    options = OptionsSerializer(required=False, allow_null=True)
    before = PositionSerializer(required=False)
    event = BoardEventField()


@dataclass(frozen=True, slots=True)
class Answer:
    ruling: laws.Ruling
    call: laws.Call


def answer(data: Any) -> Answer:
    """Rule on a question, or raise a `ValidationError` that is nested as the question is."""
    question = QuestionSerializer.read(data)
    asked = question.validated_data
    before, event = position_from(asked.get("before", {})), asked["event"]
    options = laws.Options(**asked.get("options") or {})
    try:
        ruling = laws.rule(before, event, options, asked["rules"])
    except laws.ImpossiblePositionError as refusal:
        raise _invalid("before", refusal) from refusal
    except laws.ImpossibleEventError as refusal:
        raise _invalid("event", refusal) from refusal
    return Answer(ruling, laws.describe(before, event, ruling, Cast.of_colours(asked["rules"])))


def _invalid(part: str, refusal: laws.RefusedError) -> serializers.ValidationError:
    detail: Any = [refusal.message]
    for key in reversed([part, *refusal.field.split(".")]):
        detail = {str(key): detail}
    return serializers.ValidationError(detail)
