"""One list of every match, and the profiles that it adds up to."""
