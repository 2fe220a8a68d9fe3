"""Alone at the board: every coin counts, with no cover and no turn to lose.

The daily challenge differs from practice in its penalty for the striker and its limit of strikes.
"""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.laws import Call, ImpossibleEventError
from scoring.laws.match import Match
from simulator import physics
from simulator.games.table import Move, Step, Table, shoot

RULES = "solo"
OPENING = Match(seats=1, rules=RULES, simulated=True)
DAILY = replace(OPENING, rules="daily")
#: In the daily challenge, penalty strikes included.
MOST_STRIKES = 60


def make(move: Move, state: Match, table: Table) -> Step:
    if state.over:
        reason = _("This attempt is over.") if table.coins else _("The board is clear.")
        raise ImpossibleEventError("type", reason)
    if not isinstance(move, physics.Strike):
        raise ImpossibleEventError("type", _("There is no man to place."))
    daily = state.rules == DAILY.rules
    shot, data = shoot(move, table, state.rules, side=0)
    fell, left = len(table.coins) - len(shot.coins), len(shot.coins)
    after = Table(shot.coins, strikes=table.strikes + 1 + (daily and shot.stroke.striker))

    happened = ngettext("{count} coin in.", "{count} coins in.", fell).format(count=fell)
    why = ""
    if shot.stroke.striker and daily:
        why = _("The striker fell, which adds a penalty strike.")
    elif shot.stroke.striker:
        why = _("The striker fell, which costs nothing in practice.")
    state = standing(state, after)
    if not left:
        do = ngettext("Cleared in {count} strike.", "Cleared in {count} strikes.", after.strikes)
    elif state.over:
        do = _("The board is not clear after {most} strikes.")
    else:
        do = ngettext("{count} coin left.", "{count} coins left.", left)
    do = do.format(count=left or after.strikes, most=MOST_STRIKES)
    return Step("strike", state, after, Call(happened if fell else _("Miss."), do, why), data)


def standing(state: Match, table: Table) -> Match:
    """The match once a strike has left that table."""
    if not table.coins:
        return replace(state, over=True, winner=0)
    return replace(state, over=state.rules == DAILY.rules and table.strikes >= MOST_STRIKES)


def follow_up(state: Match, table: Table, opening: Table) -> Step | None:
    """Coins that leave the striker no room go back to where they began."""
    if state.over or physics.striker_spots(table.coins, state.rules):
        return None
    happened = _("There is no room for the striker, so the board starts again.")
    if state.rules != DAILY.rules:
        return Step("rack", state, opening, Call(happened), {})
    # Otherwise blocking the line would buy a second attempt.
    call = Call(happened, _("The strikes so far still count."))
    return Step("rack", state, replace(opening, strikes=table.strikes), call, {})
