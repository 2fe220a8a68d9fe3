"""A tie between two teams: its matches, who may play them, and when it is decided."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from scoring.draws.ranking import AWARDED, net_games, scores
from scoring.draws.results import Outcome, Result


class Discipline(StrEnum):
    SINGLES = auto()
    DOUBLES = auto()

    @property
    def players(self) -> int:
        return 2 if self is Discipline.DOUBLES else 1


class Repeats(StrEnum):
    """Whether somebody may play more than one match of a tie."""

    NEVER = auto()
    SAME_KIND = auto()
    ANY = auto()


class Need(StrEnum):
    """What the matches before it make of one."""

    NEEDED = auto()
    #: They may yet decide the tie without it.
    IF_NEEDED = auto()
    NOT_NEEDED = auto()


SINGLES, DOUBLES = Discipline


@dataclass(frozen=True, slots=True)
class TieFormat:
    matches: tuple[Discipline, ...] = (SINGLES, SINGLES, DOUBLES)
    #: Otherwise it stops once it is decided.
    play_all: bool = True
    repeats: Repeats = Repeats.NEVER
    largest_squad: int = 12

    @property
    def players_needed(self) -> int:
        """To play every match."""
        if self.repeats is Repeats.NEVER:
            return sum(match.players for match in self.matches)
        sizes = {match.players for match in self.matches}
        return sum(sizes) if self.repeats is Repeats.SAME_KIND else max(sizes)

    def overplayed(self, lineup: Sequence[Sequence[int]]) -> int | None:
        """The first player who is in more of a line-up's matches than they may be."""
        seen: dict[int, Discipline] = {}
        for kind, side in zip(self.matches, lineup, strict=True):
            for player in side:
                same = self.repeats is Repeats.SAME_KIND and seen.get(player) is kind
                if player in seen and not (same or self.repeats is Repeats.ANY):
                    return player
                seen[player] = kind
        return None

    def need(self, before: Sequence[Result]) -> Need:
        """Of the match that follows these."""
        if self.play_all:
            return Need.NEEDED
        first, second = matches_won(before)
        lead, left = abs(first - second), len(self.matches) - len(before)
        open_ = sum(result.outcome is Outcome.UNPLAYED for result in before)
        if lead > left + open_:
            return Need.NOT_NEEDED
        return Need.IF_NEEDED if lead + open_ > left else Need.NEEDED


PRESETS = {
    "icf_cup": TieFormat(),
    "nationals": TieFormat((SINGLES, DOUBLES, SINGLES), play_all=False),
    "inter_district": TieFormat(),
    "schools": TieFormat((SINGLES, DOUBLES, SINGLES), False, Repeats.SAME_KIND, largest_squad=5),
    "three_singles": TieFormat((SINGLES, SINGLES, SINGLES)),
}


def matches_won(matches: Sequence[Result]) -> tuple[int, int]:
    won = Counter(match.winner for match in matches if match.won_by is not None)
    return won[0], won[1]


def outcome(matches: Sequence[Result], decisive: bool) -> tuple[Outcome, int | None]:
    """Of a tie whose matches are all in, with its winner.

    Level on matches, it is drawn. One that must be `decisive` goes by games, then by points, and
    then to whoever won the last match.
    """
    won = [match for match in matches if match.won_by is not None]
    if all(match.outcome is Outcome.DOUBLE_FORFEIT for match in matches) or (decisive and not won):
        return Outcome.DOUBLE_FORFEIT, None
    first, second = matches_won(matches)
    leads = [first - second]
    if decisive:
        points = sum(a - b for a, b in (scores(match, match.target) for match in won))
        leads += [sum(map(net_games, won)), points, -1 if won[-1].winner else 1]
    return Outcome.PLAYED, next((int(lead < 0) for lead in leads if lead), None)


def awarded(tie_format: TieFormat, tie: Result) -> tuple[Result, ...]:
    """The matches that a bye or a walkover is worth: those of the best win that could be had."""
    count = len(tie_format.matches)
    return (tie,) * (count if tie_format.play_all else count // 2 + 1) * (tie.outcome in AWARDED)
