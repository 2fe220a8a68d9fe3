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
        """Namesakes are told apart by their labels on the card, as in "Asha (B)"."""
        folded = [name.casefold() for name in players]
        players = tuple(
            f"{name} ({match.label(seat)})" if name and folded.count(folded[seat]) > 1 else name
            for seat, name in enumerate(players)
        )
        first, second = (" & ".join(side) for side in match.by_side(players))
        return cls(players, (first, second))

    def cast(self, match: Match, play: Play) -> Cast:
        mover = match.mover(play)
        seats = self.players[mover:] + self.players[:mover]
        return Cast(
            ByColour.of(play.position.turn, seats[0], seats[1]),
            ByColour(*(self.sides[match.side_playing(colour, play)] for colour in Colour)),
            match.simulated,
            coins=match.rules != "icf",
            seats=seats,
        )
