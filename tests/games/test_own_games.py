"""Finishing a casual game, correcting names, and finding one's games from another device."""

import pytest
from rest_framework.test import APIClient

from scoring.matches.pages.boards import progress
from simulator.games import tasks
from tests.games.seat import NUDGE, POT_THE_SITTER, Seat
from tests.matches.pages.markup import words
from tests.players.cast import account
from tests.transfer.cast import file_of, upload

pytestmark = pytest.mark.django_db


def finish(seat):
    return seat.client.post(f"{seat.url}finish/")


def points(scene):
    return [side["points"] for side in scene["sides"]]


@pytest.fixture
def casual():
    """Asha has won a board 12–5. On the next, Ben has 2 in and she has 1."""
    seat = Seat(mode="local", rules="casual", names=["Asha", "Ben"])
    seat.arranged(white=1, black=4, queen="white").strike(POT_THE_SITTER)
    seat.move(next_board=True)
    return seat.arranged(white=7, black=8)


def test_a_casual_game_is_finished_once_with_the_totals_that_were_shown(casual):
    assert points(casual.scene) == [13, 7]
    update = finish(casual).json()
    scene = update["scene"]
    assert (scene["over"], scene["winner"], points(scene)) == (True, 0, [13, 7])
    assert finish(casual).json() == update == casual.get()
    assert casual.send(strike=NUDGE).status_code == 400
    tally = casual.record()["two_players"]
    assert tally == {"won": 1, "lost": 0, "boards_won": 1, "boards_lost": 0}
    [line] = casual.client.get("/api/v1/history/", {"mine": 1}).json()["results"]
    assert (line["outcome"], line["winner"], line["games"]) == ("played", 0, [[13, 7]])


def test_its_card_has_both_sides_points_and_a_chart_to_their_scale(casual):
    finish(casual)
    page = words(casual.client.get(f"/matches/{casual.slug}/").text)
    assert "1 +12 12 +5 5 End +1 13 +2 7" in page
    assert "12 points to 5" in page
    [game] = progress(casual.game.match.state)
    assert [label for _y, label in game.chart.levels] == [0, 5, 10, 15]


def test_finishing_on_the_computers_turn_takes_its_move_away_and_the_file_imports(client):
    seat = Seat(rules="casual")
    seat.strike(NUDGE)
    assert finish(seat).json()["scene"]["over"]
    tasks.take_turn(seat.game.pk)
    assert (seat.game.due_at, seat.game.match.events.last().type) == (None, "finish")
    assert upload(client, file_of(seat.client, seat.game.match)).status_code == 302
    assert seat.client.get(f"/api/v1/replays/{seat.slug}/").json()["frames"][-1]["scene"]["over"]


@pytest.mark.parametrize("choice", [{"rules": "classic"}, {"mode": "practice"}])
def test_only_a_casual_game_is_finished(choice):
    assert "Only a Casual game" in finish(Seat(**choice)).json()["type"][0]


def test_a_name_is_corrected_and_the_game_goes_on():
    seat = Seat(mode="local", names=["Ahsa", "Ben"])
    seat.strike(NUDGE)
    scene = seat.client.patch(seat.url, {"names": ["Asha", ""]}).json()["scene"]
    assert ([side["name"] for side in scene["sides"]], scene["seq"]) == (["Asha", "Player 2"], 1)
    assert "Asha to play" in seat.strike(NUDGE)["call"]["do"]
    found = [seat.client.get("/api/v1/history/", {"mine": 1, "q": q}) for q in ("asha", "ahsa")]
    assert [len(answer.json()["results"]) for answer in found] == [1, 0]


def test_another_device_finds_the_game_that_each_mode_resumes():
    phone, laptop, user = APIClient(), APIClient(), account()
    assert laptop.get("/api/v1/games/current/").json() == []
    for device in (phone, laptop):
        device.force_login(user)
    Seat(phone, mode="local")
    latest = [Seat(phone, level="hard"), Seat(phone, mode="local", names=["Asha", "Ben"])]
    assert laptop.get("/api/v1/games/current/").json() == [seat.get() for seat in latest]
