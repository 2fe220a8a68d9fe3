from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from scoring.laws.options import ON_SCREEN
from scoring.matches.serializers import Id, PlayerName
from scoring.rulings.serializers import Flag, ListOf, OneOf
from scoring.web.serializers import InputSerializer, StrictSerializer
from simulator.ai import Level
from simulator.games.playing import MODES, Choice
from simulator.games.simulations import Number, SimulatedStrikeSerializer
from simulator.games.table import Move, NextBoard, Place, WaiveDues
from simulator.physics import Strike


class NewGameSerializer(StrictSerializer):
    mode = OneOf(MODES, required=False)
    level = OneOf(Level, required=False)
    rules = OneOf(ON_SCREEN, required=False)
    names = ListOf(child=PlayerName(allow_blank=True), most=2)
    resume = Flag(help_text="Give the latest game in this mode instead, if there is one.")

    def build(self) -> Choice:
        return Choice(**{k: value for k, value in self.validated_data.items() if k != "resume"})


class NamesSerializer(StrictSerializer):
    names = ListOf(child=PlayerName(allow_blank=True), most=2, required=True)


class SpotSerializer(StrictSerializer):
    x = Number()
    y = Number()


class MoveSerializer(StrictSerializer):
    """One of `strike`, `place`, `waive` and `next_board`."""

    id = Id(help_text="Made by the client. The same id is the same move.")
    seq = serializers.IntegerField(help_text="The game's last `seq` plus one.")
    strike = SimulatedStrikeSerializer(
        required=False, help_text="As if the striker sat at the bottom."
    )
    place = SpotSerializer(required=False, help_text="A due man, in the board's frame.")
    waive = Flag()
    next_board = Flag(help_text="Once a board has been won, set up the next.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if sum(bool(attrs.get(name)) for name in ("strike", "place", "waive", "next_board")) != 1:
            message = _("Give exactly one of strike, place, waive and next_board.")
            raise serializers.ValidationError({"strike": message})
        return attrs

    def build(self) -> Move:
        data = self.validated_data
        if "strike" in data:
            return Strike(**data["strike"])
        if "place" in data:
            return Place(**data["place"])
        return WaiveDues() if data.get("waive") else NextBoard()


class SinceSerializer(InputSerializer):
    since = serializers.IntegerField(required=False, help_text="Also give the moves after this.")
