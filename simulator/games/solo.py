"""Alone at the board: every coin counts, with no cover and no turn to lose."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.laws import Call, ImpossibleEventError
from scoring.laws.match import Match
from simulator import physics
from simulator.games.table import Move, Step, Table, shoot

RULES = "solo"
OPENING = Match(seats=1, rules=RULES, simulated=True)


def make(move: Move, state: Match, table: Table) -> Step:
    if state.over:
        raise ImpossibleEventError("type", _("The board is clear."))
    if not isinstance(move, physics.Strike):
        raise ImpossibleEventError("type", _("There is no man to place."))
    shot, data = shoot(move, table, RULES, side=0)
    fell, left = len(table.coins) - len(shot.coins), len(shot.coins)
    after = Table(shot.coins, strikes=table.strikes + 1)

    happened = ngettext("{count} coin in.", "{count} coins in.", fell).format(count=fell)
    why = _("The striker fell, which costs nothing in practice.") if shot.stroke.striker else ""
    if not left:
        state = replace(state, over=True, winner=0)
        do = ngettext("Cleared in {count} strike.", "Cleared in {count} strikes.", after.strikes)
    elif physics.striker_spots(shot.coins, RULES):
        do = ngettext("{count} coin left.", "{count} coins left.", left)
    else:
        after, data = Table(), data | {"rest": shot.coins}
        do = _("There is no room for the striker, so the board starts again.")
    do = do.format(count=left or after.strikes)
    return Step("strike", state, after, Call(happened if fell else _("Miss."), do, why), data)
