"""The JSON interface to matches."""
