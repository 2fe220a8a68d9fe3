"""Where a board's result is at odds with its strokes. Strokes get missed, so this only warns."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.laws import Colour
from scoring.laws.match import BoardResult
from scoring.matches.models import Match


def doubts(match: Match, result: BoardResult) -> Iterator[str]:
    state, sides = match.state, match.lineup.sides
    play = state.begun
    if play is None:
        return
    side_of = {colour: state.side_playing(colour, play) for colour in Colour}
    loser = next(colour for colour in Colour if side_of[colour] != result.winner)

    left = play.position.men[loser]
    if result.men > left:
        yield ngettext(
            "The strokes recorded leave {side} only {count} man, not {given}.",
            "The strokes recorded leave {side} only {count} men, not {given}.",
            left,
        ).format(side=sides[side_of[loser]], count=left, given=result.men)

    holder = play.position.queen.covered_by
    if holder and side_of[holder] != result.queen:
        said = _("The strokes recorded have the queen covered by {side}.")
        yield said.format(side=sides[side_of[holder]])

    winners_first_turn = 0 if loser is Colour.BLACK else 1
    if result.slam and play.turns > winners_first_turn:
        yield _("The strokes recorded go beyond the winner’s first turn, so this is no slam.")
