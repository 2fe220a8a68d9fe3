"""The desk's pages for who takes part: entering, checking in, seeding and withdrawing."""
