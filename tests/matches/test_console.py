import re
from dataclasses import replace
from uuid import uuid4

import pytest
from django.test import Client

from scoring.laws import ICF, Stroke
from scoring.laws.match import BoardResult, GameScore
from scoring.matches.console.fragments import draw, unseen
from scoring.matches.console.sheets import SHEETS
from scoring.matches.models import Match
from tests.matches.cast import BEST_BOARD, enter, start
from tests.matches.pages.markup import words

pytestmark = pytest.mark.django_db


def tap(client, match, **fields):
    envelope = {"id": uuid4(), "seq": Match.objects.get(pk=match.pk).seq + 1}
    return client.post(f"/matches/{match.slug}/umpire/entries/", envelope | fields)


def foreseen(client, match, **fields):
    return words(client.post(f"/matches/{match.slug}/umpire/preview/", fields).text)


def join(match, key, name="Vik"):
    other = Client()
    return other, other.post(f"/matches/{match.slug}/join/", {"key": key, "name": name})


def test_a_tap_is_answered_with_what_to_do(client, owned):
    tap(client, owned, type="stroke", white=4)
    answer = tap(client, owned, type="stroke", white=1, striker="true").json()
    assert (answer["seq"], answer["refusal"]) == (2, "")
    assert "Ben places two white men in the outer circle; Asha plays on." in answer["html"]
    assert "#law-73" in answer["html"]


@pytest.mark.parametrize(
    ("fields", "status", "cause"),
    [
        ({"type": "stroke", "seq": 1}, 409, "recorded first"),
        ({"type": "stroke", "white": 6}, 400, "Only 5 white men are on the board."),
        ({"type": "game", "score[]": ["x", "3"]}, 400, "Score: This must be a whole number."),
    ],
)
def test_a_refusal_names_the_cause_and_shows_the_match_as_it_is(
    client, owned, fields, status, cause
):
    enter(owned, Stroke(white=4))
    response = tap(client, owned, **fields)
    assert (response.status_code, response.json()["seq"]) == (status, 1)
    assert cause in response.json()["refusal"]


def test_a_corrections_effect_is_shown_before_its_reason_is_asked(client, owned):
    enter(owned, BEST_BOARD)
    fields = {"type": "correct_board", "game": 1, "board": 1, "result.winner": 1, "result.men": 2}
    response = client.post(f"/matches/{owned.slug}/umpire/preview/", fields)
    assert "Game 1: 0–2 (was 12–0)." in response.text
    assert tap(client, owned, **fields).json()["refusal"] == "Reason: This field is required."


def test_a_corrections_biggest_consequence_comes_first(client, owned):
    enter(owned, GameScore((25, 3)), BEST_BOARD, BEST_BOARD, BEST_BOARD)
    shown = foreseen(client, owned, type="correct_board", game=2, board=1, strike_out="true")
    assert shown.startswith("The match is no longer decided. Game 2 is no longer finished")


@pytest.mark.parametrize(
    ("result", "doubt"),
    [
        ({"winner": 1, "men": 7, "queen": 0}, "leave Asha only 6 men, not 7."),
        ({"winner": 0, "men": 9, "queen": 1}, "have the queen covered by Asha."),
        ({"winner": 1, "men": 6, "award": "forfeit"}, "have the queen covered by Asha."),
        ({"winner": 0, "men": 9, "queen": 0, "slam": "true"}, "go beyond the winner’s first turn"),
        ({"winner": 1, "men": 6, "queen": 0, "slam": "true"}, None),
        ({"winner": 0, "men": 2, "queen": 0}, None),
    ],
)
def test_a_result_at_odds_with_the_strokes_is_doubted_but_taken(client, owned, result, doubt):
    enter(owned, Stroke(white=3, queen=True), Stroke())
    shown = foreseen(client, owned, type="board", **result)
    assert shown.startswith(f"The strokes recorded {doubt}" if doubt else "Board to")
    assert tap(client, owned, type="board", **result).status_code == 200


def test_unseen_rulings_are_those_that_call_for_something():
    match = enter(
        start(options=replace(ICF, games=1)),
        Stroke(white=4),
        Stroke(white=1),
        Stroke(white=1, striker=True),
        Stroke(white=1),
        Stroke(queen=True),
        Stroke(),
        Stroke(black=9, queen=True),
        Stroke(white=1),
        BoardResult(1, 5, 1),
        Stroke(white=1),
        Stroke(),
    )
    calls = [call.text for call in unseen(match, since=1)]
    expected = ["places two white men", "queen in the centre", "Board to Ben", "Change sides"]
    assert len(calls) == len(expected)
    assert all(part in call for part, call in zip(expected, calls, strict=True))


