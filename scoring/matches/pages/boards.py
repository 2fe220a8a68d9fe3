"""A game's boards with their running totals, as the rows of a card and as a chart."""

from dataclasses import dataclass

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from scoring.laws import match as laws
from scoring.laws.facts import Fact, fact
from scoring.laws.match.boards import slam
from scoring.laws.match.tally import plus
from scoring.laws.options import NO_TARGET
from scoring.laws.wording import say
from scoring.web.charts import Chart, Scale


@dataclass(frozen=True, slots=True)
class BoardRow:
    #: Its place among the game's rows, from 1. Events are filed under this.
    place: int
    #: The number that the board goes by; None if it was struck out.
    number: int | None
    board: laws.Board
    #: The game's score after it.
    total: laws.Score
    notes: tuple[str, ...]

    @property
    def counts(self) -> bool:
        return self.board.standing is laws.Standing.COUNTS

    @property
    def points(self) -> laws.Score:
        """What each side has from it. Only under `casual` has the loser any."""
        won, kept = self.board.points, self.board.loser_points
        return (kept, won) if self.board.result.winner else (won, kept)

    @property
    def sides(self) -> list[tuple[int, int]]:
        """Each side's points from it, and its total after it."""
        return list(zip(self.points, self.total, strict=True))


def board_rows(state: laws.Match, game: laws.Game) -> list[BoardRow]:
    total, result = (0, 0), []
    for index, board in enumerate(game.boards):
        notes: tuple[str, ...] = ()
        if board.standing is laws.Standing.COUNTS:
            total = plus(total, board.result.winner, board.points)
            total = plus(total, 1 - board.result.winner, board.loser_points)
            notes = tuple(filter(None, [_said(slam(state, board)), _award(board.result.award)]))
        number = None if board.standing is laws.Standing.STRUCK_OUT else game.number(index)
        result.append(BoardRow(index + 1, number, board, total, notes))
    return result


def _award(award: laws.Award | None) -> str:
    if award is None:
        return ""
    # Both last men may fall to the winner's own stroke, and a forfeit's name says enough.
    if award in (laws.Award.BOTH_LAST_MEN, laws.Award.FORFEIT):
        return capfirst(_said(fact(f"award_{award}")))
    return _("Lost board: {how}").format(how=_said(fact(f"award_{award}")))


def _said(remark: Fact | None) -> str:
    return say(remark) if remark else ""


@dataclass(frozen=True, slots=True)
class Progress:
    number: int
    rows: list[BoardRow]
    chart: Chart
    #: As `BoardRow.sides`, for a board in the middle of which the players finished a casual game.
    unfinished: list[tuple[int, int]]


def progress(state: laws.Match) -> list[Progress]:
    """Of each game that counts and has a finished board."""
    found = []
    target = 0 if state.options.game_points == NO_TARGET else state.options.game_points
    for number, game in enumerate(state.games, start=1):
        boards = [row for row in board_rows(state, game) if row.counts]
        if boards and not game.void:
            totals = [(0, 0), *(row.total for row in boards)]
            unfinished = [(end - had, end) for had, end in zip(totals[-1], game.score, strict=True)]
            if game.score == totals[-1]:
                unfinished = []
            else:
                totals.append(game.score)
            points = Scale.around(0, max(*game.score, target))
            lines = [list(enumerate(side)) for side in zip(*totals, strict=True)]
            labels = {place: str(row.number) for place, row in enumerate(boards, start=1)}
            found.append(Progress(number, boards, Chart.of(lines, points, labels), unfinished))
    return found
