"""What two people agree to play."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from scoring.laws import match as laws
from scoring.laws.options import ICF, NO_TARGET
from simulator.games import moves
from simulator.games.models import RULES
from simulator.online.models import Clock, Duel, Invite

FULL_MATCH = ICF.boards or 0


@dataclass(frozen=True, slots=True)
class Terms:
    """By default, those of a quick match."""

    rules: str = "classic"
    #: The leader after this many wins, if nobody has reached the points for a game.
    boards: int = FULL_MATCH
    clock: str = Clock.TEN
    rated: bool = True

    @classmethod
    def of(cls, invite: Invite) -> "Terms":
        return cls(invite.rules, invite.boards, invite.clock, invite.rated)

    @property
    def opening(self) -> laws.Match:
        return moves.opening(self.rules, boards=self.boards)

    def __str__(self) -> str:
        return _in_words(self.opening, self.clock, self.rated)


def played_on(duel: Duel) -> str:
    return _in_words(duel.match.state, duel.clock, duel.rated)


def _in_words(state: laws.Match, clock: str, rated: bool) -> str:
    options, boards = state.options, state.options.boards
    if options.games > 1:
        length = _("Best of {count} games").format(count=options.games)
    elif boards and (boards < FULL_MATCH or options.game_points == NO_TARGET):
        length = ngettext("{count} board", "{count} boards", boards).format(count=boards)
    else:
        length = _("First to {points}").format(points=options.game_points)
    parts = [RULES[state.rules], length, Clock(clock).label, _("Rated") if rated else _("Unrated")]
    return " · ".join(map(str, parts))
