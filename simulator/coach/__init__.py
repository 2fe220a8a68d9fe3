"""Replays, reviews and the position editor."""
