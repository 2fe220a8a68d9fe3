"""What clubs vary. The defaults are the ICF's."""

from dataclasses import dataclass, replace
from enum import StrEnum

from scoring.laws.errors import RefusedError
from scoring.laws.position import MEN


class LastMan(StrEnum):
    """What pocketing the queen together with one's last man does."""

    WINS = "wins"
    LOSES = "loses"


class LevelGame(StrEnum):
    EXTRA_BOARD = "extra_board"
    DRAW = "draw"
    #: The score stands, and the umpire names who won a shoot-out of the club's own devising.
    SHOOT_OUT = "shoot_out"


class ChangeSides(StrEnum):
    """When sides change within the deciding game (Law 60)."""

    FOURTH_BOARD_OR_HALFWAY = "fourth_board_or_halfway"
    HALFWAY = "halfway"
    NEVER = "never"


@dataclass(frozen=True, slots=True)
class Options:
    game_points: int = 25
    #: Boards in a game; None for no limit.
    boards: int | None = 8
    games: int = 3
    queen_value: int = 3
    #: The score from which the queen no longer counts; None if she always does.
    queen_stops_at: int | None = 22
    #: Minutes for a game; None for no limit.
    minutes: int | None = None
    level_game: LevelGame = LevelGame.EXTRA_BOARD
    change_sides: ChangeSides = ChangeSides.FOURTH_BOARD_OR_HALFWAY
    queen_with_last_man: LastMan = LastMan.WINS
    #: If not, she belongs at once to whoever pockets her lawfully.
    queen_needs_cover: bool = True

    def check(self) -> None:
        """Raise `RefusedError` unless a match can be played like this."""
        for name in ("game_points", "boards", "games", "queen_stops_at", "minutes"):
            value = getattr(self, name)
            if value is not None and value < 1:
                raise RefusedError.because(f"options.{name}", "at_least_one")
        if self.queen_value < 0:
            raise RefusedError.because("options.queen_value", "negative")

    @property
    def board_cap(self) -> int:
        return MEN + self.queen_value

    @property
    def halfway(self) -> int:
        """The score at which sides change in the deciding game: 13 of 25."""
        return (self.game_points + 1) // 2

    def queen_counts(self, score: int) -> bool:
        return self.queen_stops_at is None or score < self.queen_stops_at


ICF = Options()

PRESETS = {
    "icf": ICF,
    "one_game": Options(games=1),
    "club_29": Options(game_points=29, boards=None, games=1, queen_value=5, queen_stops_at=24),
}

#: More points than any match has the events to reach.
NO_TARGET = 1_000_000

_ONE_GAME = Options(games=1, change_sides=ChangeSides.NEVER)
#: A match on the simulated board, by rule set.
ON_SCREEN = {
    "classic": replace(_ONE_GAME, queen_stops_at=None),
    "casual": replace(
        _ONE_GAME,
        game_points=NO_TARGET,
        boards=None,
        queen_stops_at=None,
        level_game=LevelGame.DRAW,
    ),
    "icf": _ONE_GAME,
}
