from uuid import uuid4

import pytest
from rest_framework.test import APIClient

from scoring.ratings.models import Change
from scoring.transfer.account_deletion import delete_account
from simulator.online.models import Duel
from tests.games.seat import BREAK, POT_THE_SITTER, arrange
from tests.online.cast import API, NUDGE, Person, pair, underway
from tests.players.cast import account


def test_both_players_and_a_watcher_see_the_same_flick(time):
    first, second = pair()
    moves = first.strike(BREAK)["moves"]
    watcher = Person(first.slug)
    assert moves[0]["motion"]["paths"]
    assert second.look(since=0)["moves"] == watcher.look(since=0)["moves"] == moves
    assert [one.look()["yours"] for one in (first, second, watcher)] == [[0], [1], []]
    assert not watcher.client.cookies


def test_only_the_side_to_act_moves_and_a_watcher_does_nothing(time):
    first, second = pair()
    assert second.send(strike=NUDGE).json() == {"seq": ["It is not your turn."]}
    assert first.send(strike=NUDGE, seq=2).status_code == 409
    watcher = Person.known()
    watcher.slug = first.slug
    refused = [watcher.do(what) for what in ("moves", "resign", "abort", "call", "rematch")]
    assert {response.status_code for response in refused} == {403}
    assert first.duel.match.seq == 0


def test_the_other_doors_to_a_match_are_shut(time):
    first, _second = pair()
    move = {"id": str(uuid4()), "seq": 1, "strike": NUDGE}
    assert first.client.post(f"/api/v1/games/{first.slug}/moves/", move).status_code == 404
    forger = APIClient(enforce_csrf_checks=True)
    forger.cookies = first.client.cookies
    assert forger.post(f"{API}games/{first.slug}/resign/").status_code == 403


def test_resigning_out_of_turn_loses_and_is_rated_once(time, endings):
    first, second = underway(time)
    first.strike()
    for _again in range(2):
        update = first.do("resign").json()
    assert (update["ending"], update["scene"]["winner"]) == ("resigned", 1)
    assert [(p["rating"], p["change"]) for p in update["players"]] == [
        ("1338?", -162),
        ("1662?", 162),
    ]
    assert second.do("resign").json() == {"game": ["The match is over."]}
    assert (endings, Change.objects.count()) == (["decided"], 2)


def test_until_each_has_made_two_strikes_it_can_be_aborted_and_is_not_rated(time):
    for what, status in (("abort", "aborted"), ("resign", "decided")):
        first, second = underway(time, strikes=1)
        assert first.strike()["may_abort"]
        assert second.do(what).status_code == 200
        assert first.duel.match.status == status
    first, second = underway(time, rated=False)
    assert "You can resign" in first.do("abort").json()["game"][0]
    first.do("resign")
    assert not Change.objects.exists()


def a_board_down(time, **terms):
    """The second player has lost a board without a strike, and is now to break."""
    first, second = pair(**terms)
    arrange(first.slug, white=1, queen="white")
    first.strike(POT_THE_SITTER)
    time.passes(seconds=30)
    assert second.look()["scene"]["turn"]["side"] == 1
    return first, second


def test_a_won_board_makes_the_game_count_before_two_strikes_each(time):
    first, second = a_board_down(time)
    assert (second.look()["counts"], second.look()["may_abort"]) == (True, False)
    assert [person.do("abort").status_code for person in (first, second)] == [400, 400]
    assert [player["change"] for player in second.do("resign").json()["players"]] == [162, -162]


@pytest.mark.parametrize(("clock", "ending"), [("3+2", "time"), ("none", "absent")])
def test_whoever_is_a_board_down_cannot_have_it_aborted_by_never_striking(time, clock, ending):
    first, _second = a_board_down(time, clock=clock)
    time.passes(minutes=6)
    assert first.look()["ending"] is None
    if clock == "none":
        assert first.do("call").status_code == 200
    time.passes(minutes=3)
    assert (first.look()["ending"], first.look()["scene"]["winner"]) == (ending, 0)


@pytest.mark.parametrize("rules", ["classic", "casual", "icf"])
def test_a_match_of_one_board_is_won_on_the_board(time, rules):
    first, _second = pair(rules=rules, boards=1)
    arrange(first.slug, white=1, queen="white")
    update = first.strike(POT_THE_SITTER)
    assert (update["ending"], update["scene"]["winner"], update["due"]) == ("played", 0, None)


