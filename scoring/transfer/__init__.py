"""A match as a file, and what a person has stored here."""
