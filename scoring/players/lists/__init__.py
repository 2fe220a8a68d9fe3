"""Lists of players, however they were typed or saved.

`files` turns a file into cells, `headings` says what the columns hold, `rows` reads the people,
`matching` finds their records, and `storing` writes them. `preview` is the page between.
"""
