"""The organiser's pages. They parse, call a named change, and show what came of it."""
