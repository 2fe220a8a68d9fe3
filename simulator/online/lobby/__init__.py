"""Finding an opponent: by invitation, or by quick match."""
