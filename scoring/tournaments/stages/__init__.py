"""A stage from its draw to its last result."""
