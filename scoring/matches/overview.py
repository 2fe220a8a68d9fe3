"""A match's `Screen` with its names and words, for the console and the scoreboard."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from scoring.laws import Queen
from scoring.laws.instructions import men
from scoring.laws.match import screen
from scoring.laws.offences import CONCESSIONS_ON_SCREEN
from scoring.laws.wording import say
from scoring.matches.models import Match


@dataclass(frozen=True, slots=True)
class SideOverview:
    shown: screen.Side
    name: str
    players: tuple[str, ...]
    #: The name of this side's player to strike, if it is their turn.
    mover: str
    #: The men that it may let the other side off, in words.
    waiver: str

    @property
    def default(self) -> str:
        """How this side gave the match away, in a word, if it did."""
        what = self.shown.default
        if cause := CONCESSIONS_ON_SCREEN.get(what):
            return cause.label
        return what and (_("Conceded") if what == "conceded" else _("Disqualified"))


class MatchOverview:
    def __init__(self, match: Match) -> None:
        self.screen, lineup = screen.Screen.of(match.state), match.lineup
        self.mover = "" if self.screen.mover is None else lineup.players[self.screen.mover]
        self.sides = [
            SideOverview(
                side,
                lineup.sides[side.index],
                match.state.by_side(lineup.players)[side.index],
                self.mover if side.to_play else "",
                say(men(side.may_waive, side.colour.other), lineup)
                if side.colour and side.may_waive
                else "",
            )
            for side in self.screen.sides
        ]

    @property
    def queen(self) -> str:
        holder = next((side.name for side in self.sides if side.shown.queen), None)
        return queen_in_words(self.screen.queen, holder)


def queen_in_words(queen: Queen | None, holder: str | None) -> str:
    if queen is Queen.BOARD:
        return _("Queen on the board")
    if queen is Queen.PENDING:
        return _("Queen awaits cover")
    return "" if holder is None else _("Queen covered by {side}").format(side=holder)
