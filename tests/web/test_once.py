"""Each form that makes something, sent twice."""

import re
from datetime import timedelta
from functools import partial

import pytest
from django.db.models import F
from django.test import Client

from scoring.matches.models import Match
from scoring.players.models import Club, Player
from scoring.tournaments.models import Tournament
from scoring.web.models import Submission
from simulator.arena.models import Series
from simulator.online.models import Invite
from tests.players.cast import account, club_with_organiser
from tests.services.races import at_once
from tests.tournaments.desk.forms import NEW, RULES

MATCH = RULES | {"a_player": "Asha", "b_player": "Ben", "doubles": 0, "toss_winner": 0}
MATCH |= {"chose_break": 1, "recording": "strokes"}
ADD_A_PLAYER = "/clubs/hill/players/new/"


def opened(client, page):
    return {"form_id": re.search('name="form_id" value="(.+?)"', client.get(page).text)[1]}


@pytest.fixture
def organiser(client):
    client.force_login(club_with_organiser("Hill")[1])
    return client


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("page", "action", "fields", "model"),
    [
        ("/clubs/new/", "", {"name": "Vale"}, Club),
        (ADD_A_PLAYER, "", {"name": "Asha"}, Player),
        ("/tournaments/new/", "", NEW | {"club": "hill"}, Tournament),
        ("/matches/new/", "", MATCH, Match),
        ("/online/", "invite/", {"boards": 2}, Invite),
        ("/arena/", "", {"first": "easy", "second": "hard", "count": 2}, Series),
    ],
)
def test_a_form_sent_twice_makes_one(organiser, page, action, fields, model):
    before, form = model.objects.count(), opened(organiser, page) | fields
    first, second = (organiser.post(page + action, form) for _ in range(2))
    assert (first.url, model.objects.count()) == (second.url, before + 1)


@pytest.mark.django_db
def test_a_form_opened_afresh_or_changed_or_sent_much_later_makes_another(organiser):
    form = opened(organiser, ADD_A_PLAYER) | {"name": "Asha"}
    for sent in (form, form | opened(organiser, ADD_A_PLAYER), form | {"name": "Ben"}):
        organiser.post(ADD_A_PLAYER, sent)
    Submission.objects.update(at=F("at") - timedelta(minutes=3))
    organiser.post(ADD_A_PLAYER, form)
    assert sorted(Player.objects.values_list("name", flat=True)) == ["Asha"] * 3 + ["Ben"]
    assert Submission.objects.count() == 1


@pytest.mark.django_db
def test_a_refused_form_is_refused_again(organiser):
    form = opened(organiser, ADD_A_PLAYER) | {"name": "Asha", "seed": 0}
    assert [organiser.post(ADD_A_PLAYER, form).status_code for _ in range(2)] == [200, 200]


@pytest.mark.parametrize(
    ("page", "fields", "tournaments"),
    [("/clubs/new/", {"name": "Vale"}, 0), ("/tournaments/new/", NEW | {"club_name": "Vale"}, 1)],
)
def test_two_taps_that_arrive_together_make_one(either_database, page, fields, tournaments):
    first, second = Client(), Client()
    first.force_login(account())
    second.cookies = first.cookies
    form = opened(first, page) | fields
    one, other = at_once(*(partial(tap.post, page, form) for tap in (first, second)))
    assert one.url == other.url
    assert (Club.objects.count(), Tournament.objects.count()) == (1, tournaments)
