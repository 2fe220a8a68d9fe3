"""The JSON interface to tournaments."""
