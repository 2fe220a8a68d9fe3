"""A match between two people, from its start to its result."""
