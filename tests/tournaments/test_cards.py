"""From a table's code to the console, and from the signed card back to the bracket."""

from uuid import uuid4

import pytest
from django.test import Client

from scoring.draws import Outcome
from scoring.laws import RefusedError
from scoring.matches.models import Match
from scoring.players.models import Player, Role
from scoring.tournaments.entries import roster
from scoring.tournaments.hall import cards, tables
from scoring.tournaments.stages import draws
from scoring.tournaments.stages.results import ScoresError
from tests.players.cast import club_with_organiser, member
from tests.tournaments.cast import BY, Event, plan, won_by

pytestmark = pytest.mark.django_db


class Phone:
    def __init__(self, event, user=None):
        self.event, self.client = event, Client()
        if user:
            self.client.force_login(user)

    def look(self):
        self.url, _, self.key = self.event.tournament.tables.first().code_url.partition("#")
        self.page = self.client.get(self.url)
        return self

    def sit(self, **fields):
        form = {"key": self.key, "name": "Uma", "toss_winner": 1}
        fixture = self.page.context["fixture"].pk
        response = self.client.post(self.url, form | {"fixture": fixture} | fields)
        self.console = response.get("Location", "").rstrip("#")
        return response

    def scan(self, **fields):
        assert self.look().sit(**fields).status_code == 302
        return self

    def beside(self, other):
        self.console = other.console
        return self

    @property
    def match(self):
        return Match.objects.get(slug=self.console.split("/")[2])

    def tap(self, **fields):
        envelope = {"id": uuid4(), "seq": self.match.seq + 1}
        response = self.client.post(f"{self.console}entries/", envelope | fields)
        return "shut out" if response.status_code == 403 else response.json()["refusal"]

    def sign(self, first, second):
        assert self.tap(type="game", **{"score[]": [first, second]}) == ""
        assert self.tap(type="sign_off", umpire="Uma") == ""
        return self

    def correct(self, first, second):
        assert self.tap(type="reopen", reason="Misread") == ""
        assert (
            self.tap(type="correct_game", game=1, reason="Misread", **{"score[]": [first, second]})
            == ""
        )
        assert self.tap(type="sign_off", umpire="Olga") == ""


def running(players=4, **details):
    event = Event(players, plan("knockout"), tables=1, **details)
    event.publish()
    return event


def test_a_code_opens_its_tables_match_with_the_rounds_rules_and_the_clubs_records():
    event = running(doubles=True)
    match = Phone(event).scan(b_lead=1).match
    assert match.lineup.players == ("P4b", "P1", "P4", "P1b")
    assert (match.title, match.round, match.state.options.boards) == (
        "Club night",
        "Semi-finals",
        None,
    )
    assert {seat.player.club for seat in match.participants.all()} == {event.club}
    assert Phone(event).scan().match == match


def test_a_signed_card_enters_the_bracket_and_frees_the_table():
    event = running()
    phone = Phone(event).scan().sign(12, 27)
    assert (event.fixture("P1", "P4").games, event.fixture("P1", "P4").winner) == ([[12, 27]], 1)
    assert f'"next": "{phone.url}"' in phone.client.get(phone.console).text
    assert "P2</bdi> – <bdi>P3" in phone.look().page.text


def test_a_page_left_open_never_starts_a_stale_match():
    event = running()
    phone = Phone(event).look()
    event.enter("P1", "P4", won_by(0))
    response = phone.sit()
    assert "has left this table" in response.text
    assert not Match.objects.exists()


@pytest.mark.parametrize("key", ["", "wrong"])
def test_without_the_code_only_the_clubs_members_get_in(key):
    event = running()
    for outsider in (None, club_with_organiser("Hillside")[1]):
        assert "Scan the table’s code" in Phone(event, outsider).look().sit(key=key).text
    assert not Match.objects.exists()
    assert Phone(event, member(event.club, Role.UMPIRE)).scan(key=key).tap(type="stroke") == ""


def test_a_revoked_code_shuts_out_whoever_used_it():
    event = running()
    phone = Phone(event).scan()
    old_code, old_link = phone.key, phone.match.key
    tables.revoke_code(event.tournament, BY, 1)
    assert phone.tap(type="stroke") == "shut out"
    assert phone.match.key != old_link
    assert Phone(event).look().sit(key=old_code).status_code == 403
    assert phone.scan().tap(type="stroke") == ""


def test_once_a_card_is_in_only_an_organiser_can_reopen_it():
    event = running()
    phone = Phone(event).scan().sign(25, 3)
    umpire = Phone(event, member(event.club, Role.UMPIRE)).beside(phone)
    for other in (phone, umpire):
        assert "Only an organiser" in other.tap(type="reopen", reason="Misread")
    Phone(event, event.user).beside(phone).correct(25, 8)
    assert event.fixture("P1", "P4").games == [[25, 8]]


def test_a_corrected_card_that_would_undo_a_later_match_waits_for_the_desk():
    event = running()
    phone = Phone(event).scan().sign(25, 3)
    event.finish()
    Phone(event, event.user).beside(phone).correct(3, 25)
    fixture = event.fixture("P1", "P4")
    assert (fixture.card_waiting, fixture.winner) == (True, 0)
    cards.accept(event.tournament, BY, fixture.pk, confirmed=True)
    assert event.pairings == ["P4-P2"]


