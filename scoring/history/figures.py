"""A player's stroke figures, each with the boards that it rests on."""

from dataclasses import dataclass
from enum import StrEnum, auto

from django.db.models import Max, QuerySet, Sum
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.history.models import Tally
from scoring.history.strokes import COUNTS, Counts


class Name(StrEnum):
    POCKETING_RATE = auto()
    LONGEST_RUN = auto()
    QUEENS_COVERED = auto()
    DUES_PER_BOARD = auto()
    FOULS_PER_BOARD = auto()
    WON_ON_THE_BREAK = auto()
    WHITE_SLAMS = auto()
    BLACK_SLAMS = auto()


WORDS = {
    Name.POCKETING_RATE: (
        gettext_lazy("Pocketing rate"),
        gettext_lazy("Strokes that cleanly pocketed an own man or the queen"),
    ),
    Name.LONGEST_RUN: (gettext_lazy("Longest run"), gettext_lazy("Most own men in one turn")),
    Name.QUEENS_COVERED: (gettext_lazy("Queens covered"), gettext_lazy("By their own stroke")),
    Name.DUES_PER_BOARD: (gettext_lazy("Dues per board"), gettext_lazy("Strikers pocketed")),
    Name.FOULS_PER_BOARD: (
        gettext_lazy("Fouls per board"),
        gettext_lazy("Improper strokes and violations"),
    ),
    Name.WON_ON_THE_BREAK: (
        gettext_lazy("Won on the break"),
        gettext_lazy("Boards won, of those that they broke"),
    ),
    Name.WHITE_SLAMS: (gettext_lazy("White slams"), gettext_lazy("Finished from the break")),
    Name.BLACK_SLAMS: (
        gettext_lazy("Black slams"),
        gettext_lazy("Finished in the first turn against the break"),
    ),
}


@dataclass(frozen=True, slots=True)
class Figure:
    """`value` is null if it rests on no board. A rate runs from 0 to 1."""

    name: Name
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
        if self.name in (Name.POCKETING_RATE, Name.WON_ON_THE_BREAK):
            return _("{percent}%").format(percent=round(100 * self.value))
        places = 2 if self.name in (Name.DUES_PER_BOARD, Name.FOULS_PER_BOARD) else 0
        return number_format(round(self.value, places), places)


def figures(of: Counts) -> list[Figure]:
    def figure(name: Name, count: int, boards: int, per: int = 1) -> Figure:
        return Figure(name, count / per if boards and per else None, boards)

    return [
        figure(Name.POCKETING_RATE, of.pocketing, of.boards, per=of.strokes),
        figure(Name.LONGEST_RUN, of.longest_run, of.boards),
        figure(Name.QUEENS_COVERED, of.queens, of.boards),
        figure(Name.WON_ON_THE_BREAK, of.breaks_won, of.breaks, per=of.breaks),
        figure(Name.DUES_PER_BOARD, of.dues, of.boards, per=of.boards),
        figure(Name.FOULS_PER_BOARD, of.fouls, of.boards, per=of.boards),
        figure(Name.WHITE_SLAMS, of.white_slams, of.icf_boards),
        figure(Name.BLACK_SLAMS, of.black_slams, of.icf_boards),
    ]


def added_up(tallies: QuerySet[Tally]) -> dict[tuple[int, bool], Counts]:
    """By player, and by whether the board was simulated."""
    totals = [Max(name) if name == "longest_run" else Sum(name) for name in COUNTS]
    rows = tallies.values_list("player", "simulated").annotate(*totals)
    return {(player, simulated): Counts(*counts) for player, simulated, *counts in rows}
