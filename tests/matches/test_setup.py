from uuid import uuid4

import pytest

from scoring.laws import ICF, Stroke
from scoring.matches.log import Undo
from scoring.matches.models import Match
from scoring.players.models import Player
from tests.matches.cast import enter

pytestmark = pytest.mark.django_db

PAIRS = {"doubles": 1, "a_partner": "Bala", "b_player": "Chitra", "b_partner": "Dev"}


def edit(client, match, form):
    envelope = {"id": uuid4(), "seq": match.seq + 1}
    response = client.post(f"/matches/{match.slug}/set-up/", envelope | form)
    return response, Match.objects.get(pk=match.pk)


def test_names_and_a_toss_start_an_icf_match_and_open_its_console(client, setup_form):
    response = client.post("/matches/new/", setup_form | {"time_zone": "Asia/Colombo"})
    match = Match.objects.get()
    assert response.url == f"/matches/{match.slug}/umpire/"
    assert (match.state.options, match.time_zone) == (ICF, "Asia/Colombo")
    assert [seat.player.name for seat in match.participants.all()] == ["Asha", "Ben"]


def test_a_toss_winner_who_chooses_the_side_gives_away_the_break(client, setup_form):
    client.post("/matches/new/", setup_form | PAIRS | {"chose_break": 0, "b_lead": 1})
    match = Match.objects.get()
    assert (match.toss_winner, match.state.first_break) == (0, 1)
    assert match.lineup.players == ("Dev", "Asha", "Chitra", "Bala")


def test_an_umpires_next_match_reuses_their_players_and_offers_their_rules(client, setup_form):
    for _ in range(2):
        client.post("/matches/new/", setup_form | {"game_points": 29, "title": "Club night"})
    assert (Match.objects.count(), Player.objects.count()) == (2, 2)
    form = client.get("/matches/new/").context["form"]
    assert (form["game_points"].value(), form["title"].value()) == (29, "Club night")


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        ({"a_player": " "}, "a_player", "required"),
        (PAIRS | {"b_partner": ""}, "b_partner", "four names"),
        ({"toss_winner": ""}, "toss_winner", "who won the toss"),
        ({"game_points": 0}, "game_points", "from 1 to 200"),
        ({"boards": "eight"}, "boards", "whole number"),
    ],
)
def test_a_bad_set_up_names_the_cause_and_keeps_what_was_typed(
    client, setup_form, change, field, cause
):
    response = client.post("/matches/new/", setup_form | {"title": "Open"} | change)
    assert list(response.context["form"].errors) == [field]
    assert cause in response.text
    assert 'value="Open"' in response.text
    assert not Match.objects.exists()


def test_a_misspelt_name_can_be_mended_in_play_and_the_trail_shows_it(client, owned, setup_form):
    _, match = edit(client, enter(owned, Stroke(white=1)), setup_form | {"b_player": "Benny"})
    assert match.lineup.players == ("Asha", "Benny")
    assert "Players: Asha – Benny (was Asha – Ben)." in match.events.last().call.happened
    assert match.state.play.position.men.white == 8


def test_the_toss_and_rules_can_change_only_while_nothing_is_recorded(client, owned, setup_form):
    other = setup_form | {"toss_winner": 1, "games": 1}
    _, match = edit(client, enter(owned, Stroke()), other)
    assert (match.state.first_break, match.state.options.games) == (0, 3)
    _, match = edit(client, enter(match, Undo()), other)
    assert (match.state.first_break, match.state.options.games) == (1, 1)
    assert match.lineup.players == ("Ben", "Asha")


def test_mending_a_name_invents_no_toss(client, owned, setup_form):
    Match.objects.update(toss_winner=None)
    _, match = edit(client, enter(owned, Stroke()), setup_form | {"b_player": "Benny"})
    assert (match.lineup.players[1], match.toss_winner) == ("Benny", None)


def test_a_set_up_changed_on_a_stale_page_is_shown_again(client, owned, setup_form):
    enter(owned, Stroke())
    response, match = edit(client, owned, setup_form | {"b_player": "Benny"})
    assert "changed while this page was open" in response.text
    assert 'value="Benny"' in response.text
    assert match.lineup.players == ("Asha", "Ben")
