"""The simulator's part in a match's file, and in a person's download."""

from scoring.transfer.hooks import Holding, Simulator
from simulator.arena.models import Series
from simulator.coach.models import Review
from simulator.daily.models import Attempt
from simulator.games.match_files import Simulation
from simulator.online.models import Invite, Seat, Seeker

SEAT = {"match": "duel__match__slug", "side": "side", "rated": "duel__rated"}
ATTEMPT = {"date": "challenge", "match": "game__match__slug", "strikes": "score"}
SERIES = {"at": "created_at", "id": "slug", "first": "first", "second": "second"}
REVIEW = {"match": "game__match__slug", "side": "side", "at": "updated_at"}
HOLDINGS = [
    Holding(Seat, "identity", "online_games", SEAT),
    Holding(Invite, "host", "invitations", {"at": "created_at", "match": "duel__match__slug"}),
    Holding(Seeker, "identity", "waiting_for_quick_match", {"since": "since"}),
    Holding(Attempt, "owner", "daily_attempts", ATTEMPT),
    Holding(Series, "owner", "arena_series", SERIES),
    Holding(Review, "asked_by", "reviews", REVIEW),
]

SIMULATOR = Simulator(Simulation, HOLDINGS)
