"""The pages that anyone may read. None of them writes, and none shows the umpire's key."""
