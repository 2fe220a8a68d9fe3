"""A card that the desk has overruled gives the desk's result wherever it goes."""

import json
import re

import pytest

from scoring.draws import Outcome
from scoring.live.hub import hub
from scoring.tournaments import setup
from scoring.tournaments.stages.results import Score
from tests.tournaments.test_cards import Phone, running
from tests.transfer.cast import file_of, imported, look_around, upload

pytestmark = pytest.mark.django_db


def overruled(score):
    event = running()
    card = Phone(event).scan().sign(28, 3).match
    event.enter("P1", "P4", score, confirmed=True)
    return event, card


def counted(answer):
    return answer["winner"], answer["games"], answer.get("overruled")


@pytest.mark.parametrize(
    ("score", "expected", "words"),
    [
        (Score(games=((9, 25),)), (1, [[9, 25]], "played"), "Won by <bdi>P4</bdi>."),
        (Score(Outcome.WALKOVER, winner=0), (0, [], "walkover"), "Walkover to <bdi>P1</bdi>."),
        (Score(Outcome.RETIRED, ((7, 3),), 1), (1, [[7, 3]], "retired"), "P4</bdi>, by retirement"),
        (Score(Outcome.DOUBLE_FORFEIT), (None, [], "double_forfeit"), "Double forfeit."),
    ],
)
def test_the_api_the_file_and_its_copy_give_the_desks_result(client, score, expected, words):
    event, card = overruled(score)

    def check(match):
        answer = client.get(f"/api/v1/matches/{match.slug}/").json()
        assert (counted(answer), answer["card"][0]["score"]) == (expected, [28, 3])
        [line] = client.get("/api/v1/history/").json()["results"]
        assert (line["winner"], line["games"], line["outcome"]) == expected
        page = client.get(match.get_absolute_url()).text
        assert words in page
        assert ">Winner<" not in page
        for screen in ("live", "overlay"):
            page = client.get(f"/matches/{match.slug}/{screen}/").text
            sides = page.split('<div class="score-side')[1:]
            assert [">Winner<" in side for side in sides] == [expected[0] == n for n in (0, 1)]
            points = re.findall(r"Points:</span> <b>(.+?)</b>", page)
            assert points == [str(n) for n in (expected[1] or ["––"])[0]]

    check(card)
    assert "entered another result" in client.get(f"/matches/{card.slug}/desk/").text
    content = file_of(client, card)
    assert counted(json.loads(content)["result"]) == expected
    setup.delete(event.tournament, with_results=True)
    copy = imported(client, content)
    check(copy)
    look_around(client, copy)
    assert file_of(client, copy) == content


def test_a_card_that_the_desk_only_repeats_is_not_overruled(client):
    _event, card = overruled(Score(games=((25, 3),)))
    assert counted(client.get(f"/api/v1/matches/{card.slug}/").json()) == (0, [[28, 3]], None)
    assert "overruled" not in json.loads(file_of(client, card))["result"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"overruled": None}, "not what its log adds up to"),
        ({"status": "playing"}, "not what its log adds up to"),
        ({"overruled": "bye"}, "No desk could"),
        ({"overruled": "walkover"}, "No desk could"),
        ({"games": [[9]]}, "No desk could"),
        ({"games": [[-1, 25]]}, "No desk could"),
    ],
)
def test_a_desks_result_that_cannot_be_is_refused(client, changes, cause):
    document = json.loads(file_of(client, overruled(Score(games=((9, 25),)))[1]))
    document["result"] |= changes
    assert cause in upload(client, document).text


def test_an_open_scoreboard_is_told_of_the_desks_result(
    monkeypatch, django_capture_on_commit_callbacks
):
    event, card = overruled(Score(games=((25, 3),)))
    told = []
    monkeypatch.setattr(hub, "announce", lambda channel, known: told.append(channel))
    with django_capture_on_commit_callbacks(execute=True):
        event.enter("P1", "P4", Score(games=((9, 25),)), confirmed=True)
    assert card.channel in told
