from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from scoring.rulings.serializers import Count, Flag, OneOf
from scoring.web.serializers import StrictSerializer
from simulator.ai import Level
from simulator.arena.running import MOST_BOARDS, MOST_MATCHES, Terms
from simulator.games.models import RULES

USUAL_BOARDS = 4


class NewSeriesSerializer(StrictSerializer):
    first = OneOf(Level, help_text="It sits at the bottom and breaks in the odd matches.")
    second = OneOf(Level)
    rules = OneOf(RULES, default="classic")
    matches = Count(1, MOST_MATCHES, default=1)
    boards = Count(1, MOST_BOARDS, help_text=f"In a `casual` match; {USUAL_BOARDS} by default.")
    live = Flag(help_text="Play at a pace to watch. Only for a single match, and its default.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "boards" in attrs and attrs["rules"] != "casual":
            message = _("Only a casual match has a set number of boards.")
            raise serializers.ValidationError({"boards": message})
        if attrs.get("live") and attrs["matches"] > 1:
            raise serializers.ValidationError({"live": _("Only a single match is played live.")})
        return attrs

    def build(self) -> Terms:
        data = self.validated_data
        boards = USUAL_BOARDS if data["rules"] == "casual" else None
        return Terms(**{"boards": boards, "live": data["matches"] == 1} | data)
