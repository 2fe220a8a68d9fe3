"""Every sentence of a ruling, by the key under which the log keeps it. Never remove a key.

A message is a whole sentence or clause, or a pair of them for one and for several, chosen by
`{count}`. `{spelt}` is that count in letters. `{player}` and `{side}` become names, and
`words.joined` knows the placeholders that take a list.
"""

from scoring.laws.catalogue.board import BOARD
from scoring.laws.catalogue.causes import CAUSES
from scoring.laws.catalogue.grounds import GROUNDS
from scoring.laws.catalogue.match import MATCH

MESSAGES: dict[str, str | tuple[str, str]] = {**BOARD, **CAUSES, **GROUNDS, **MATCH}
