from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.db.models import F

from scoring.ratings import online
from scoring.ratings.models import Change, Standing
from scoring.ratings.payloads import Leaderboard
from tests.ratings.cast import ended, guest, member, play, rate

pytestmark = pytest.mark.django_db


def test_a_newcomer_is_1500_with_a_question_mark_and_asking_stores_nothing():
    assert str(online.rating_of(guest())) == str(online.rating_of(None)) == "1500?"
    assert not Standing.objects.exists()


@pytest.mark.parametrize(
    ("winner", "after"), [(0, ["1662?", "1338?"]), (1, ["1338?", "1662?"]), (None, ["1500?"] * 2)]
)
def test_a_game_moves_both_ratings_by_its_result(winner, after):
    later, earlier = sorted([member(), member("ben")], key=lambda player: -player.pk)
    changes = online.changes(play(later, earlier, winner))
    assert [str(changes[side].before) for side in (0, 1)] == ["1500?", "1500?"]
    assert [str(changes[side].after) for side in (0, 1)] == after
    assert [str(online.rating_of(player)) for player in (later, earlier)] == after
    assert online.rating_of(later).deviation == 290


def test_the_next_game_starts_where_the_last_one_ended():
    asha, ben = member(), member("ben")
    first, second = play(asha, ben), play(ben, asha)
    assert online.changes(second)[1].before == online.changes(first)[0].after
    assert asha.standing.games == 2


def test_a_game_counts_once():
    asha, ben = member(), member("ben")
    match = ended(asha, ben)
    assert online.changes(match) == {}
    online.count(match)
    online.count(match)
    assert str(online.rating_of(asha)) == "1662?"
    again = Change.objects.first()
    again.pk = None
    with pytest.raises(IntegrityError):
        again.save()


def test_absence_widens_the_deviation_that_is_shown_and_that_the_next_game_uses():
    asha, ben = member(), member("ben")
    play(asha, ben)
    Standing.objects.update(deviation=60)
    assert str(online.rating_of(asha)) == "1662"
    Standing.objects.update(at=F("at") - timedelta(days=730))
    assert (str(online.rating_of(asha)), online.rating_of(asha).deviation) == ("1662?", 140)
    assert online.changes(play(asha, ben))[0].before.deviation == 140


@pytest.mark.parametrize("winner", [0, 1, None])
def test_no_result_against_an_unsettled_guest_lifts_a_rating_or_settles_it(winner):
    players = [rate(member("settled"), 1400), rate(member("nearly"), 2000, deviation=111)]
    players.append(rate(guest("Settled"), 1450))
    before = [online.rating_of(player) for player in players]
    for player in players:
        match = play(player, guest(), winner)
        assert list(online.changes(match)) == [1]
    assert [online.rating_of(player) for player in players] == before


def test_beating_fresh_guests_gives_an_account_nothing_and_a_guest_one_games_worth():
    asha, ben = member(), guest("Ben")
    for _game in range(5):
        play(asha, guest())
        play(ben, guest())
    assert [str(online.rating_of(player)) for player in (asha, ben)] == ["1500?", "1662?"]
    assert "asha" not in [leader.name for leader in Leaderboard(None)[:20]]


def test_beating_fresh_accounts_stops_counting_but_a_settled_opponent_always_counts():
    asha = member()
    for number in range(12):
        play(asha, member(f"new{number}"))
    assert (str(online.rating_of(asha)), asha.rating_changes.count()) == ("1914?", 6)
    assert online.changes(play(asha, rate(guest(), 1900)))[0].gain > 50


def test_a_guest_settles_by_playing_an_account_and_then_counts_for_it():
    asha, ben = rate(member(), 1500), guest()
    counted = [sorted(online.changes(play(asha, ben, game % 2))) for game in range(20)]
    assert (counted[0], counted[-1]) == ([1], [0, 1])
    assert not online.rating_of(ben).provisional
