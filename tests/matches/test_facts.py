"""The log keeps facts, and they are put into words when they are read."""

from dataclasses import asdict, replace

import pytest

from scoring.laws import Call, Stroke
from scoring.laws.match import Match as State
from scoring.laws.match import SignOff
from scoring.matches.models import Match
from scoring.matches.setup import Setup
from scoring.matches.step import Earlier, Undo, replaced, step
from scoring.players.models import Identity
from scoring.transfer import guests
from tests.matches.cast import BEST_BOARD, DOUBLES, SINGLES, enter, start
from tests.matches.pages.markup import read

pytestmark = pytest.mark.django_db


def said(match):
    return [event.call.happened for event in Match.objects.get(pk=match.pk).events.all()]


def worded(match, happened):
    """Leave the last event as the first release would have stored it."""
    ruling = asdict(Call(happened))
    match.events.filter(seq=match.seq).update(ruling=ruling, capacity="", author_text="Old Uma")


def test_no_events_row_holds_a_players_or_an_authors_name():
    match = enter(start(), Stroke(white=1, striker=True), Undo(), *[BEST_BOARD] * 6)
    rows = str(list(match.events.values()))
    assert [name for name in ("Asha", "Ben", "Uma", "Board to") if name in rows] == []
    assert said(enter(match, SignOff("Vik")))[-1] == "Card signed by Vik."


def test_a_corrected_name_is_right_in_earlier_rulings_and_on_the_scoreboard(client):
    match = enter(start((("Ahsa",), ("Ben",))), Stroke(white=1), Stroke(), Undo())
    match = enter(match, replace(Setup.of(match), sides=SINGLES))
    assert said(match)[:3] == ["Asha: one white man in.", "Asha: miss.", "Undone: Asha: miss."]
    scoreboard = read(client, "scoreboard", match)
    assert ("Asha to play" in scoreboard, "Ahsa" in scoreboard) == (True, False)


def test_what_was_undone_still_names_its_player_after_the_seats_change():
    match = enter(start(DOUBLES), Stroke(), Stroke(), Stroke(), Undo(back_to=0))
    match = enter(match, Setup(SINGLES, first_break=1))
    assert said(match)[:3] == ["Asha: miss.", "Ben: miss.", "A2: miss."]


def test_a_ruling_of_the_first_release_is_shown_as_it_is_and_can_be_undone(client):
    match = enter(start(), Stroke())
    worded(match, "Ahsa: missed.")
    assert said(enter(match, Undo())) == ["Ahsa: missed.", "Undone: Ahsa: missed."]
    page = client.get(f"/matches/{match.slug}/games/1/boards/1/").text
    assert "Ahsa: missed." in page
    assert "Old Uma" in page


def test_a_name_can_still_be_taken_out_of_such_a_ruling():
    match = enter(start((("Ben",), ("Ben Roy",))), Stroke())
    worded(match, "Ben and Ben Roy")
    match = enter(match, Stroke())
    guests._rename_in_worded_rulings(
        match, match.participants.first(), Identity.objects.create(), "Nobody"
    )
    assert said(match) == ["Nobody and Ben Roy", "Ben Roy: miss."]


def test_the_step_gives_the_state_the_verdict_and_the_screen_with_no_query(
    django_assert_num_queries,
):
    with django_assert_num_queries(0):
        first = step(State(), Stroke(white=2, black=1))
        earlier = Earlier(first.verdict.happened, replaced(asdict(State()), asdict(first.state)))
        undone = step(first.state, Undo(), [earlier])
    assert [(side.men, side.to_play) for side in first.screen.sides] == [(7, True), (8, False)]
    assert first.verdict.do[0]["steps"] == [{"key": "plays_on", "player": "A"}]
    assert undone.state == State()
