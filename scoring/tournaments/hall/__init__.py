"""The day at the tables: who plays where, the printed codes, the cards and the clock."""
