"""The pages of a club, its members and its players."""