def test_the_desk_can_have_every_card_wait_and_until_then_the_umpire_may_correct_it():
    event = running(desk_accepts=True)
    phone = Phone(event).scan().sign(25, 3)
    fixture = event.fixture("P1", "P4")
    assert (fixture.decided, fixture.card_waiting, fixture.at_table) == (False, True, False)
    phone.correct(25, 9)
    cards.accept(event.tournament, BY, fixture.pk)
    fixture.refresh_from_db()
    assert (fixture.games, fixture.card_waiting) == ([[25, 9]], False)
    with pytest.raises(RefusedError, match="no signed card"):
        cards.accept(event.tournament, BY, event.fixture("P2", "P3").pk)


@pytest.mark.parametrize(("boards", "outcome"), [(0, Outcome.WALKOVER), (1, Outcome.RETIRED)])
def test_a_concession_is_a_walkover_or_a_retirement(boards, outcome):
    event = running()
    phone = Phone(event).scan()
    for _ in range(boards):
        phone.tap(type="board", winner=0, men=4, queen=0)
    phone.tap(type="concede", by=0)
    phone.tap(type="sign_off", umpire="Uma")
    fixture = event.fixture("P1", "P4")
    assert (fixture.outcome, fixture.winner, fixture.games) == (outcome, 1, [[7, 0]] * boards)


def test_a_withdrawal_in_play_is_a_retirement_with_the_score_so_far():
    event = running()
    Phone(event).scan().tap(type="board", winner=0, men=4, queen=0)
    roster.withdraw(event.tournament, BY, event.entry("P1").pk, confirmed=True)
    fixture = event.fixture("P1", "P4")
    assert (fixture.outcome, fixture.winner, fixture.games) == (Outcome.RETIRED, 1, [[7, 0]])


def test_the_console_of_a_withdrawn_round_stops_until_it_is_restored():
    event = running()
    phone, draw = Phone(event).scan(), event.programme.published()[0]
    draws.withdraw(event.tournament, BY, draw.pk, confirmed=True)
    assert "off the programme" in phone.tap(type="stroke")
    draws.restore(event.tournament, BY, draw.pk)
    assert phone.tap(type="stroke") == ""


def test_an_umpire_can_mend_the_toss_but_not_the_players():
    phone = Phone(running()).scan()
    url = phone.console.replace("umpire/", "set-up/")
    form = phone.client.get(url).context["form"]
    fields = {field.name: field.value() for field in form if field.value() is not None}
    assert "set at the desk" in phone.client.post(url, fields | {"a_player": "Zed"}).text
    players = {seat.player_id for seat in phone.match.participants.all()}
    phone.client.post(url, fields | {"toss_winner": 0})
    assert phone.match.lineup.players == ("P1", "P4")
    assert {seat.player_id for seat in phone.match.participants.all()} == players


def test_the_desk_accepts_only_the_card_that_it_was_looking_at():
    event = running(desk_accepts=True)
    phone = Phone(event).scan().sign(25, 3)
    seen = event.fixture("P1", "P4")
    phone.tap(type="reopen", reason="Misread")
    assert not event.fixture("P1", "P4").card_waiting
    phone.tap(type="sign_off", umpire="Uma")
    with pytest.raises(ScoresError, match="just been signed"):
        cards.accept(event.tournament, BY, seen.pk, seen=seen.revision)


def test_a_rejected_card_is_kept_and_its_match_is_played_afresh():
    event = running(players=2, desk_accepts=True)
    wrong = Phone(event).scan().sign(25, 3).match
    cards.reject(event.tournament, BY, event.fixture("P1", "P2").pk)
    assert wrong.slug in event.trail[0].text
    assert Phone(event).scan().match != wrong


def test_a_card_says_when_the_desk_has_overruled_it(client):
    event = running()
    match = Phone(event).scan().sign(25, 3).match
    pages = [match.get_absolute_url() + tail for tail in ("", "card/")]
    assert not any("another result" in client.get(page).text for page in pages)
    event.enter("P1", "P4", won_by(0))
    assert all("another result" in client.get(page).text for page in pages)


def test_namesakes_are_told_apart_at_the_desk_at_the_table_and_on_the_card(client):
    event = running(players=2)
    for name, town in (("P1", "Pune"), ("P2", "Leeds")):
        Player.objects.filter(name=name).update(name="Amit", plays_for=town)
    client.force_login(event.user)
    phone = Phone(event).scan()
    for page in (client.get(f"/tournaments/{event.tournament.slug}/desk/"), phone.page):
        assert "Amit (Pune)" in page.text
    seats = phone.match.participants.order_by("side")
    assert [(seat.name, seat.player.plays_for) for seat in seats] == [
        ("Amit (Pune)", "Pune"),
        ("Amit (Leeds)", "Leeds"),
    ]


def test_the_console_hears_of_the_round_clock_and_of_a_withdrawn_round():
    event = running()
    phone = Phone(event).scan()
    url = phone.console.replace("umpire/", "desk/")
    assert url in phone.client.get(phone.console).text
    tables.start_clock(event.tournament, BY, 30)
    assert "<round-clock" in phone.client.get(url).text
    draws.withdraw(event.tournament, BY, event.programme.published()[0].pk, confirmed=True)
    assert "off the programme" in phone.client.get(url).text
