"""What a player's public matches add up to, alone and against one opponent."""

import datetime
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Self

from django.db.models import Count, Q
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.glicko import Rating
from scoring.history import models, subtotals
from scoring.history.listings import search
from scoring.history.listings.lines import ListingLine, lines
from scoring.history.models import COUNTED, PartResult, Placing
from scoring.history.strokes import Counts
from scoring.history.subtotals import CareerSoFar
from scoring.players.models import Player
from scoring.players.spellings import Spelt
from scoring.ratings.models import Change, Standing

FORM, LATEST, RIVALS, PLACES, RATED = 10, 5, 5, 10, 100


class FigureName(StrEnum):
    POCKETING_RATE = auto()
    LONGEST_RUN = auto()
    QUEENS_COVERED = auto()
    DUES_PER_BOARD = auto()
    FOULS_PER_BOARD = auto()
    WON_ON_THE_BREAK = auto()
    WHITE_SLAMS = auto()
    BLACK_SLAMS = auto()


WORDS = {
    FigureName.POCKETING_RATE: (
        gettext_lazy("Pocketing rate"),
        gettext_lazy("Strokes that cleanly pocketed an own man or the queen"),
    ),
    FigureName.LONGEST_RUN: (gettext_lazy("Longest run"), gettext_lazy("Most own men in one turn")),
    FigureName.QUEENS_COVERED: (
        gettext_lazy("Queens covered"),
        gettext_lazy("By their own stroke"),
    ),
    FigureName.DUES_PER_BOARD: (gettext_lazy("Dues per board"), gettext_lazy("Strikers pocketed")),
    FigureName.FOULS_PER_BOARD: (
        gettext_lazy("Fouls per board"),
        gettext_lazy("Improper strokes and violations"),
    ),
    FigureName.WON_ON_THE_BREAK: (
        gettext_lazy("Won on the break"),
        gettext_lazy("Boards won, of those that they broke"),
    ),
    FigureName.WHITE_SLAMS: (gettext_lazy("White slams"), gettext_lazy("Finished from the break")),
    FigureName.BLACK_SLAMS: (
        gettext_lazy("Black slams"),
        gettext_lazy("Finished in the first turn against the break"),
    ),
}


@dataclass(frozen=True, slots=True)
class Figure:
    """`value` is null if it rests on no board. A rate runs from 0 to 1."""

    name: FigureName
    value: float | None
    boards: int

    @property
    def label(self) -> str:
        return str(WORDS[self.name][0])

    @property
    def meaning(self) -> str:
        return str(WORDS[self.name][1])

    def __str__(self) -> str:
        if self.value is None:
            return "–"
        if self.name in (FigureName.POCKETING_RATE, FigureName.WON_ON_THE_BREAK):
            return _("{percent}%").format(percent=round(100 * self.value))
        places = 2 if self.name in (FigureName.DUES_PER_BOARD, FigureName.FOULS_PER_BOARD) else 0
        return number_format(round(self.value, places), places)


def figures_of(of: Counts) -> list[Figure]:
    def figure(name: FigureName, count: int, boards: int, per: int = 1) -> Figure:
        return Figure(name, count / per if boards and per else None, boards)

    return [
        figure(FigureName.POCKETING_RATE, of.pocketing, of.boards, per=of.strokes),
        figure(FigureName.LONGEST_RUN, of.longest_run, of.boards),
        figure(FigureName.QUEENS_COVERED, of.queens, of.boards),
        figure(FigureName.WON_ON_THE_BREAK, of.breaks_won, of.breaks, per=of.breaks),
        figure(FigureName.DUES_PER_BOARD, of.dues, of.boards, per=of.boards),
        figure(FigureName.FOULS_PER_BOARD, of.fouls, of.boards, per=of.boards),
        figure(FigureName.WHITE_SLAMS, of.white_slams, of.icf_boards),
        figure(FigureName.BLACK_SLAMS, of.black_slams, of.icf_boards),
    ]


@dataclass(frozen=True, slots=True)
class PlayerSummary(Spelt):
    id: int
    name: str
    other_name: str
    plays_for: str
    country: str
    #: The club that keeps the record.
    club: str | None

    @classmethod
    def of(cls, player: Player) -> Self:
        club = player.club.slug if player.club else None
        return cls(
            player.pk, player.name, player.other_name, player.plays_for, player.country, club
        )


@dataclass(frozen=True, slots=True)
class WinRecord:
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
class CareerSummary:
    """On real boards, or on the simulated one. The two are different games, and never mixed."""

    simulated: bool
    record: WinRecord
    figures: list[Figure]

    @property
    def boards(self) -> int:
        return max(figure.boards for figure in self.figures)

    @property
    def slams(self) -> bool:
        names = FigureName.WHITE_SLAMS, FigureName.BLACK_SLAMS
        return any(figure.value for figure in self.figures if figure.name in names)


