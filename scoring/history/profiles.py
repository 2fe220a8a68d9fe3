"""What a player's public matches add up to, alone and against one opponent."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from django.db.models import Count, Q, QuerySet

from scoring.glicko import Rating
from scoring.history import figures, finding, keys
from scoring.history.figures import Figure
from scoring.history.lines import Line, lines
from scoring.history.models import Part, Placing, Tally, Verdict
from scoring.history.strokes import Counts
from scoring.players.models import Player
from scoring.ratings.models import Change, Standing

FORM, LATEST, RIVALS, PLACES, RATED = 10, 5, 5, 10, 100
COUNTED = (Verdict.WON, Verdict.DRAWN, Verdict.LOST)


@dataclass(frozen=True, slots=True)
class Who:
    id: int
    name: str
    plays_for: str
    country: str
    #: The club that keeps the record.
    club: str | None

    @classmethod
    def of(cls, player: Player) -> Self:
        club = player.club.slug if player.club else None
        return cls(player.pk, player.name, player.plays_for, player.country, club)


@dataclass(frozen=True, slots=True)
class Record:
    """Walkovers, byes and unfinished matches are not in it."""

    won: int
    drawn: int
    lost: int

    @classmethod
    def of(cls, verdicts: Counter[str]) -> Self:
        return cls(*(verdicts[verdict] for verdict in COUNTED))

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


@dataclass(frozen=True, slots=True)
class Career:
    """On real boards, or on the simulated one. The two are different games, and never mixed."""

    simulated: bool
    record: Record
    figures: list[Figure]

    @property
    def boards(self) -> int:
        return max(figure.boards for figure in self.figures)


@dataclass(frozen=True, slots=True)
class Rival:
    id: int
    name: str
    #: The profile's player's, against them.
    record: Record


@dataclass(frozen=True, slots=True)
class Place:
    tournament: str
    name: str
    date: datetime.date
    rank: int
    #: The number of entries ranked.
    field: int


@dataclass(frozen=True, slots=True)
class Rated:
    date: datetime.date
    before: int
    after: int


@dataclass(frozen=True, slots=True)
class Profile:
    """`form`, `latest` and `places` have the newest first, and `ratings` the oldest."""

    player: Who
    careers: list[Career]
    form: list[Verdict]
    rating: Rating | None
    ratings: list[Rated]
    tournaments: int
    titles: int
    places: list[Place]
    rivals: list[Rival]
    latest: list[Line]


@dataclass(frozen=True, slots=True)
class Comparison:
    """Both players' figures in their matches against each other, on one kind of board."""

    simulated: bool
    player: list[Figure]
    opponent: list[Figure]

    @property
    def pairs(self) -> list[tuple[Figure, Figure]]:
        return list(zip(self.player, self.opponent, strict=True))


@dataclass(frozen=True, slots=True)
class HeadToHead:
    """`record` and `form` are `player`’s."""

    player: Who
    opponent: Who
    record: Record
    form: list[Verdict]
    first_met: datetime.date | None
    comparisons: list[Comparison]
    latest: list[Line]


def profile(player: Player) -> Profile:
    parts, placings = finding.parts(player), Placing.objects.filter(player=player)
    standing = Standing.objects.filter(player=player).first()
    places = placings.order_by("-date", "-tournament_id").values_list(
        "tournament__slug", "tournament__name", "date", "rank", "field"
    )
    honours = placings.aggregate(tournaments=Count("rank"), titles=Count("rank", filter=Q(rank=1)))
    latest = parts.order_by("-listing_id").values_list("listing", "verdict")
    return Profile(
        player=Who.of(player),
        careers=_careers(player),
        form=_form(latest.filter(verdict__in=COUNTED)[:FORM]),
        rating=standing.rating if standing else None,
        ratings=_ratings(player),
        places=[Place(*place) for place in places[:PLACES]],
        rivals=rivals(player, RIVALS),
        latest=lines([listing for listing, _verdict in latest[:LATEST]]),
        **honours,
    )


def head_to_head(player: Player, opponent: Player) -> HeadToHead:
    parts = finding.parts(player, opponent)
    met = sorted(parts.values_list("listing", "verdict"), reverse=True)
    counted = [(listing, verdict) for listing, verdict in met if verdict in COUNTED]
    counts = figures.added_up(Tally.objects.filter(listing__in=parts.values("listing")))
    comparisons = [
        Comparison(simulated, *(figures.figures(counts[at]) for at in both))
        for simulated in (False, True)
        if set(both := [(player.pk, simulated), (opponent.pk, simulated)]) <= counts.keys()
    ]
    return HeadToHead(
        player=Who.of(player),
        opponent=Who.of(opponent),
        record=Record.of(Counter(verdict for _listing, verdict in counted)),
        form=_form(counted[:FORM]),
        first_met=keys.day_of(met[-1][0]) if met else None,
        comparisons=comparisons,
        latest=lines([listing for listing, _verdict in met[:FORM]]),
    )


def rivals(player: Player, count: int) -> list[Rival]:
    """The opponents whom they have played most often."""
    parts = finding.parts(player)
    meetings: dict[int, Counter[str]] = defaultdict(Counter)
    for seat in ("opponent", "second_opponent"):
        for opponent, verdict, times in _by(parts.filter(**{f"{seat}__gt": 0}), seat):
            if verdict in COUNTED:
                meetings[opponent][verdict] += times
    most = sorted(meetings, key=lambda pk: (-meetings[pk].total(), pk))[:count]
    names = dict(Player.objects.filter(pk__in=most).values_list("pk", "name"))
    return [Rival(pk, names[pk], Record.of(meetings[pk])) for pk in most if pk in names]


def _by(parts: QuerySet[Part], column: str) -> Iterable[tuple[int, str, int]]:
    return parts.values_list(column, "verdict").annotate(times=Count("*"))


def _careers(player: Player) -> list[Career]:
    verdicts: dict[bool, Counter[str]] = defaultdict(Counter)
    for simulated, verdict, times in _by(finding.parts(player), "simulated"):
        verdicts[bool(simulated)][verdict] = times
    counts = figures.added_up(Tally.objects.filter(player=player))
    return [
        Career(
            simulated,
            Record.of(verdicts[simulated]),
            figures.figures(counts.get((player.pk, simulated), Counts())),
        )
        for simulated in sorted(verdicts)
    ]


def _form(latest: Iterable[tuple[int, str]]) -> list[Verdict]:
    return [Verdict(verdict) for _listing, verdict in latest]


def _ratings(player: Player) -> list[Rated]:
    changes = Change.objects.filter(player=player).order_by("-at", "-games")[:RATED]
    return [Rated(one.day, one.before.value, one.after.value) for one in list(changes)[::-1]]
