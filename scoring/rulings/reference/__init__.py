"""The Laws in our own words, for people to read. Rulings link here, but never consult it."""

from scoring.rulings.reference.conduct import FOULS, LOST
from scoring.rulings.reference.play import BREAK, DUES, QUEEN, STROKES
from scoring.rulings.reference.points import FINISH, MATCH

TOPICS = (BREAK, STROKES, DUES, QUEEN, FINISH, FOULS, LOST, MATCH)
