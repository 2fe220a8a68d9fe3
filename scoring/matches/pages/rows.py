"""A game's boards, each with its running total and what is remarkable about it."""

from dataclasses import dataclass

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from scoring.laws import match as laws
from scoring.laws.facts import Fact, fact
from scoring.laws.match.boards import slam
from scoring.laws.match.tally import plus
from scoring.laws.wording import say


@dataclass(frozen=True, slots=True)
class Row:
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


def rows(state: laws.Match, game: laws.Game) -> list[Row]:
    total, result = (0, 0), []
    for index, board in enumerate(game.boards):
        notes: tuple[str, ...] = ()
        if board.standing is laws.Standing.COUNTS:
            total = plus(total, board.result.winner, board.points)
            total = plus(total, 1 - board.result.winner, board.loser_points)
            notes = tuple(filter(None, [_said(slam(state, board)), _award(board.result.award)]))
        number = None if board.standing is laws.Standing.STRUCK_OUT else game.number(index)
        result.append(Row(index + 1, number, board, total, notes))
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
