"""A match on the simulated board."""
