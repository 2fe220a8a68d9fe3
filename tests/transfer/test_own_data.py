"""Downloading what is stored about oneself, and deleting it."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.db import models
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains
from rest_framework.test import APIClient

from scoring.history import index
from scoring.laws import Stroke
from scoring.matches import log
from scoring.matches.models import Capacity, Match
from scoring.players.clubs import found_club
from scoring.players.models import Club, Identity, Player, Role, User
from scoring.players.roles import issue_token
from scoring.ratings.models import Change
from scoring.transfer import exports, hooks
from simulator.arena import runner
from simulator.online.fixtures import matches
from simulator.online.play.actions import take_seat
from tests.daily.visitor import Visitor, leaders
from tests.games.seat import BREAK, Seat
from tests.matches.cast import enter, start
from tests.online.cast import Person
from tests.players.cast import account, member
from tests.tournaments.cast import Event, plan, won_by
from tests.transfer.cast import imported, look_around

pytestmark = pytest.mark.django_db
PASSWORD = "seven green coins"
NAME = "Zubeida"


@pytest.fixture
def user():
    return User.objects.create_user(NAME, "z@example.org", PASSWORD)


@pytest.fixture
def me(user):
    person = Person()
    person.client.force_login(user)
    return person


def download(client, address="/account/data/download/"):
    zipped = ZipFile(BytesIO(b"".join(client.get(address).streaming_content)))
    files = {name: zipped.read(name) for name in zipped.namelist()}
    return json.loads(files.pop("data.json")), files


def delete(person, password=PASSWORD):
    return person.client.post("/account/delete/", {"password": password}, format="multipart")


def against(me, strikes, name="", user=None):
    """A rated game, in which each has made that many strikes. Gives the opponent."""
    other = Person()
    if user:
        other.client.force_login(user)
    game = other.accept(me.invite(rated=True), name=name).json()
    me.slug = other.slug = game["id"]
    for person in ((me, other) if game["yours"] == [1] else (other, me)) * strikes:
        person.strike()
    return other


def tables_naming(text):
    return {
        model._meta.label
        for model in apps.get_models()
        if text.lower() in str(list(model._base_manager.values_list())).lower()
    }


def test_whatever_points_at_a_person_is_in_their_download_and_lets_them_go():
    references = {
        (model, field.name): field.remote_field.on_delete
        for model in apps.get_models()
        for field in model._meta.get_fields()
        if field.concrete and field.related_model in (User, Identity)
    }
    holdings = [*exports.HOLDINGS, *hooks.simulator().holdings]
    assert set(references) == {(holding.model, holding.field) for holding in holdings}
    assert set(references.values()) == {models.CASCADE, models.SET_NULL}
    assert len({holding.name for holding in holdings}) == len(references)


def test_an_account_downloads_its_facts_and_matches_but_no_secret(me, user):
    club, token = found_club("Hill Club", user), issue_token(user)
    against(me, strikes=2, user=account()).do("resign")
    umpired = start(owner=user.identity)
    start((("Somebody",), ("Else",)))
    data, files = download(me.client)
    assert (data["account"]["username"], data["account"]["email"]) == (NAME, "z@example.org")
    assert data["clubs"] == [{"club": club.name, "role": "owner"}]
    assert [line["match"] for line in data["matches"]] == [me.slug, umpired.slug]
    assert [line["file"] for line in data["matches"]] == list(files)
    assert data["ratings"][0]["rating"] > 1500
    secrets = user.password, token, user.token.digest, umpired.key, str(user.identity.pk)
    assert not [secret for secret in secrets if secret in f"{data}{files}"]
    api = APIClient(headers={"Authorization": f"Bearer {token}"})
    assert download(api, "/api/v1/account/data/")[1] == files


def test_the_download_has_results_typed_at_the_desk_and_only_ones_own(me, user):
    event = Event(4, plan("knockout"))
    Player.objects.filter(name="P4").update(claimed_by=Identity.objects.create(user=user))
    event.publish()
    event.enter("P1", "P4", won_by(1, loser_has=17))
    event.enter("P2", "P3", won_by(0))
    assert download(me.client)[0]["results"] == [
        {
            "date": "2026-03-14",
            "tournament": event.tournament.slug,
            "event": "Club night",
            "round": "Semi-finals",
            "sides": [["P1"], ["P4"]],
            "side": 1,
            "outcome": "played",
            "games": [[17, 25]],
            "winner": 1,
            "match": None,
        }
    ]


def test_a_guest_downloads_games_that_import_but_not_todays_attempt(board, clock):
    visitor = Visitor().clear_in(1)
    Seat(visitor.client, mode="practice").strike(BREAK)
    assertContains(visitor.client.get("/account/data/"), "the 2 matches")
    data, files = download(visitor.client)
    assert (data["account"], data["daily_attempts"][0]["strikes"]) == (None, 1)
    assert "day is over" in data["matches"][0]["withheld"]
    clock("2099-01-01 12:00")  # a match is dated by the real clock
    [practice] = files.values()
    assert imported(Client(), practice).seq == 1


def test_a_stranger_has_nothing_to_download_and_does_not_become_a_guest(client):
    assertContains(client.get("/account/data/download/", follow=True), "Nothing is kept")
    assert not Identity.objects.exists()


def test_it_takes_the_password_and_guesses_are_limited(me):
    me.client.get("/account/delete/")
    assertContains(delete(me, "a guess"), "That is not your password")
    assert [delete(me, "a guess").status_code for _ in range(10)][-1] == 429
    assert User.objects.exists()


def test_an_opponent_keeps_result_and_rating_and_the_name_is_nowhere(me, board):
    other = against(me, strikes=2)
    me.do("resign")
    Visitor(me.client).clear_in(1)
    Seat(me.client, mode="computer", names=[NAME]).strike(BREAK)
    ratings, winner = list(Change.objects.values()), other.duel.match.winner
    assert {"matches.Participant", "history.Word"} < tables_naming(NAME)

    assertContains(me.client.get(delete(me).url), "Your account is deleted")
    index.catch_up()
    assert tables_naming(NAME) == tables_naming("z@example.org") == set()
    match = Match.objects.get()
    assert (match.winner, list(Change.objects.values()), leaders()) == (winner, ratings, [])
    assert match.lineup.sides[1 - winner] == "Deleted account"
    assertContains(other.client.get(match.get_absolute_url()), "Deleted account")
    assertNotContains(other.client.get("/ratings/"), "Deleted account")
    assert other.look()["scene"]["over"]
    look_around(other.client, match)


def test_an_opponent_whose_name_holds_the_same_word_keeps_it(me):
    other = against(me, strikes=2, name=NAME)
    delete(me)
    said = str([(event.call, event.author_name) for event in other.duel.match.events.all()])
    assert said.count(NAME) == said.count(f"Guest {NAME}") > 0


def test_a_game_that_counts_is_resigned_and_rated_and_one_that_does_not_is_aborted(me, user):
    rival = account()
    counting, fresh = against(me, strikes=2, user=rival), against(me, strikes=1)
    series = runner.start(runner.SeriesTerms("easy", "easy", "icf", 1, None, True), user.identity)
    delete(me)
    assert [counting.duel.match.winner] == counting.look()["yours"]
    assert Change.objects.get(player__persona_of=rival.identity).gain > 0
    assert (fresh.duel.match.status, Change.objects.count()) == ("aborted", 2)
    series.refresh_from_db()
    assert series.status == "cancelled"


def test_a_tournament_stays_whole_and_a_fixture_in_play_goes_to_the_opponent(me, user):
    event, identity = Event(4, plan("knockout")), Identity.objects.create(user=user)
    event.club.memberships.create(user=user, role=Role.ORGANISER)
    Player.objects.filter(name="P1").update(claimed_by=identity)
    event.publish()
    matches.send_online(event.tournament, user, [event.fixture("P1", "P4").pk], "5+0")
    take_seat(event.fixture("P1", "P4").match, 0, identity)
    card = enter(start(owner=identity), Stroke(white=1), author=log.Author(NAME, identity))
    enter(card, Stroke(white=1), author=log.Author(NAME, identity, capacity=Capacity.GUEST))
    delete(me)
    assert event.fixture("P1", "P4").winner == 1
    assert sorted(name for _rank, name in event.finish().ranking) == ["P1", "P2", "P3", "P4"]
    assert {line.by for line in event.trail} == {"Example desk", "Played online", "Deleted account"}
    card = Match.objects.get(pk=card.pk)
    assert {event.author_name for event in card.events.all()} == {"Deleted account"}
    assert NAME not in card.author_names
    assert tables_naming(NAME) == set()


def test_a_clubs_last_owner_is_told_what_to_do_first(me, user):
    club, _empty = found_club("Hill Club", user), found_club("Empty Club", user)
    heir, other = member(club, Role.UMPIRE), against(me, strikes=2)
    for page in (me.client.get("/account/delete/"), delete(me)):
        assertContains(page, f"/clubs/{club.slug}/members/")
        assertNotContains(page, "Empty Club")
    assert other.duel.match.status == "playing"
    heir.memberships.update(role=Role.OWNER)
    delete(me)
    assert (User.objects.get(), Club.objects.get()) == (heir, club)


def test_the_api_deletes_with_the_token_and_the_password(user):
    api = APIClient(headers={"Authorization": f"Bearer {issue_token(user)}"})
    answers = [
        api.post("/api/v1/account/deletion/", {"password": password})
        for password in ("a guess", PASSWORD, PASSWORD)
    ]
    assert [answer.status_code for answer in answers] == [400, 204, 401]
    assert answers[0].json() == {"password": ["That is not your password."]}
