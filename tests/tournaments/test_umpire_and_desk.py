"""What the desk does to a match in play: it is asked first, and the umpire is told at once."""

import pytest
from django.test import Client

from scoring import live
from scoring.matches.console.sync import frames
from scoring.matches.pages.scoreboard import score_frame
from scoring.tournaments.changes import ConsequencesError
from scoring.tournaments.entries import roster
from scoring.tournaments.hall import calls, tables
from scoring.tournaments.stages import results
from tests.matches.pages.markup import words
from tests.matches.test_sync import deliver
from tests.tournaments.cast import BY, won_by
from tests.tournaments.test_cards import Phone, running

pytestmark = pytest.mark.django_db

CHANGES = {
    "put off": (
        lambda t, f, yes: calls.put_off(t, BY, f.pk, yes),
        "is in play at table 1. Its umpire is told to stop.",
        "The desk has put this match off.",
    ),
    "moved": (
        lambda t, f, yes: calls.call(t, BY, f.pk, 3, yes),
        "is in play at table 1, and has to move to table 3.",
        "The desk has moved this match to table 3.",
    ),
    "withdrawn": (
        lambda t, f, yes: roster.withdraw(t, BY, f.b_id, yes),
        "An umpire is recording",
        "The desk has withdrawn {b}",
    ),
    "typed": (
        lambda t, f, yes: results.enter(t, BY, {f.pk: won_by(0)}, yes),
        "An umpire is recording",
        "The desk has entered another result",
    ),
}


@pytest.mark.parametrize(("change", "warning", "word"), CHANGES.values(), ids=CHANGES)
def test_the_desk_is_warned_and_the_console_is_told(monkeypatch, change, warning, word):
    event = running()
    tables.set_tables(event.tournament, BY, 3)
    phone = Phone(event).scan()
    phone.tap(type="stroke", white=1)
    match, published = phone.match, []
    before = frames(match)()
    with pytest.raises(ConsequencesError, match=warning):
        change(event.tournament, match.fixture, False)
    assert frames(match)() == before

    monkeypatch.setattr(live, "publish", published.append)
    change(event.tournament, match.fixture, True)
    assert match.channel in published
    assert frames(match)() != before
    told = words(Client().get(f"/matches/{match.slug}/desk/").text)
    assert word.format(b=match.fixture.b) in told


def test_the_scoreboard_has_the_rounds_clock_and_says_when_its_match_is_put_off():
    event = running()
    phone = Phone(event).scan()
    tables.start_clock(event.tournament, BY, 30)
    shown = score_frame(phone.match).data
    assert f'data-ends="{event.tournament.clock_ends.isoformat()}"' in shown
    assert "Game 1 · Board 1" in shown
    calls.put_off(event.tournament, BY, phone.match.fixture.pk)
    assert "Put off" in score_frame(phone.match).data


def test_a_match_that_has_not_begun_is_put_off_with_no_question():
    event = running()
    fixture = event.tournament.fixtures.get(at_table=True)
    calls.put_off(event.tournament, BY, fixture.pk, confirmed=False)
    assert event.tournament.fixtures.get(put_off=True) == fixture


def test_a_table_offers_the_organisers_way_of_recording_until_its_umpire_chooses_another():
    event = running(recording="boards")
    phone = Phone(event).look()
    assert phone.page.context["form"]["recording"].value() == "boards"
    assert phone.scan().match.recording == "boards"
    deliver(phone.client, phone.match, [], recording="games")
    calls.put_off(event.tournament, BY, phone.match.fixture.pk)
    assert phone.look().page.context["form"]["recording"].value() == "games"
    assert Phone(event).look().page.context["form"]["recording"].value() == "boards"
