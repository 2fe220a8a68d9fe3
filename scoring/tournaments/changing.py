"""Where the first release has `changing`."""

from scoring.tournaments.changes import changing as changing
