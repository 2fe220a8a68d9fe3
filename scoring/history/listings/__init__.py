"""The list of matches: searching it, and showing or exporting what is found."""
