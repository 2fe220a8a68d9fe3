"""The names by which a match's rulings address its players."""

from dataclasses import dataclass

from scoring.laws.match.state import Match, Play
from scoring.laws.position import ByColour, Colour
from scoring.laws.wording import Cast


@dataclass(frozen=True, slots=True)
class Lineup:
    #: By seat.
    players: tuple[str, ...]
    #: By side.
    sides: tuple[str, str]

    @classmethod
    def of(cls, match: Match, players: tuple[str, ...]) -> "Lineup":
        first, second = " & ".join(players[0::2]), " & ".join(players[1::2])
        return cls(players, (second, first) if match.first_break else (first, second))

    def cast(self, match: Match, play: Play) -> Cast:
        mover = match.mover(play)
        on_the_right = (mover + 1) % match.seats
        return Cast(
            ByColour.of(play.position.turn, self.players[mover], self.players[on_the_right]),
            ByColour(*(self.sides[match.side_playing(colour, play)] for colour in Colour)),
            match.simulated,
            coins=match.rules != "icf",
        )
