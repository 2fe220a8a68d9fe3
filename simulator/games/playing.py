"""Where the first release has `play`."""

from simulator.games.gameplay import play as play
