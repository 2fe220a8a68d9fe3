"""From JSON or a form to the frozen values of `scoring.laws`.

A field that is left out takes the value's own default. These check shapes and ranges only:
whether a position or an event can exist is for the Laws to say.
"""

from dataclasses import replace
from typing import Any, ClassVar

from scoring import laws
from scoring.laws import offences
from scoring.laws.options import ChangeSides, LastMan, LevelGame
from scoring.laws.position import BREAK_TRIES, DECLINES_EACH, MEN, opened_by
from scoring.rulings.fields import Count, Flag, Limit, ListOf, OneOf
from scoring.web.serializers import StrictSerializer

MOST_POINTS = 200
MOST_OWED = 999
PIECES = 2 * MEN + 1
MOST_SEATS = 4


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
