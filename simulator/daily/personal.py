"""What the daily challenge keeps about a person. An attempt is deleted with its game."""

from scoring.transfer import hooks
from simulator.daily.models import Attempt

ATTEMPT = {"date": "challenge", "match": "game__match__slug", "strikes": "score"}
hooks.holdings.append(hooks.Holding(Attempt, "owner", "daily_attempts", ATTEMPT))
