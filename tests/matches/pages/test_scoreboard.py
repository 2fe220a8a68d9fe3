import pytest

from scoring.matches.pages.scoreboard import score_frame
from tests.matches.pages.markup import address, queries, read, words
from tests.matches.pages.samples import FINAL, IN_PLAY, MISS, UNDO, add, board, game, stored


def shown(match):
    return words(score_frame(match).data)


def test_a_board_in_play_shows_colours_men_debts_queen_and_turn():
    score = shown(IN_PLAY.stored())
    assert "Game 2 · Board 3" in score
    assert "Asha Black 9 left Owes 1 Game 1 25 Games 1 Points: 9" in score
    assert "Ben White 6 left Covered To play Game 1 14 Games 0 Points: 12" in score
    assert "Queen covered by Ben" in score
    assert "Board 1 2 Asha 9 – Ben – 12" in score


def test_men_and_turn_are_not_guessed_on_a_board_with_no_strokes_recorded():
    score = shown(stored(board(0, 9, queen=0), board(0, 7, queen=0)))
    assert "Asha White No queen points Games 0 Points: 22 Ben Black Games 0" in score
    assert "Queen on the board" not in score


def test_in_doubles_the_player_to_strike_is_named():
    match = stored(MISS, MISS, sides=[["Asha", "Anil"], ["Ben", "Bina"]])
    assert "9 left To play: Anil" in shown(match)


def test_a_finished_match_shows_its_winner_and_a_drawn_one_says_so():
    assert "Final score Asha Anil Winner" in shown(FINAL.stored())
    assert "Match drawn" in shown(stored(game(9, 9), options={"games": 1, "level_game": "draw"}))


def test_a_finished_match_is_told_in_games_unless_it_had_only_one():
    score = shown(stored(game(25, 3), game(4, 25), game(0, 33)))
    assert "Asha Game 1 25 Game 2 4 Game 3 0 Games 1 Ben Winner" in score
    assert "Points" not in score
    assert "Asha Winner Points: 25" in shown(stored(game(25, 3), options={"games": 1}))


@pytest.mark.parametrize(
    ("how", "games", "said"),
    [
        ({}, 3, "Asha Conceded Game 1 12 Games 0 Ben Winner"),
        ({"what": "smoking"}, 3, "Asha Disqualified"),
        ({"stake": "game"}, 1, "Asha Conceded Points: 12 Ben Winner"),
    ],
)
def test_a_side_that_gave_the_match_away_is_marked(how, games, said):
    concession = {"type": "concede", "by": 0, **how}
    assert said in shown(stored(board(0, 9, queen=0), concession, options={"games": games}))


def test_after_an_undo_no_earlier_instruction_is_repeated():
    owing = {"type": "stroke", "white": 2}, {"type": "stroke", "striker": True}
    score = shown(add(stored(*owing), MISS, UNDO))
    assert "Undone: Ben: miss. Ben to play." in score
    assert "places" not in score


def test_the_stream_sends_the_score_under_the_last_seq(client):
    match = IN_PLAY.stored()
    sent = client.get(address("stream", match)).text
    assert f"id: {match.seq}\n" in sent
    assert "Queen covered by Ben" in sent


def test_a_frame_takes_the_same_queries_early_and_late(client):
    assert queries(client, "stream", FINAL.stored()) == queries(client, "stream", stored(MISS))


def test_on_loopback_the_page_says_how_phones_can_reach_it(client, settings):
    match = stored()
    here = words(client.get(address("scoreboard", match), headers={"Host": "localhost"}).text)
    assert "carrom serve --lan" in here
    assert "QR code" not in client.get(address("scoreboard", match), HTTP_HOST="localhost").text
    settings.PUBLIC_URL = "http://hall.example:8000"
    shared = words(client.get(address("scoreboard", match), headers={"Host": "localhost"}).text)
    assert f"http://hall.example:8000/matches/{match.slug}/live/" in shared
    assert "--lan" not in shared


def test_before_the_first_entry_the_breaker_is_named(client):
    assert "Ben to break." in read(client, "overlay", stored(first_break=1))
