import secrets
from functools import cached_property

import msgspec
from django.db import models
from django.utils.translation import gettext_lazy as _

from scoring.matches.models import Kind, Match, StandIn
from simulator.ai import Level
from simulator.games.moves import BoardState, side_to_act

LEVELS = {level: StandIn(level).label for level in Level}
RULES = {"classic": _("Classic"), "casual": _("Casual"), "icf": _("ICF")}
#: Against a person, the computer sits at the top.
COMPUTER = 1


def new_seed() -> int:
    return secrets.randbits(63)


class GameQuerySet(models.QuerySet["Game"]):
    def played_here(self) -> "GameQuerySet":
        """A copy from a file cannot be played on, and counts in no record."""
        return self.filter(match__imported=None)


class Game(models.Model):
    """What a simulated match has besides its log. It is written under the match's lock."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="simulated")
    #: Of the computer at the top, and of the one at the bottom. Empty for a person.
    level = models.CharField(max_length=16, blank=True)
    bottom_level = models.CharField(max_length=16, blank=True)
    #: Makes the computer's every move repeatable, so that a move worked out twice is one move.
    seed = models.BigIntegerField(default=new_seed)
    #: A `BoardState`; read it as `table`.
    snapshot = models.JSONField()
    #: The `BoardState` before the first move, if that was not the rosette.
    start = models.JSONField(null=True)
    #: From when a worker may take the computer's move. Null when none is owed.
    due_at = models.DateTimeField(null=True, db_index=True)

    strikes = models.PositiveIntegerField(default=0)
    hints = models.PositiveIntegerField(default=0)
    #: By side 0.
    boards_won = models.PositiveIntegerField(default=0)
    boards_lost = models.PositiveIntegerField(default=0)

    objects = GameQuerySet.as_manager()

    def __str__(self) -> str:
        return str(self.match)

    @cached_property
    def table(self) -> BoardState:
        return msgspec.convert(self.snapshot, BoardState)

    @property
    def opening(self) -> BoardState:
        return msgspec.convert(self.start or {}, BoardState)

    @property
    def solo(self) -> bool:
        return self.match.kind in (Kind.PRACTICE, Kind.DAILY)

    @property
    def levels(self) -> tuple[str, str]:
        return self.bottom_level, self.level

    @property
    def computer_to_act(self) -> bool:
        if all(self.levels):  # with no person there, it sets up the next board too
            return not self.match.state.over
        side = side_to_act(self.match.state, self.table) if any(self.levels) else None
        return side is not None and bool(self.levels[side])

    def take(self, table: BoardState) -> None:
        """Move to that table, and bring the counts into line with it and with the match."""
        self.table = table
        self.snapshot = msgspec.to_builtins(table)
        self.strikes = table.strikes
        winners = [board.result.winner for board in self.match.state.game.boards]
        self.boards_won, self.boards_lost = winners.count(0), winners.count(1)
