"""Meet → tournament → stage → draw → round → fixture. Change them only through `changes`."""

from scoring.tournaments.models.events import Draw, Entry, Round, Stage, Team, Tournament, new_lot
from scoring.tournaments.models.fixtures import Fixture
from scoring.tournaments.models.meets import Meet, Table
from scoring.tournaments.models.trail import Change, Program

__all__ = [
    "Change",
    "Draw",
    "Entry",
    "Fixture",
    "Meet",
    "Program",
    "Round",
    "Stage",
    "Table",
    "Team",
    "Tournament",
    "new_lot",
]
