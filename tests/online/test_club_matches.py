"""A match that a club starts for players who have yet to sit down."""

import pytest

from scoring.laws import RefusedError
from scoring.laws import match as laws
from scoring.laws.options import Options
from scoring.matches.models import Match
from scoring.players.models import Club
from simulator.online.play import actions
from simulator.online.play.duels import SeatHolder, start
from tests.games.seat import POT_THE_SITTER, arrange
from tests.online.cast import NUDGE, Person


def fixture(clock="5+0", first_break=0, sit=(0, 1), **options):
    match = Match(club=Club.objects.get_or_create(slug="riverside")[0], title="Open")
    state = laws.Match(Options(**options), first_break=first_break)
    start(state, [SeatHolder("Asha", None), SeatHolder("Ben", None)], clock, True, match)
    people = Person.known(), Person.known()
    for side, person in enumerate(people):
        person.slug = match.slug
        if side in sit:
            actions.take_seat(match, side, person.identity)
    return people


def win_board(time, people, side):
    """Gives the scene as the board ended, and has the next one set up."""
    scene = people[0].look()["scene"]
    colour = scene["sides"][side]["colour"]
    arrange(people[0].slug, sitter=colour, queen=colour, top=side == 1, turn=colour, **{colour: 1})
    scene = people[side].strike(POT_THE_SITTER)["scene"]
    time.passes(seconds=30)
    people[0].look()
    return scene


def test_nothing_runs_until_both_have_sat_down(time):
    asha, ben = fixture(sit=[0])
    time.passes(days=9)
    update = asha.look()
    assert [player["seated"] for player in update["players"]] == [True, False]
    assert (update["due"], update["may_call_in_ms"], update["rated"]) == (None, None, False)
    assert "not sat down" in asha.send(strike=NUDGE).json()["seq"][0]
    assert asha.client.get(f"/online/{asha.slug}/").status_code == 200

    actions.take_seat(asha.duel.match, 1, ben.identity)
    asha.look()
    time.passes(minutes=5)
    assert ben.clocks() == [300_000, 300_000]
    time.passes(minutes=5)
    assert (ben.look()["ending"], ben.duel.match.winner) == ("time", 1)


def test_whoever_sat_down_long_ago_loses_no_time_until_both_are_there(time):
    def seated(person):
        return [player["seated"] for player in person.look()["players"]]

    asha, ben = fixture(sit=[0])
    time.passes(minutes=30)
    actions.take_seat(asha.duel.match, 1, ben.identity)
    time.passes(hours=1)
    assert (seated(ben), ben.look()["ending"]) == ([False, True], None)
    assert seated(asha) == [True, False], "by now Ben may have gone too"
    time.passes(seconds=2)
    assert seated(ben) == [True, True]
    assert asha.look()["due"] == {"lapse": "flag", "in_ms": 600_000}


def test_a_seat_has_one_holder_and_nobody_holds_both(time):
    asha, ben = fixture(sit=[0])
    match = asha.duel.match
    actions.take_seat(match, 0, asha.identity)
    with pytest.raises(RefusedError, match="other seat"):
        actions.take_seat(match, 1, asha.identity)
    with pytest.raises(RefusedError, match="Somebody else"):
        actions.take_seat(match, 0, ben.identity)
    actions.take_seat(match, 0, ben.identity, replace=True)
    assert (asha.look()["yours"], ben.look()["yours"]) == ([], [0])


def test_it_is_neither_aborted_nor_rematched_and_absence_loses_it(time, endings):
    asha, ben = fixture(clock="none")
    assert "cannot be aborted" in asha.do("abort").json()["game"][0]
    time.passes(days=9)
    ben.do("call")
    time.passes(minutes=1)
    assert (ben.look()["ending"], ben.duel.match.winner, endings) == ("absent", 1, ["decided"])
    assert "no rematch" in ben.do("rematch").json()["game"][0]


def test_the_second_side_may_break(time):
    _asha, ben = fixture(first_break=1)
    update = ben.strike()
    assert [side["name"] for side in update["scene"]["sides"]] == ["Asha", "Ben"]
    assert update["call"]["happened"].startswith("Ben")


def test_three_games_play_through(time, endings):
    people = fixture(game_points=5)
    for game, side in enumerate((0, 1, 1), 1):
        scene = people[0].look()["scene"]
        assert (scene["game"], scene["board"], len(scene["coins"])) == (game, 1, 19)
        scene = win_board(time, people, side)
        assert (scene["game"], scene["board"], scene["board_to"]) == (game, 1, side)
        assert scene["sides"][side]["points"] == 6
    assert [side["games_won"] for side in scene["sides"]] == [1, 2]
    assert (scene["winner"], endings) == (1, ["decided"])


def test_a_level_game_gets_an_extra_board(time):
    people = fixture(games=1, boards=2)
    scenes = [win_board(time, people, side) for side in (0, 1, 0)]
    assert [(scene["board"], scene["winner"]) for scene in scenes] == [(1, None), (2, None), (3, 0)]


def test_the_server_calls_time_on_a_game_with_a_limit(time):
    people = fixture(clock="none", games=1, minutes=20)
    win_board(time, people, 0)
    time.passes(minutes=20)
    assert people[1].strike()["call"]["happened"] == "Time called."
    assert win_board(time, people, 0)["winner"] == 0