@pytest.mark.parametrize(("since", "listed"), [(0, True), (1, False), ("x", False), (-1, False)])
def test_an_answer_lists_unseen_rulings_when_told_since_when(client, owned, since, listed):
    enter(owned, BEST_BOARD)
    answer = tap(client, owned, type="stroke", since=since).json()
    assert (answer["seq"], "Ruled meanwhile" in answer["html"]) == (2, listed)


@pytest.mark.parametrize(
    ("chosen", "so_far", "offered"),
    [
        ("boards", [], "boards"),
        ("boards", [Stroke()], "strokes"),
        ("boards", [Stroke(white=9, queen=True)], "boards"),
        ("strokes", [BEST_BOARD], "strokes"),
    ],
)
def test_the_pad_is_the_one_chosen_unless_a_board_was_begun_by_strokes(chosen, so_far, offered):
    assert f'data-recording="{offered}"' in draw(enter(start(recording=chosen), *so_far))


def test_the_position_sheet_starts_from_each_colours_own_men_and_debts(client, owned):
    enter(owned, Stroke(white=4, black=2))
    sheet = client.get(f"/matches/{owned.slug}/umpire/sheets/position/").text
    assert re.findall(r'men.(\w+)">.*?<option selected>(\d)', sheet) == [
        ("white", "5"),
        ("black", "7"),
    ]


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_is_for_umpires_only_and_keeps_names_as_text(client, setup_form, name):
    doubles = {"doubles": 1, "a_partner": "Bala", "b_partner": "<i>Dev"}
    client.post("/matches/new/", setup_form | doubles | {"a_player": '"><i>Asha'})
    match = enter(Match.objects.get(), BEST_BOARD)
    url = f"/matches/{match.slug}/umpire/sheets/{name}/?game=1&board=1"
    response = client.get(url)
    assert response.status_code == 200
    assert "<i>" not in response.text
    assert (match.key in response.text) == (name == "link")
    assert Client().get(url).status_code == 403


@pytest.mark.parametrize("query", ["", "game=2", "game=1&board=2", "game=0", "game=x"])
def test_a_board_that_is_not_there_cannot_be_opened_for_correction(client, owned, query):
    enter(owned, BEST_BOARD)
    assert client.get(f"/matches/{owned.slug}/umpire/sheets/correct/?{query}").status_code == 404


@pytest.mark.parametrize("route", ["umpire/entries/", "umpire/preview/", "set-up/", "new-link/"])
def test_neither_a_stranger_nor_another_matchs_umpire_can_write(owned, setup_form, route):
    neighbour = Client()
    neighbour.post("/matches/new/", setup_form)
    fields = setup_form | {"id": uuid4(), "seq": 1, "type": "stroke"}
    for visitor in (Client(), neighbour):
        assert visitor.post(f"/matches/{owned.slug}/{route}", fields).status_code == 403
    after = Match.objects.get(pk=owned.pk)
    assert (after.seq, after.key) == (0, owned.key)


def test_an_entry_needs_the_csrf_token(client, owned):
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = client.cookies
    assert tap(strict, owned, type="stroke").status_code == 403
    page = strict.get(f"/matches/{owned.slug}/umpire/").text
    token = re.search(r'data-csrf="(\w+)"', page)[1]
    assert tap(strict, owned, type="stroke", csrfmiddlewaretoken=token).status_code == 200


def test_whoever_holds_the_link_can_write_under_their_own_name(owned):
    other, response = join(owned, owned.key)
    assert response.url == f"/matches/{owned.slug}/umpire/#"
    tap(other, owned, type="stroke")
    assert owned.events.get().author_name == "Vik"


@pytest.mark.parametrize("key", ["", "wrong", "ключ"])
def test_a_wrong_link_lets_nobody_in(owned, key):
    other, response = join(owned, key)
    assert "incomplete or has been replaced" in response.text
    assert tap(other, owned, type="stroke").status_code == 403


def test_only_the_owner_can_replace_the_link_and_it_shuts_the_others_out(client, owned):
    other, _ = join(owned, owned.key)
    assert other.post(f"/matches/{owned.slug}/new-link/").status_code == 403
    client.post(f"/matches/{owned.slug}/new-link/")
    assert tap(other, owned, type="stroke").status_code == 403
    assert join(owned, owned.key)[1].status_code == 403
    assert tap(client, owned, type="stroke").status_code == 200


def test_any_umpire_can_replace_the_link_of_a_match_that_has_no_owner():
    match = start()
    (first, _), (second, _) = join(match, match.key), join(match, match.key)
    first.post(f"/matches/{match.slug}/new-link/")
    assert tap(second, match, type="stroke").status_code == 403
    assert tap(first, match, type="stroke").status_code == 200
