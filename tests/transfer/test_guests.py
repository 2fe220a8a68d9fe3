"""A guest's games, once they have signed up or logged in."""

import pytest
from django.test import Client

from scoring.history import index
from scoring.matches.models import Kind, Match
from scoring.players.models import Identity, Player
from scoring.ratings.online import rating_of
from scoring.transfer import account_deletion, tasks
from tests.daily.visitor import Visitor
from tests.online.cast import Person
from tests.players.cast import account
from tests.transfer.test_own_data import tables_naming

pytestmark = pytest.mark.django_db


def beat(winner, loser, name="", losers_name="Rival"):
    game = loser.accept(winner.invite(rated=True, name=name), name=losers_name).json()
    winner.slug = loser.slug = game["id"]
    for person in ((winner, loser) if game["yours"] == [1] else (loser, winner)) * 2:
        person.strike()
    loser.do("resign")
    return winner.duel.match.pk


def logged_in(user):
    person = Person()
    person.client.force_login(user)
    return person


def names(match):
    return set(Match.objects.get(pk=match).lineup.sides)


def said_in(match):
    return str([(e.call, e.author_name) for e in Match.objects.get(pk=match).events.all()])


def profile(pk):
    return Client().get(f"/api/v1/players/{pk}/").json()


def test_signing_up_renames_their_games_and_nobody_elses(board):
    me = Person()
    match = beat(me, Person(), "Zubi", "Zubi Two")
    Visitor(me.client).clear_in(1)
    form = {"username": "Asha", "password1": "seven green coins", "password2": "seven green coins"}
    me.client.post("/account/sign-up/", form, format="multipart")
    assert names(match) == {"Asha", "Guest Zubi Two"}
    assert str(Match.objects.get(kind=Kind.DAILY)) == "Asha"
    said = said_in(match)
    assert said.count("Guest Zubi") == said.count("Guest Zubi Two") > 0
    assert len(Client().get("/api/v1/history/?q=asha").json()["results"]) == 1


def test_an_opponent_of_the_same_name_keeps_it():
    me = Person()
    match = beat(me, Person(), "Ben", "Ben")
    won = me.duel.match
    mine, theirs = won.lineup.sides[won.winner], won.lineup.sides[1 - won.winner]
    before = said_in(match)
    me.client.force_login(account("asha"))
    assert names(match) == {"asha", "Guest Ben"}
    assert said_in(match) == before.replace(mine, "asha").replace(theirs, "Guest Ben") != before


def test_logging_in_leaves_one_profile_with_all_their_games_and_the_accounts_rating(client):
    user, rival, phone = account("asha"), Person(), Person()
    beat(rival, logged_in(user), "Rival")
    beat(phone, rival, "Zubi")
    beat(phone, rival)
    own, as_guest = user.identity.persona, phone.identity.persona
    rating = rating_of(own)
    phone.client.force_login(user)
    index.catch_up()

    assert profile(own.pk) == profile(as_guest.pk)
    assert profile(own.pk)["careers"][0]["record"] == {"won": 2, "drawn": 0, "lost": 1}
    assert [(one["id"], one["name"]) for one in profile(rival.identity.persona.pk)["rivals"]] == [
        (own.pk, "asha")
    ]
    assert rating_of(own) == rating
    assert client.get(f"/players/{as_guest.pk}/").url == f"/players/{own.pk}/"
    assert [one for one, _day, _query in client.get("/matches/?q=asha").context["players"]] == [own]
    mine = phone.client.get("/matches/?mine=1").context
    assert (mine["records"], len(mine["lines"])) == ([own], 3)
    assert tables_naming("Zubi") == set()


def test_a_game_against_their_own_account_is_listed_once_and_counts_for_nothing():
    user, phone = account("asha"), Person()
    beat(phone, logged_in(user))
    phone.client.force_login(user)
    found = profile(user.identity.persona.pk)
    assert found["careers"][0]["record"] == {"won": 0, "drawn": 0, "lost": 0}
    assert (len(found["latest"]), found["rivals"]) == (1, [])
    account_deletion.delete_account(user)
    index.catch_up()
    assert tables_naming("asha") == set()


def test_the_sweep_renames_the_games_of_those_who_signed_up_earlier():
    me = Person()
    match, identity = beat(me, Person(), "Zubi"), me.identity
    Identity.objects.filter(pk=identity.pk).update(user=account("asha"))
    Player.objects.filter(persona_of=identity).update(name="asha")
    tasks.sweep()
    assert names(match) == {"asha", "Guest Rival"}
