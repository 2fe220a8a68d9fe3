"""Glicko-2 ratings, for online play and for real boards."""
