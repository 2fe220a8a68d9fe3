"""Rules, matches and the people who play them."""
