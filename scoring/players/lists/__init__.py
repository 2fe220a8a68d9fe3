"""Lists of players, however they were typed or saved.

`files` turns a file into cells, `rows` reads the people under their headings, and `matching` finds
their records and writes them. `preview` is the page between.
"""
