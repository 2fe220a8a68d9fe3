import pytest

from scoring.laws import ImpossibleEventError
from scoring.laws.match import Concede, Match, apply, games
from scoring.laws.offences import CONCESSIONS_ON_SCREEN

NAMES = ("Asha", "Ben")


@pytest.mark.parametrize("what", CONCESSIONS_ON_SCREEN)
def test_only_a_match_on_the_screen_is_lost_like_this_and_no_law_is_cited(what):
    match, call = apply(Match(simulated=True), Concede(0, what=what), NAMES)
    assert (match.winner, call.laws) == (1, ())
    with pytest.raises(ImpossibleEventError):
        apply(Match(), Concede(0, what=what), NAMES)


def test_an_aborted_match_is_over_with_no_winner():
    match, _call = games.abort(Match(simulated=True))
    assert (match.over, match.aborted, match.winner, match.play) == (True, True, None, None)
    with pytest.raises(ImpossibleEventError):
        games.abort(match)
