"""Carrom on a simulated board."""
