"""What a visitor asks of the history. The list, its files and the API read the same address."""

from dataclasses import dataclass
from datetime import date
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers

from scoring.matches.models import TITLE_LENGTH, Kind
from scoring.players import merges, name_search
from scoring.players.models import Club, Identity, Player
from scoring.tournaments.models import Tournament
from scoring.web.serializers import StrictSerializer

M = TypeVar("M", bound=Model)

MOST_WORDS = 12
LARGEST_ID = 2**63 - 1


@dataclass(frozen=True, slots=True)
class Filter:
    q: str = ""
    player: Player | None = None
    #: With no `player`, it finds all of the opponent's matches.
    opponent: Player | None = None
    club: Club | None = None
    tournament: Tournament | None = None
    kind: str = ""
    since: date | None = None
    until: date | None = None
    mine: bool = False
    #: Whose matches `mine` means. A visitor who has made nothing yet has no identity.
    visitor: Identity | None = None
    #: A listing's id, to turn the page from.
    before: int | None = None
    after: int | None = None

    @property
    def words(self) -> list[str]:
        return list(dict.fromkeys(name_search.words(self.q)))


def _id(help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(
        required=False, min_value=0, max_value=LARGEST_ID, help_text=help_text
    )


class FilterSerializer(StrictSerializer):
    q = serializers.CharField(
        required=False,
        max_length=TITLE_LENGTH,
        help_text="Words, or parts of words, from the names of the players or the event.",
    )
    player = _id("A player’s `id`.")
    opponent = _id("The `id` of a player on the other side.")
    club = serializers.SlugField(required=False, help_text="The club that held the tournament.")
    tournament = serializers.SlugField(required=False, help_text="A tournament’s `id`.")
    kind = serializers.ChoiceField(
        Kind.values, required=False, help_text="By default, every kind but `arena`."
    )
    since = serializers.DateField(required=False, help_text="The first day.")
    until = serializers.DateField(required=False, help_text="The last day.")
    mine = serializers.BooleanField(
        required=False, help_text="The caller’s own matches, private ones too."
    )
    before = _id("Set by `next`.")
    after = _id("Set by `previous`.")

    def validate_q(self, q: str) -> str:
        if len(name_search.words(q)) > MOST_WORDS:
            message = _("Search for {most} words at most.").format(most=MOST_WORDS)
            raise serializers.ValidationError(message)
        return q

    def validate_player(self, pk: int) -> Player:
        if player := merges.kept(pk):
            return player
        raise serializers.ValidationError(_("There is no such player."))

    validate_opponent = validate_player

    def validate_club(self, slug: str) -> Club:
        return _one(Club.objects.filter(slug=slug), _("There is no such club."))

    def validate_tournament(self, slug: str) -> Tournament:
        return _one(Tournament.objects.filter(slug=slug), _("There is no such tournament."))

    def validate(self, asked: dict[str, Any]) -> dict[str, Any]:
        if asked.get("since", date.min) > asked.get("until", date.max):
            raise serializers.ValidationError({"until": _("The last day is before the first.")})
        return asked


def _one(rows: QuerySet[M], missing: str) -> M:
    if found := rows.first():
        return found
    raise serializers.ValidationError(missing)
