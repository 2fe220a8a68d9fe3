"""The pages for reading a match. None writes to its log, and none shows the umpire's key."""
