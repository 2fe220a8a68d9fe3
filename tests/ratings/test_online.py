from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.db.models import F

from scoring.ratings import online
from scoring.ratings.models import Change, Standing
from tests.ratings.cast import ended, guest, member, play

pytestmark = pytest.mark.django_db


def test_a_newcomer_is_1500_with_a_question_mark_and_asking_stores_nothing():
    assert str(online.rating_of(guest())) == str(online.rating_of(None)) == "1500?"
    assert not Standing.objects.exists()


@pytest.mark.parametrize(
    ("winner", "after"), [(0, ["1662?", "1338?"]), (1, ["1338?", "1662?"]), (None, ["1500?"] * 2)]
)
def test_a_game_moves_both_ratings_by_its_result(winner, after):
    later, earlier = sorted([member(), guest()], key=lambda player: -player.pk)
    changes = online.changes(play(later, earlier, winner))
    assert [str(changes[side].before) for side in (0, 1)] == ["1500?", "1500?"]
    assert [str(changes[side].after) for side in (0, 1)] == after
    assert [str(online.rating_of(player)) for player in (later, earlier)] == after
    assert online.rating_of(later).deviation == 290


def test_the_next_game_starts_where_the_last_one_ended():
    asha, ben = member(), guest()
    first, second = play(asha, ben), play(ben, asha)
    assert online.changes(second)[1].before == online.changes(first)[0].after
    assert asha.standing.games == 2


def test_a_game_counts_once():
    asha, ben = member(), guest()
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
    asha, ben = member(), guest()
    play(asha, ben)
    Standing.objects.update(deviation=60)
    assert str(online.rating_of(asha)) == "1662"
    Standing.objects.update(at=F("at") - timedelta(days=730))
    assert (str(online.rating_of(asha)), online.rating_of(asha).deviation) == ("1662?", 140)
    assert online.changes(play(asha, ben))[0].before.deviation == 140
