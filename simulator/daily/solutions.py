"""The best way in which a board was cleared, ready to be watched."""

from dataclasses import dataclass

import msgspec
from django.utils.translation import gettext as _

from simulator import physics
from simulator.daily import attempts, standings
from simulator.daily.generator import Played
from simulator.daily.models import Challenge


@dataclass(frozen=True, slots=True)
class Frame:
    #: Both are null if the paths cannot be drawn: the coins then go straight to their places.
    strike: physics.Strike | None
    motion: physics.Motion | None
    #: What it left.
    coins: physics.Coins
    strikes: int


@dataclass(frozen=True, slots=True)
class Solution:
    name: str
    computer: bool
    strikes: int
    #: Played under another version of the physics, so there are positions and no paths.
    outdated: bool
    coins: physics.Coins
    frames: list[Frame]


def best(challenge: Challenge) -> Solution:
    """The fewest strikes, a person's if level with the computer's. Refused until it is closed."""
    attempts.require_closed(challenge)
    run = msgspec.convert(challenge.proof, list[Played])
    name, computer = _("Computer"), True
    leader = standings.ranked(challenge).filter(score__lte=run[-1].table.strikes).first()
    if leader:
        name, computer = standings.name_of(leader), False
        log = leader.game.match.events.values_list("data", flat=True)
        run = [msgspec.convert({"strike": None, "physics": None} | data, Played) for data in log]

    frames, coins = [], challenge.coins
    for played in run:
        strike = played.strike if played.physics == physics.VERSION else None
        motion = physics.simulate(coins, strike).motion if strike else None
        coins = played.table.coins
        frames.append(Frame(strike, motion, coins, played.table.strikes))
    outdated = any(played.strike and played.physics != physics.VERSION for played in run)
    return Solution(name, computer, frames[-1].strikes, outdated, challenge.coins, frames)
