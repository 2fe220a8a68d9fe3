"""The two simpler ways in which carrom is played on a screen. Each states only how it differs."""

from scoring.laws.house.casual import Casual
from scoring.laws.house.classic import Classic

CLASSIC = Classic()
CASUAL = Casual()
