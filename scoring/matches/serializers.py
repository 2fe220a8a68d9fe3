"""From JSON or a form to an event for the log. The console and the API read the same fields."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework import serializers

from scoring.laws import match as laws
from scoring.laws import offences
from scoring.laws.match.results import MOST_ON_DEMAND
from scoring.laws.position import MEN
from scoring.matches.log import Action, NewEvent
from scoring.matches.step import Undo
from scoring.players.models import NAME_LENGTH
from scoring.players.records import clean_name
from scoring.rulings.serializers import (
    BOARD_EVENTS,
    Count,
    EventSerializer,
    Flag,
    ListOf,
    OneOf,
    PositionSerializer,
    position_from,
)
from scoring.web.serializers import InputSerializer
from scoring.web.text import plain_text

REASON_LENGTH = 200
REMARKS_LENGTH = 1000
LAST_SEAT = 3
LARGEST = 2**31 - 1


class PlayerName(serializers.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=NAME_LENGTH, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        return clean_name(super().to_internal_value(data))


class Text(serializers.CharField):
    def __init__(self, most: int, **kwargs: Any) -> None:
        super().__init__(max_length=most, validators=[plain_text], **kwargs)


class Id(serializers.UUIDField):
    """Left to itself, DRF would take any number, or `true`, for a UUID."""

    def to_internal_value(self, data: Any) -> UUID:
        return super().to_internal_value(str(data))


def side(**kwargs: Any) -> Count:
    return Count(0, 1, **kwargs)


def score() -> ListOf:
    return ListOf(child=Count(0, 999), min_length=2, most=2, required=True, help_text="By side.")


def reason() -> Text:
    return Text(REASON_LENGTH, help_text="Shown in the trail.")


class BoardSerializer(EventSerializer):
    """The result of a whole board. It also finishes a board begun by strokes."""

    event = laws.BoardResult

    winner = side(required=True)
    men = Count(0, MEN, help_text="The loser's men left on the board.")
    queen = side(allow_null=True, help_text="The side that covered the queen.")
    award = OneOf(
        laws.Award, required=False, allow_null=True, help_text="How the board was given away."
    )
    demanded = Count(0, MOST_ON_DEMAND, help_text="Points demanded.")
    slam = Flag()
    scattered = Flag(help_text="The forfeit was for scattering the men.")
    queen_pending = Flag(help_text="The forfeit came while the queen awaited cover.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "men" not in attrs and not attrs.get("award"):
            raise serializers.ValidationError({"men": _("Say how many men the loser has left.")})
        return attrs


class GameSerializer(EventSerializer):
    """The score of a whole game."""

    event = laws.GameScore

    score = score()
    winner = side(allow_null=True, help_text="Of the shoot-out, if the game was level.")


class ShootOutSerializer(EventSerializer):
    """Who won the shoot-out of a level game."""

    event = laws.ShootOut

    winner = side(required=True)


class DemandSerializer(EventSerializer):
    """The points that the winner of a board demands, after a stroke that allows it."""

    event = laws.Demand

    points = Count(0, MOST_ON_DEMAND, required=True)


class TossSerializer(EventSerializer):
    """Who breaks the extra board of a level game."""

    event = laws.Toss

    breaker = Count(0, LAST_SEAT, required=True, help_text="A seat.")


class StartSerializer(EventSerializer):
    """Mark the start of a game. Its first stroke or result does so too."""

    event = laws.Start


class TimeSerializer(EventSerializer):
    """The game's time is up."""

    event = laws.TimeUp

    board_in_play = Flag(help_text="A board has begun, though no stroke of it is recorded.")


class SetPositionSerializer(EventSerializer):
    """Make the recorded position match the board."""

    position = PositionSerializer()
    reason = reason()
    mover = Count(0, LAST_SEAT, allow_null=True, help_text="The seat to play.")

    def build(self) -> laws.SetPosition:
        data = self.validated_data
        return laws.SetPosition(position_from(data["position"]), data["reason"], data.get("mover"))


class ConcedeSerializer(EventSerializer):
    """A game or the match is conceded, or lost by disqualification."""

    event = laws.Concede

    by = side(required=True)
    stake = OneOf(laws.Stake, required=False)
    what = OneOf(offences.CONCESSIONS, required=False)


class CorrectBoardSerializer(EventSerializer):
    """Give an earlier board another result, or strike it out. Later boards are rescored."""

    game = Count(1, 99, required=True)
    board = Count(1, LARGEST, required=True, help_text="Its place in the game's `boards`, from 1.")
    result = BoardSerializer(required=False)
    strike_out = Flag(help_text="The board was never played.")
    reason = reason()

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("result" in attrs) == attrs.get("strike_out", False):
            message = _("Either give the right result or strike the board out.")
            raise serializers.ValidationError({"result": message})
        return attrs

    def build(self) -> laws.CorrectBoard:
        data = self.validated_data
        result = laws.BoardResult(**data["result"]) if "result" in data else None
        return laws.CorrectBoard(data["game"], data["board"], result, data["reason"])


class CorrectGameSerializer(EventSerializer):
    """Correct a game that was recorded by its score, or the winner of any shoot-out."""

    event = laws.CorrectGame

    game = Count(1, 99, required=True)
    score = score()
    reason = reason()
    winner = side(allow_null=True, help_text="Of the shoot-out, if the game was level.")


class ResolveSerializer(EventSerializer):
    """Play on a game that a correction left unfinished, or let it stand."""

    event = laws.Resolve

    play_on = Flag(required=True)


class SignOffSerializer(EventSerializer):
    """Sign the card of a decided match."""

    event = laws.SignOff

    umpire = PlayerName()
    remarks = Text(REMARKS_LENGTH, required=False, allow_blank=True)


class ReopenSerializer(EventSerializer):
    """Take back the signature, so that the match can be corrected."""

    event = laws.Reopen

    reason = reason()


class UndoSerializer(EventSerializer):
    """Take back the last entry, or all those after `back_to`."""

    event = Undo

    back_to = Count(0, LARGEST, allow_null=True, help_text="A `seq`.")


TYPES: dict[str, type[EventSerializer]] = BOARD_EVENTS | {
    "board": BoardSerializer,
    "game": GameSerializer,
    "demand": DemandSerializer,
    "toss": TossSerializer,
    "shoot_out": ShootOutSerializer,
    "start": StartSerializer,
    "time": TimeSerializer,
    "position": SetPositionSerializer,
    "concede": ConcedeSerializer,
    "correct_board": CorrectBoardSerializer,
    "correct_game": CorrectGameSerializer,
    "resolve": ResolveSerializer,
    "sign_off": SignOffSerializer,
    "reopen": ReopenSerializer,
    "undo": UndoSerializer,
}


class KindSerializer(InputSerializer):
    type = OneOf(TYPES)


class EnvelopeSerializer(KindSerializer):
    id = Id(help_text="Made by the client. The same id is the same event.")
    seq = serializers.IntegerField(help_text="The match's last `seq` plus one.")


def read_event(data: Any) -> NewEvent:
    """Raises DRF's `ValidationError`."""
    envelope = EnvelopeSerializer.read(data)
    return NewEvent(**envelope.validated_data, action=_action(envelope, data))


def read_action(data: Mapping[str, Any]) -> Action:
    """An entry that has no id or number yet. Raises DRF's `ValidationError`."""
    return _action(KindSerializer.read(data), data)


def _action(envelope: KindSerializer, data: Mapping[str, Any]) -> Action:
    fields = {name: value for name, value in data.items() if name not in envelope.fields}
    action: Action = TYPES[envelope.validated_data["type"]].read(fields).build()
    return action
