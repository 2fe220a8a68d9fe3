"""From JSON or a form to the frozen values of `scoring.laws`, and a ruling outside any match.

A field that is left out takes the value's own default. These check shapes and ranges only:
whether a position or an event can exist is for the Laws to say.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema_field
from rest_framework import serializers

from scoring import laws
from scoring.laws import offences
from scoring.laws.options import ChangeSides, LastMan, LevelGame
from scoring.laws.position import BREAK_TRIES, DECLINES_EACH, MEN, opened_by
from scoring.laws.wording import Cast
from scoring.web.serializers import InputSerializer, StrictSerializer

MOST_POINTS = 200
MOST_OWED = 999
PIECES = 2 * MEN + 1
MOST_SEATS = 4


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


class OptionsSerializer(StrictSerializer):
    """What a club may vary. Anything left out is as the ICF has it."""

    game_points = Count(1, MOST_POINTS, help_text="Points that win a game.")
    boards = Limit(1, 99, help_text="Boards in a game; null for no limit.")
    games = Count(1, 9, help_text="The match is the best of this many games.")
    queen_value = Count(0, 10)
    queen_stops_at = Limit(
        1, MOST_POINTS, help_text="The score from which the queen stops counting; null for never."
    )
    minutes = Limit(1, 600, help_text="Minutes for a game; null for no limit.")
    level_game = OneOf(LevelGame, required=False)
    change_sides = OneOf(ChangeSides, required=False, help_text="In the deciding game.")
    queen_with_last_man = OneOf(LastMan, required=False)
    queen_needs_cover = Flag(help_text="If false, she is at once the side's that pockets her.")

    def build(self, preset: laws.Options = laws.ICF) -> laws.Options:
        return replace(preset, **self.validated_data)


class MenSerializer(StrictSerializer):
    white = Count(0, MEN)
    black = Count(0, MEN)


class OwedSerializer(StrictSerializer):
    white = Count(0, MOST_OWED)
    black = Count(0, MOST_OWED)


class ScoreSerializer(StrictSerializer):
    white = Count(0, MOST_POINTS)
    black = Count(0, MOST_POINTS)


class OpenedSerializer(StrictSerializer):
    white = Flag()
    black = Flag()


class PositionSerializer(StrictSerializer):
    """How a board stands between two strokes."""

    turn = OneOf(laws.Colour, required=False)
    men = MenSerializer(required=False, help_text="On the board, once all placing is done.")
    owed = OwedSerializer(required=False)
    queen = OneOf(
        laws.Queen, required=False, help_text="On the board, awaiting cover, or who covered her."
    )
    opened = OpenedSerializer(
        required=False,
        help_text="A man of that colour has been pocketed. By default, where fewer than 9 remain.",
    )
    score = ScoreSerializer(required=False, help_text="The game's score before this board.")
    broken = Flag(help_text="The break has been made.")
    break_misses = Count(0, BREAK_TRIES - 1)
    struck = Flag(help_text="The mover has made a stroke in this turn.")
    dues = MenSerializer(required=False, help_text="Placed men that may still be waived.")
    declines = Count(0, DECLINES_EACH * MOST_SEATS - 1, help_text="Turns declined in a row.")
    returned = MenSerializer(required=False, help_text="Men that the last stroke's fault put back.")
    doubles = Flag(help_text="Four players. A match knows this for itself.")

    def build(self) -> laws.Position:
        return position_from(self.validated_data)


def position_from(data: dict[str, Any]) -> laws.Position:
    """The position that a `PositionSerializer` has validated, alone or nested."""
    start = laws.Position()
    men = replace(start.men, **data.get("men", {}))
    start = replace(start, opened=opened_by(men))
    given: dict[str, Any] = {
        name: replace(getattr(start, name), **value) if isinstance(value, dict) else value
        for name, value in data.items()
    }
    return replace(start, **given)


class EventSerializer(StrictSerializer):
    """The fields of one kind of event. A subclass names the dataclass that they fill."""

    event: ClassVar[type[Any]]

    def build(self) -> Any:
        return self.event(**self.validated_data)


class StrokeSerializer(EventSerializer):
    """What one stroke pocketed. With no fields it is a miss."""

    event = laws.Stroke

    white = Count(0, MEN)
    black = Count(0, MEN)
    queen = Flag()
    striker = Flag()
    improper = Flag()
    touched = Flag(help_text="False if the striker touched no man, which matters at the break.")
    jumped = ListOf(child=OneOf(laws.Piece), most=PIECES, help_text="Pieces that jumped off.")
    striker_jumped = Flag()


class ViolationSerializer(EventSerializer):
    """A breach of the Laws. The ruling says whether it is a foul or a technical foul."""

    event = laws.Violation

    by = OneOf(laws.Colour, required=False, allow_null=True, help_text="Or give the `seat`.")
    what = OneOf(offences.VIOLATIONS, required=False, allow_null=True)
    seat = Count(
        0,
        MOST_SEATS - 1,
        allow_null=True,
        help_text="Tells partners apart. Outside a match, the mover has 0 and their partner 2.",
    )


class ForfeitSerializer(EventSerializer):
    """An offence that loses the board."""

    event = laws.Forfeit

    by = OneOf(laws.Colour)
    what = OneOf(offences.FORFEITS, required=False, allow_null=True)


class WaiveSerializer(EventSerializer):
    """The placer lets the other side off its due and penalty men."""

    event = laws.Waive

    by = OneOf(laws.Colour)


class NoRoomSerializer(EventSerializer):
    """The outer circle has no room for a man of this colour."""

    event = laws.NoRoom

    colour = OneOf(laws.Colour)


class DeclineSerializer(EventSerializer):
    """The mover declines to strike."""

    event = laws.Decline


class VoidSerializer(EventSerializer):
    """The board cannot go on, and is played again."""

    event = laws.Void

    what = OneOf(offences.VOIDS, required=False)


BOARD_EVENTS: dict[str, type[EventSerializer]] = {
    "stroke": StrokeSerializer,
    "violation": ViolationSerializer,
    "forfeit": ForfeitSerializer,
    "waive": WaiveSerializer,
    "no_room": NoRoomSerializer,
    "decline": DeclineSerializer,
    "void": VoidSerializer,
}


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
