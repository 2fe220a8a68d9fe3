from rest_framework import serializers

from scoring.matches.serializers import PlayerName
from scoring.rulings.serializers import Count, Flag, OneOf
from scoring.web.serializers import StrictSerializer
from simulator.games.models import RULES
from simulator.online.models import Clock
from simulator.online.terms import FULL_MATCH, Terms


class ArrivalSerializer(StrictSerializer):
    name = PlayerName(default="", allow_blank=True, help_text="A guest's name from now on.")


class NewInviteSerializer(ArrivalSerializer):
    """By default: classic, a full match, 10+0, rated."""

    rules = OneOf(RULES, required=False)
    boards = Count(1, FULL_MATCH, help_text="The leader after this many boards wins.")
    clock = OneOf(Clock.values, required=False)
    rated = Flag()

    def build(self) -> Terms:
        return Terms(**{key: value for key, value in self.validated_data.items() if key != "name"})


class CodeSerializer(StrictSerializer):
    code = serializers.CharField(max_length=40, help_text="In any case, with or without spaces.")
