"""The reviews that a person asked for. A review is deleted only with its game."""

from scoring.transfer import hooks
from simulator.coach.models import Review

REVIEW = {"match": "game__match__slug", "side": "side", "at": "updated_at"}
hooks.holdings.append(hooks.Holding(Review, "asked_by", "reviews", REVIEW))
