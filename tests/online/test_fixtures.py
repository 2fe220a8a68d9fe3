"""A tournament's fixture, played online."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains
from rest_framework.test import APIClient

from scoring.draws import Outcome
from scoring.laws import RefusedError
from scoring.laws import match as laws
from scoring.matches.models import Match, Status
from scoring.players.models import Role
from scoring.tournaments.changes import ConsequencesError
from scoring.tournaments.hall import calls, cards
from scoring.tournaments.stages import draws
from scoring.tournaments.stages.results import in_words
from simulator.online import tasks
from simulator.online.models import Duel
from simulator.online.play import duels
from tests.online.cast import API, Person
from tests.players.cast import account, club_with_organiser, member
from tests.tournaments.cast import BY, Event, plan, won_by

pytestmark = pytest.mark.django_db


class Cup:
    """A knockout of four, whose first semi-final is P1 against P4."""

    def __init__(self, **details):
        self.event = Event(4, plan("knockout"), **details)
        self.event.publish()
        self.api = f"/api/v1/tournaments/{self.event.tournament.slug}/online/"
        self.desk = f"/tournaments/{self.event.tournament.slug}/desk/"
        self.client = APIClient()
        self.client.force_login(self.event.user)

    @property
    def fixture(self):
        return self.event.fixture("P1", "P4")

    def send(self, clock="5+0"):
        return self.client.post(self.api, {"fixtures": [self.fixture.pk], "clock": clock})

    def sit(self, side, person=None, url=None):
        [game] = self.client.get(self.api).json()["results"]
        path, key = (url or game["seats"][side]["url"]).split("#")
        person = person or Person(game["game"])
        person.answer = person.client.post(path, {"key": key}, format="multipart")
        return person

    def begin(self):
        self.send()
        return self.sit(0), self.sit(1)


def test_a_resignation_enters_the_bracket_and_rates_nobody():
    cup = Cup()
    first, fourth = cup.begin()
    assert (first.look()["yours"], fourth.look()["yours"]) == ([0], [1])
    breaker = first.look()["scene"]["turn"]["side"]
    assert breaker == cup.fixture.match.toss_winner
    (first, fourth)[breaker].strike()
    first.do("resign")
    assert (cup.fixture.decided, cup.fixture.winner) == (True, 1)
    assert str(cup.event.programme.fixtures[-1].a) == "P4"
    assert not first.duel.rated


def test_the_tournament_says_that_it_was_a_resignation(client):
    cup = Cup()
    cup.begin()[0].do("resign")
    home, loser = cup.event.tournament.get_absolute_url(), cup.event.entry("P1").pk
    assert in_words(cup.fixture) == "P4: Won by resignation"
    for address, said in (
        (f"{home}pairings/{cup.fixture.round_id}/", "Won by resignation"),
        (f"{home}export/results.csv", "Won by resignation,P4"),
        (f"{home}entries/{loser}/", "Resigned"),
        ("/matches/", "Won by resignation"),
    ):
        assertContains(client.get(address), said)


def test_a_match_played_to_its_end_enters_with_its_scores():
    cup = Cup()
    cup.begin()
    with duels.locked(cup.fixture.match) as (duel, _now):
        while not duel.match.state.over:
            duels.decree(duel, "score", laws.GameScore((25, 11)))
    assert (cup.fixture.outcome, cup.fixture.games[0]) == (Outcome.PLAYED, [25, 11])


def test_a_flag_that_falls_with_nobody_looking_enters_too(time):
    cup = Cup()
    first, _fourth = cup.begin()
    late = first.duel.to_act.side
    time.moment += timedelta(minutes=11)
    tasks.catch_up(first.duel.pk)
    assert cup.fixture.winner == 1 - late


def test_no_clock_runs_until_both_have_sat_down(time):
    cup = Cup()
    cup.send()
    first = cup.sit(0)
    time.moment += timedelta(days=1)
    tasks.catch_up(first.duel.pk)
    assert first.clocks() == [300_000, 300_000]
    assert not cup.fixture.decided


def test_a_desk_that_accepts_cards_accepts_this_result():
    cup = Cup(desk_accepts=True)
    cup.begin()[1].do("resign")
    assert (cup.fixture.decided, cup.fixture.card_waiting) == (False, True)
    assertContains(cup.client.get(cup.desk), "See the online match")
    cards.accept(cup.event.tournament, BY, cup.fixture.pk)
    assert cup.fixture.winner == 0


def test_a_result_typed_meanwhile_stands():
    cup = Cup()
    first, _fourth = cup.begin()
    score = won_by(0, games=cup.fixture.round.options.games // 2 + 1)
    with pytest.raises(ConsequencesError, match="being played online"):
        cup.event.enter("P1", "P4", score)
    cup.event.enter("P1", "P4", score, confirmed=True)
    first.do("resign")
    assert (cup.fixture.winner, cup.fixture.card_waiting) == (0, True)


def test_it_gives_up_its_table_and_gets_one_again_when_called_off():
    cup = Cup(tables=1)
    first, _fourth = cup.begin()
    assert not cup.fixture.at_table
    assert cup.event.fixture("P2", "P3").table == 1
    with pytest.raises(RefusedError, match="being played online"):
        calls.call(cup.event.tournament, BY, cup.fixture.pk, 1)
    assertContains(Client().get(cup.event.tournament.get_absolute_url()), "Online")

    assert cup.client.delete(f"{cup.api}{cup.fixture.pk}/").json() == {"results": []}
    assert first.duel.match.status == Status.ABORTED
    calls.call(cup.event.tournament, BY, cup.fixture.pk, 1)
    assert (cup.fixture.match, cup.fixture.table, cup.fixture.decided) == (None, 1, False)


def test_a_match_whose_draw_is_withdrawn_can_still_end():
    cup = Cup()
    first, _fourth = cup.begin()
    draws.withdraw(cup.event.tournament, BY, cup.fixture.round.draw_id, confirmed=True)
    assert first.do("resign").json()["ending"] == "resigned"
    assert first.duel.match.fixture.card_waiting


def test_a_finished_match_cannot_be_called_off():
    cup = Cup()
    cup.begin()[0].do("resign")
    assert cup.client.delete(f"{cup.api}{cup.fixture.pk}/").status_code == 400
    assert cup.fixture.match.final


def test_a_fixture_number_too_large_for_the_database_is_refused():
    cup = Cup()
    answers = [
        cup.client.delete(f"{cup.api}{10**30}/"),
        cup.client.post(f"{cup.api}{10**30}/links/"),
    ]
    refusal = {"fixture": ["That match is not being played online."]}
    assert [answer.json() for answer in answers] == [refusal] * 2


def test_two_clicks_make_one_match():
    cup = Cup()
    assert [cup.send().status_code, cup.send().status_code] == [200, 400]
    assert Duel.objects.count() == 1


def test_doubles_are_refused():
    event = Event(2, plan("knockout"), doubles=True)
    event.publish()
    client = APIClient()
    client.force_login(event.user)
    url = f"/api/v1/tournaments/{event.tournament.slug}/online/"
    answer = client.post(url, {"fixtures": [event.to_play[0].pk], "clock": "none"})
    assert answer.json() == {"fixtures": ["Only singles can be played online."]}


def test_a_link_opens_its_own_seat_only_and_follows_its_player_to_another_browser():
    cup = Cup()
    [game] = cup.send().json()["results"]
    own, other = (seat["url"] for seat in game["seats"])
    crossed = f"{other.split('#')[0]}#{own.split('#')[1]}"
    assertContains(cup.sit(1, url=crossed).answer, "Ask the organiser", status_code=403)
    assertContains(Client().get(own), "Sit down as")
    assert not any(seat.taken for seat in Duel.objects.get().sides)

    phone = cup.sit(0)
    assertContains(cup.sit(1, phone).answer, "already have the other seat", status_code=403)
    laptop = cup.sit(0)
    assert (phone.look()["yours"], laptop.look()["yours"]) == ([], [0])

    cup.client.post(f"{cup.api}{cup.fixture.pk}/links/")
    assert cup.sit(0, url=own).answer.status_code == 403
    assert laptop.look()["yours"] == [0]


def test_a_program_can_sit_down():
    [game] = Cup().send().json()["results"]
    person, key = Person(game["game"]), game["seats"][1]["url"].split("#")[1]
    person.client.post(f"{API}games/{game['game']}/seats/1/", {"key": key})
    assert person.look()["yours"] == [1]


def test_no_umpire_can_write_to_it():
    cup = Cup()
    cup.send()
    match = cup.fixture.match
    entry = {"id": str(uuid4()), "seq": 1, "type": "board", "winner": 0, "men": 5}
    url, key = f"/api/v1/matches/{match.slug}/events/", f"Bearer {match.key}"
    assert APIClient().post(url, entry, HTTP_AUTHORIZATION=key).status_code == 404
    assert cup.client.get(f"/matches/{match.slug}/umpire/").status_code == 404


def test_only_the_clubs_organisers_arrange_it_or_see_the_links():
    cup = Cup()
    [game] = cup.send().json()["results"]
    key, pk, other = game["seats"][0]["url"].split("#")[1], game["fixture"], cup.event.to_play[1].pk
    before = list(Match.objects.values())
    page, asked = f"{cup.desk}online/", {"fixtures": [other], "clock": "none"}
    assertContains(cup.client.get(page), key)
    rival = club_with_organiser("Hilltop")[1]
    for user in (None, account("stranger"), rival, member(cup.event.club, Role.UMPIRE)):
        client = APIClient()
        if user:
            client.force_login(user)
        answers = [
            client.get(page),
            client.get(cup.api),
            client.post(cup.api, asked),
            client.post(f"{cup.api}{pk}/links/"),
            client.delete(f"{cup.api}{pk}/"),
            client.post(f"{page}send/", asked, format="multipart"),
            client.post(f"{page}{pk}/links/"),
            client.post(f"{page}{pk}/call-off/"),
        ]
        assert {answer.status_code for answer in answers} <= {302, 401, 403}
        assertNotContains(client.get(f"/online/{game['game']}/"), key)
    assert list(Match.objects.values()) == before
