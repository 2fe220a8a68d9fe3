"""The names by which a match's rulings address its players."""

from scoring.laws.match.state import Match
from scoring.laws.wording import Names


class Lineup(Names):
    __slots__ = ()

    @classmethod
    def of(cls, match: Match, players: tuple[str, ...]) -> "Lineup":
        """Namesakes are told apart by their labels on the card, as in "Asha (B)"."""
        labels = tuple(match.label(seat) for seat in range(len(players)))
        folded = [name.casefold() for name in players]
        players = tuple(
            f"{name} ({label})" if name and folded.count(name.casefold()) > 1 else name
            for name, label in zip(players, labels, strict=True)
        )
        first, second = (" & ".join(side) for side in match.by_side(players))
        return cls(players, (first, second), labels)