def test_a_casual_match_can_be_drawn(time):
    people = underway(time, rules="casual", boards=2)
    for person in people:
        arrange(person.slug, white=1, queen="white", top=person is people[1])
        person.strike(POT_THE_SITTER)
        time.passes(seconds=30)
        update = person.look()
    assert (update["ending"], update["scene"]["winner"]) == ("played", None)
    assert [change.score for change in Change.objects.all()] == [0.5, 0.5]


def test_a_resignation_leaves_the_colours_as_they_were(time):
    first, second = pair(rules="casual")
    arrange(first.slug, white=1, queen="white")
    first.strike(POT_THE_SITTER)
    time.passes(seconds=30)
    before = [side["colour"] for side in first.look()["scene"]["sides"]]
    after = [side["colour"] for side in second.do("resign").json()["scene"]["sides"]]
    assert before == after == ["black", "white"]


def test_a_rematch_takes_both_and_is_a_new_match_with_the_break_changed(time):
    first, second = pair(rules="casual", boards=3, clock="3+2", rated=False)
    assert first.do("rematch").status_code == 400
    first.do("resign")
    assert first.do("rematch").json()["rematch"] is None
    assert not second.do("rematch", "delete").json()["players"][0]["wants_rematch"]
    assert second.do("rematch").json()["rematch"] is None
    old, slug = first.duel, first.do("rematch").json()["rematch"]
    assert second.do("rematch").json()["rematch"] == slug
    first.slug = slug
    update = first.look()
    assert (update["yours"], update["clock"], update["rated"]) == ([1], "3+2", False)
    assert first.duel.match.state.options == old.match.state.options
    assert Duel.objects.count() == 2


def offers(update):
    return [player["wants_rematch"] for player in update["players"]]


def test_an_offer_of_a_rematch_stands_only_while_its_maker_is_there(time):
    first, second = pair()
    first.do("resign")
    first.do("rematch")
    for _look in range(3):
        time.passes(seconds=10)
        assert offers(first.look()) == [True, False]
    time.passes(seconds=10)
    assert offers(second.look()) == [True, False]
    time.passes(seconds=10)
    assert offers(second.look()) == offers(first.look()) == [False, False]
    late = second.do("rematch").json()
    assert (offers(late), late["rematch"]) == ([False, True], None)
    assert first.do("rematch").json()["rematch"]


def test_a_deleted_account_neither_offers_a_rematch_nor_is_offered_one(time):
    first, second = pair()
    first.client.force_login(user := account())
    first.do("resign")
    first.do("rematch")
    delete_account(user)
    assert (offers(second.look()), second.look()["may_rematch"]) == ([False, False], False)
    assert second.do("rematch").json() == {"game": ["Your opponent’s account is no longer there."]}


@pytest.mark.parametrize("has_played", [False, True])
def test_a_guest_who_logs_in_keeps_their_seat(time, has_played):
    first, _second = pair()
    user = account()
    if has_played:
        elsewhere = Person()
        elsewhere.client.force_login(user)
        elsewhere.invite()
    first.client.force_login(user)
    assert first.strike()["yours"] == [0]


def test_a_guest_who_logs_in_as_their_opponent_gets_no_second_seat_and_no_rating(time):
    first, second = underway(time)
    user = account()
    second.client.force_login(user)
    first.client.force_login(user)
    assert first.look()["yours"] == [1]
    time.passes(minutes=10)
    assert second.look()["ending"] == "time"
    assert not Change.objects.exists()


def test_games_in_play_are_listed_with_whose_turn_it_is(time):
    first, second = pair(boards=1, clock="none")
    [listed] = first.client.get(f"{API}games/").json()
    assert (listed["your_turn"], listed["terms"]) == (True, "Classic · 1 board · No clock · Rated")
    assert f"/online/{first.slug}/" in second.client.get("/online/").text
    first.do("abort")
    assert first.client.get(f"{API}games/").json() == []


def test_the_stream_tells_of_what_is_not_in_the_log(time):
    first, second = pair()
    revision = first.do("abort").json()["revision"]
    url = f"/online/{first.slug}/stream/?since={revision}"
    assert Person().client.get(url).text == ""
    second.do("rematch")
    assert f"id: {revision + 1}" in Person().client.get(url).text
