"""A club's tournament: its entries, stages, rounds and tables."""
