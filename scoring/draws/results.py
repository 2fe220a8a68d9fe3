"""What every format is told: who has entered, and what came of each fixture."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Outcome(StrEnum):
    UNPLAYED = auto()
    PLAYED = auto()
    BYE = auto()
    WALKOVER = auto()
    DOUBLE_FORFEIT = auto()
    RETIRED = auto()


@dataclass(frozen=True, slots=True)
class Result:
    """One fixture. `winner` is 0 for `a`, 1 for `b` and None for a draw; a bye has no `b`."""

    round: int
    a: int
    b: int | None
    outcome: Outcome
    winner: int | None = None
    games: tuple[tuple[int, int], ...] = ()
    target: int = 25
    games_to_win: int = 1
    #: A team tie's matches, each between the same two entrants. A table adds up these.
    matches: tuple["Result", ...] = ()

    def __post_init__(self) -> None:
        if (self.b is None) != (self.outcome == Outcome.BYE):
            raise ValueError("A bye has one entrant, and every other fixture has two.")
        if self.a == self.b:
            raise ValueError(f"Entrant {self.a} is on both sides of a fixture.")
        if self.winner is None and self.outcome in (Outcome.WALKOVER, Outcome.RETIRED):
            raise ValueError("A walkover or a retirement needs a winner.")

    @property
    def won_by(self) -> int | None:
        """Nobody wins a draw, a double forfeit or a match that is still to be played."""
        if self.outcome == Outcome.BYE:
            return self.a
        if self.winner is None or self.outcome in (Outcome.UNPLAYED, Outcome.DOUBLE_FORFEIT):
            return None
        return (self.a, self.b)[self.winner]

    @property
    def absent(self) -> tuple[int, ...]:
        """Those who did not come to play it."""
        if self.b is None or self.outcome not in (Outcome.WALKOVER, Outcome.DOUBLE_FORFEIT):
            return ()
        return tuple(side for side in (self.a, self.b) if side != self.won_by)


@dataclass(frozen=True, slots=True)
class Entrant:
    """A player or a pair, present from round `joined` to round `left_after`, both included."""

    id: int
    club: str = ""
    country: str = ""
    joined: int = 1
    left_after: int | None = None

    def plays_in(self, number: int) -> bool:
        return self.joined <= number and (self.left_after is None or number <= self.left_after)
