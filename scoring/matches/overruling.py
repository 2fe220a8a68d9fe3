"""A tournament's desk can enter another result than a card's. It counts, and the log stays."""

from dataclasses import dataclass

from scoring.draws import Outcome


@dataclass(frozen=True, slots=True)
class DeskResult:
    outcome: Outcome
    winner: int | None
    games: list[list[int]]
