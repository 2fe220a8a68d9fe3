"""Alone at the board: every coin counts, with no cover and no turn to lose.

The daily challenge differs from practice in its penalty for the striker and its limit of strikes.
"""

from dataclasses import replace

from scoring.laws import ImpossibleEventError
from scoring.laws.facts import Verdict, fact
from scoring.laws.match import Match
from scoring.laws.ruling import Ground
from scoring.laws.words import gettext as _
from simulator import physics
from simulator.games.moves import BoardState, BoardStep, Move, shoot

RULES = "solo"
OPENING = Match(seats=1, rules=RULES, simulated=True)
DAILY = replace(OPENING, rules="daily")
#: In the daily challenge, penalty strikes included.
MOST_STRIKES = 60


def make(move: Move, state: Match, table: BoardState) -> BoardStep:
    if state.over:
        reason = _("This attempt is over.") if table.coins else _("The board is clear.")
        raise ImpossibleEventError("type", reason)
    if not isinstance(move, physics.Strike):
        raise ImpossibleEventError("type", _("There is no man to place."))
    daily = state.rules == DAILY.rules
    shot, data = shoot(move, table, state.rules, side=0)
    fell, left = len(table.coins) - len(shot.coins), len(shot.coins)
    after = BoardState(shot.coins, strikes=table.strikes + 1 + (daily and shot.stroke.striker))

    happened = fact("solo_fell", count=fell) if fell else fact("solo_miss")
    grounds = (Ground("solo_penalty" if daily else "solo_no_penalty"),) * shot.stroke.striker
    state = standing(state, after)
    if not left:
        do = fact("solo_cleared", count=after.strikes)
    elif state.over:
        do = fact("solo_not_cleared", strikes=MOST_STRIKES)
    else:
        do = fact("solo_left", count=left)
    return BoardStep("strike", state, after, Verdict((happened,), (do,), grounds), data)


def standing(state: Match, table: BoardState) -> Match:
    """The match once a strike has left that table."""
    if not table.coins:
        return replace(state, over=True, winner=0)
    return replace(state, over=state.rules == DAILY.rules and table.strikes >= MOST_STRIKES)


def follow_up(state: Match, table: BoardState, opening: BoardState) -> BoardStep | None:
    """Coins that leave the striker no room go back to where they began."""
    if state.over or physics.striker_spots(table.coins, state.rules):
        return None
    happened = (fact("solo_no_room"),)
    if state.rules != DAILY.rules:
        return BoardStep("rack", state, opening, Verdict(happened), {})
    # Otherwise blocking the line would buy a second attempt.
    verdict = Verdict(happened, (fact("solo_strikes_stand"),))
    return BoardStep("rack", state, replace(opening, strikes=table.strikes), verdict, {})