@dataclass(frozen=True, slots=True)
class Rival(Spelt):
    id: int
    name: str
    other_name: str
    #: The profile's player's, against them.
    record: WinRecord


@dataclass(frozen=True, slots=True)
class TournamentPlace:
    tournament: str
    name: str
    date: datetime.date
    rank: int
    #: The number of entries ranked.
    field: int


@dataclass(frozen=True, slots=True)
class RatingStep:
    date: datetime.date
    before: int
    after: int


@dataclass(frozen=True, slots=True)
class Profile:
    """`form`, `latest` and `places` have the newest first, and `ratings` the oldest."""

    player: PlayerSummary
    careers: list[CareerSummary]
    form: list[PartResult]
    rating: Rating | None
    ratings: list[RatingStep]
    tournaments: int
    titles: int
    places: list[TournamentPlace]
    rivals: list[Rival]
    latest: list[ListingLine]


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

    player: PlayerSummary
    opponent: PlayerSummary
    record: WinRecord
    form: list[PartResult]
    first_met: datetime.date | None
    comparisons: list[Comparison]
    latest: list[ListingLine]


def profile(player: Player) -> Profile:
    parts, placings = search.parts(player), Placing.objects.filter(player=player)
    standing = Standing.objects.filter(player=player).first()
    places = placings.order_by("-date", "-tournament_id").values_list(
        "tournament__slug", "tournament__name", "date", "rank", "field"
    )
    honours = placings.aggregate(tournaments=Count("rank"), titles=Count("rank", filter=Q(rank=1)))
    latest = parts.order_by("-listing_id").values_list("listing", "verdict")
    had = subtotals.earlier(player)
    return Profile(
        player=PlayerSummary.of(player),
        careers=_careers(player, had),
        form=_form(latest.filter(verdict__in=COUNTED)[:FORM]),
        rating=standing.rating if standing else None,
        ratings=_ratings(player),
        places=[TournamentPlace(*place) for place in places[:PLACES]],
        rivals=rivals(player, RIVALS, had),
        latest=lines([listing for listing, _verdict in latest[:LATEST]]),
        **honours,
    )


def head_to_head(player: Player, opponent: Player) -> HeadToHead:
    first, second = (
        parts.values_list("listing", "verdict") for parts in search.meetings(player, opponent)
    )
    met = sorted(first.union(second, all=True), reverse=True)
    counted = [(listing, verdict) for listing, verdict in met if verdict in COUNTED]
    counts = subtotals.strokes_together(player, opponent, subtotals.earlier(player))
    comparisons = [
        Comparison(simulated, *(figures_of(counts[at]) for at in both))
        for simulated in (False, True)
        if set(both := [(player.pk, simulated), (opponent.pk, simulated)]) <= counts.keys()
    ]
    return HeadToHead(
        player=PlayerSummary.of(player),
        opponent=PlayerSummary.of(opponent),
        record=WinRecord.of(Counter(verdict for _listing, verdict in counted)),
        form=_form(counted[:FORM]),
        first_met=models.day_of_id(met[-1][0]) if met else None,
        comparisons=comparisons,
        latest=lines([listing for listing, _verdict in met[:FORM]]),
    )


def rivals(player: Player, count: int, had: CareerSoFar | None = None) -> list[Rival]:
    """The opponents whom they have played most often."""
    most = subtotals.rivals(player, count, had or subtotals.earlier(player))
    rows = Player.objects.filter(pk__in=most).values_list("pk", "name", "other_name")
    found = {row[0]: Rival(*row, WinRecord.of(most[row[0]])) for row in rows}
    return [found[pk] for pk in most if pk in found]


def _careers(player: Player, had: CareerSoFar) -> list[CareerSummary]:
    verdicts, counts = subtotals.records(player, had), subtotals.strokes(player, had)
    return [
        CareerSummary(
            simulated,
            WinRecord.of(verdicts[simulated]),
            figures_of(counts.get((player.pk, simulated), Counts())),
        )
        for simulated in (False, True)
        if simulated in verdicts
    ]


def _form(latest: Iterable[tuple[int, str]]) -> list[PartResult]:
    return [PartResult(verdict) for _listing, verdict in latest]


def _ratings(player: Player) -> list[RatingStep]:
    changes = Change.objects.filter(player=player).order_by("-at", "-games")[:RATED]
    return [RatingStep(one.day, one.before.value, one.after.value) for one in list(changes)[::-1]]
