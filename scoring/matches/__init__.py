"""The match log, the umpire's console and the pages that show a match."""
