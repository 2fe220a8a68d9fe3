import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from scoring.laws import ICF, PRESETS, Options
from scoring.laws.match import BoardResult, Concede, CorrectBoard, Stake
from scoring.laws.options import ChangeSides, LastMan, LevelGame
from scoring.matches.pages.card import ScoreCard, club_rules
from tests.matches.cast import BEST_BOARD, enter, start
from tests.matches.pages.markup import address, read, words
from tests.matches.pages.samples import FINAL, MISS, UNDO, add, board, correction, game, stored


def grid(client, match, number):
    """A game's lines as printed: board, break, then queen, men, demand and total for each side."""
    body = re.findall(r"<tbody>(.*?)</tbody>", client.get(address("card", match)).text, re.S)
    lines = re.findall(r"<tr>(.*?)</tr>", body[number - 1], re.S)
    return ["|".join(map(words, re.findall(r"<t[hd].*?</t[hd]>", line, re.S))) for line in lines]


def test_the_figures_are_those_worked_out_by_hand(client):
    match = FINAL.stored()
    assert grid(client, match, 1) == [
        "1a|B1|3|9||12||||0",
        "2|A1||||12|–|4||4",
        "3|B2|3|7||22||||4",
        "4b|A2|1|–|1|24||||4",
        "5|B1|–|2||26||||4",
    ]
    assert grid(client, match, 2) == []
    assert grid(client, match, 3) == ["1c|B1||||0|3|3||6", "2d|A1|–|1||1||||6"]


def test_the_card_says_all_that_the_official_one_does(client):
    card = read(client, "card", FINAL.stored())
    for expected in [
        "Event Club doubles Round Final Match number 31",
        "Toss Won by A; chose the side Umpire Uma",
        "Side A A1 Asha A2 Anil Side B B1 Ben B2 Bina",
        "Score 26 4 Won by A",
        "Score 10 25 Won by B · recorded by score only",
        "Score 1 6 Not finished",
        "a Black slam b Lost board: queen left on the board c Corrected: Miscounted d Replayed",
        "Played under the ICF Laws.",
        "Remarks Ben was called away.",
        "Winner Asha & Anil Match lost by B: Left the playing area Games, A–B 1–1",
        "Signed off by Uma on",
    ]:
        assert expected in card
    assert "Not signed" not in card


def test_a_card_in_play_says_that_it_is_neither_decided_nor_signed(client):
    card = read(client, "card", stored(board(0, 3, queen=0), toss_winner=1, first_break=1))
    assert "Not signed" in card
    assert "Winner Not decided" in card
    assert "Won by B; chose the break" in card


def test_times_are_the_halls_and_leave_out_corrections_and_what_was_undone(client):
    won = [board(0, 9, queen=0)] * 3
    entries = [MISS, UNDO, *won, correction(1, 1, board(0, 8, queen=0)), MISS]
    match = stored(*entries, zone="Asia/Kolkata")
    evening = datetime(2025, 3, 1, 19, tzinfo=UTC)
    for seq in range(1, match.seq + 1):
        match.events.filter(seq=seq).update(at=evening + timedelta(minutes=10 * seq))
    card = read(client, "card", match)
    assert "Date 2 March 2025" in card
    assert "Game 1 Start 01:00 End 01:20" in card
    assert "Game 2 Start 01:40 End Board" in card


def test_a_game_recorded_by_its_score_has_no_times():
    first = ScoreCard(stored(game(25, 3))).columns[0]
    assert (first.start, first.end) == (None, None)


def test_void_and_struck_out_boards_score_nothing(client):
    match = stored(*[board(0, 9, queen=0)] * 2, board(1, 1, queen=0), *[board(1, 2, queen=0)] * 2)
    match = add(match, correction(1, 3), correction(1, 4, board(0, 2, queen=0)))
    assert grid(client, match, 1)[2:] == ["–a||Struck out", "3a|A|–|2||26||||0", "4|B|Void"]


def test_a_game_that_a_correction_made_needless_is_void(client):
    right = {"type": "correct_game", "game": 2, "score": [25, 3], "reason": "Swapped"}
    card = read(client, "card", stored(game(25, 1), game(3, 25), game(9, 25), right))
    assert "Score 9 25 Void game" in card
    assert "Corrected: Swapped" in card
    assert "Winner Asha Games, A–B 2–0" in card


@pytest.mark.parametrize(("declines", "notes"), [(5, []), (6, ["Replayed after a void board"])])
def test_a_board_that_both_sides_declined_is_noted_as_replayed(declines, notes):
    match = stored(MISS, *[{"type": "decline"}] * declines, board(0, 1, queen=1))
    assert list(ScoreCard(match).notes) == notes


def test_a_conceded_game_is_noted(client):
    card = read(client, "card", stored({"type": "concede", "by": 0, "stake": "game"}))
    assert "a Game lost by A: Conceded" in card


def test_many_corrections_share_one_note():
    changes = [correction(1, 1, board(0, men, queen=0), f"Try {men}") for men in range(1, 7)]
    (note,) = ScoreCard(stored(board(0, 9, queen=0), *changes)).notes
    assert note.startswith("Corrected;")


def test_club_rules_are_listed_where_they_differ(client):
    assert (
        "Club rules: game to 29; no limit on boards; one game; queen worth 5; "
        "no queen points from 24."
    ) in read(client, "card", stored(preset="club_29"))
    assert club_rules(PRESETS["icf"]) == []
    unusual = replace(
        ICF,
        boards=4,
        games=5,
        queen_stops_at=None,
        minutes=20,
        level_game=LevelGame.DRAW,
        change_sides=ChangeSides.HALFWAY,
        queen_with_last_man=LastMan.LOSES,
        queen_needs_cover=False,
    )
    assert club_rules(unusual) == [
        "4 boards a game",
        "best of 5 games",
        "the queen always counts",
        "20 minutes a game",
        "a level game is drawn",
        "sides change in the deciding game only at 13",
        "pocketing the queen with the last man loses",
        "the queen needs no cover",
    ]


def test_a_shoot_out_is_noted_beside_the_level_score(client):
    options = {"games": 1, "level_game": "shoot_out"}
    card = read(client, "card", stored(game(12, 12) | {"winner": 1}, options=options))
    for said in ("Score 12 12 Won by B", "Decided by a shoot-out", "goes to a shoot-out"):
        assert said in card


@pytest.mark.parametrize(("declines", "noted"), [(11, False), (12, True)])
def test_a_doubles_board_is_noted_as_replayed_after_twelve_declined_turns(client, declines, noted):
    sides = [["Asha", "Anil"], ["Ben", "Bina"]]
    match = stored(*[{"type": "decline"}] * declines, board(0, 5, queen=0), sides=sides)
    assert ("Replayed after a void board" in read(client, "card", match)) is noted


@pytest.mark.parametrize("stake", Stake)
def test_a_concession_lapses_when_a_correction_shows_that_play_was_already_over(client, stake):
    small = BoardResult(winner=0, men=1, queen=1)
    match = enter(start(options=Options(games=1)), small, BEST_BOARD, small, Concede(0, stake))
    card = f"{match.get_absolute_url()}card/"
    assert "lost by" in client.get(card).text
    enter(match, CorrectBoard(1, 1, BEST_BOARD, "Miscounted"))
    assert "lost by" not in client.get(card).text


def test_after_a_handover_the_umpire_is_the_one_who_signed(client):
    match = stored(game(25, 3), game(25, 9), umpire="Uma")
    assert "Umpire Uma" in read(client, "card", match)
    add(match, {"type": "sign_off", "umpire": "Vikram"})
    assert "Umpire Vikram" in read(client, "card", match)
