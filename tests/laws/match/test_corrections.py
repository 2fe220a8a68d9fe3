from scoring.laws import Forfeit, Stroke
from scoring.laws.match import (
    Award,
    BoardResult,
    CorrectBoard,
    CorrectGame,
    GameScore,
    Resolve,
    Stage,
    TimeUp,
    Toss,
)
from tests.laws.match.umpiring import LEVEL, Umpire, board, game, refused
from tests.laws.table import BLACK

WITH_QUEEN = BoardResult(0, men=1, queen=0)


def correct(row, result, number=1):
    return CorrectBoard(number, row, result, "Misheard")


def standings(umpire, index=0):
    return [row.standing for row in umpire.match.games[index].boards]


def test_later_boards_are_rescored_when_a_correction_crosses_22():
    umpire = Umpire(board(0, 12), board(0, 8), WITH_QUEEN, correct(2, board(0, 10)))
    assert umpire.notices() == [
        "Game 1: 23–0 (was 24–0).",
        "Board 2: 10 points to Asha (was 8 points to Asha).",
        "Board 3: 1 point to Asha (was 4 points to Asha).",
    ]
    assert umpire.cited("rescored") == [(), (), ("54",)]
    assert umpire.records(correct(2, board(0, 8))).scores == [(24, 0)]


def test_a_board_ruled_by_strokes_is_rescored_too():
    umpire = Umpire(board(0, 12), board(0, 10), Forfeit(BLACK))
    assert umpire.scores[0] == (31, 0)
    assert umpire.records(correct(2, board(0, 9))).scores[0] == (33, 0)


def test_rescoring_cuts_a_demand_to_the_cap_and_can_give_it_back():
    given = BoardResult(0, 9, None, Award.LAST_MAN_GIVEN, demanded=2)
    umpire = Umpire(board(0, 12), board(0, 10), given, correct(2, board(0, 9)))
    assert umpire.match.games[0].boards[2].points == 12
    assert umpire.records(correct(3, given)).notices() == ["No score changes."]
    assert umpire.records(correct(2, board(0, 10))).match.games[0].boards[2].points == 11


def test_the_board_in_play_goes_on_at_the_corrected_score():
    umpire = Umpire(board(0, 12), board(0, 9), Stroke(white=8, queen=True))
    umpire.records(correct(2, board(0, 10)), Stroke(white=1))
    assert umpire.scores[0] == (31, 0)


def test_boards_that_become_surplus_are_void_and_never_move_to_the_next_game():
    umpire = Umpire(board(0, 9), board(0, 9), board(0, 1), board(1, 5), correct(3, board(0, 7)))
    assert standings(umpire) == ["counts"] * 3 + ["void"]
    assert umpire.scores == [(25, 0), (0, 0)]
    assert "Board 4: void (was 5 points to Ben)." in umpire.notices()

    umpire.records(correct(3, board(0, 2)))
    assert (standings(umpire), umpire.scores) == (["counts"] * 4, [(20, 5)])


def test_a_board_in_play_that_becomes_surplus_is_void_for_good():
    umpire = Umpire(board(0, 9), board(0, 9), board(0, 1), Stroke(white=3))
    assert "The board in play is void." in umpire.records(correct(3, board(0, 7))).notices()
    umpire.records(correct(3, board(0, 1)), Resolve(play_on=True))
    assert not umpire.match.play.position.broken


def test_a_game_left_unfinished_is_put_to_the_umpire():
    umpire = Umpire(*game(0), board(1, 4), correct(1, board(0, 2)))
    assert umpire.match.stage is Stage.QUERY
    assert umpire.call.do == "Game 1 is no longer finished: play it on, or let it stand."
    with refused("type", "First decide"):
        umpire.records(Stroke())


def test_an_unfinished_game_can_be_played_on_before_the_later_one_resumes():
    umpire = Umpire(*game(0), board(1, 4), correct(1, board(0, 2)), Resolve(play_on=True))
    assert umpire.call.do == "Ben to break."
    umpire.records(board(0, 5))
    assert (umpire.scores, umpire.match.current) == ([(25, 0), (0, 4)], 1)


def test_an_unfinished_game_can_stand_and_the_board_in_play_resumes():
    umpire = Umpire(*game(0), Stroke(white=3))
    playing = umpire.match.play
    umpire.records(correct(1, board(0, 2)), Resolve(play_on=False))
    assert (umpire.scores, umpire.match.games_won) == ([(20, 0), (0, 0)], (1, 0))
    assert umpire.match.play == playing


def test_a_level_game_cannot_stand():
    umpire = Umpire(*LEVEL[:7], board(1, 2), correct(8, board(1, 1)))
    with refused("play_on", "level"):
        umpire.records(Resolve(play_on=False))
    assert umpire.records(Resolve(play_on=True)).match.stage is Stage.TOSS


def test_an_extra_board_is_void_if_the_game_was_not_level_after_all():
    umpire = Umpire(*LEVEL, Toss(0), board(0, 5), correct(2, board(1, 2)))
    assert standings(umpire)[8] == "void"
    assert umpire.notices("game") == ["Game 1 to Ben, 5–4."]


def test_a_toss_lapses_if_the_extra_board_is_put_off():
    umpire = Umpire(*LEVEL, Toss(0), correct(8, None), board(1, 1))
    assert umpire.match.stage is Stage.TOSS


def test_a_game_that_becomes_surplus_is_void_and_can_count_again():
    umpire = Umpire(GameScore((25, 3)), GameScore((3, 25)), *game(1))
    umpire.records(CorrectGame(2, (25, 3), "Sides swapped"))
    assert (umpire.match.winner, umpire.match.games_won) == (0, (2, 0))
    assert {"Game 3 is void.", "Match to Asha."} <= set(umpire.notices())

    umpire.records(CorrectGame(1, (3, 25), "Sides swapped"))
    assert umpire.notices()[:3] == ["Match to Ben.", "Game 1 to Ben, 25–3.", "Game 3 counts again."]


def test_a_correction_can_undecide_the_match():
    umpire = Umpire(*[GameScore((25, 3))] * 2, CorrectGame(1, (3, 25), "Sides swapped"))
    assert umpire.notices()[:2] == ["The match is no longer decided.", "Game 1 to Ben, 25–3."]
    assert (umpire.match.winner, umpire.match.current, umpire.mover) == (None, 2, "Asha")


def test_striking_out_a_board_entered_twice_renumbers_the_rest_and_their_breaks():
    umpire = Umpire(board(0, 5), board(0, 5), board(1, 2), correct(2, None), seats=4)
    first = umpire.match.game
    assert (first.score, first.number(2), first.boards[2].breaker) == ((5, 2), 2, 1)
    assert umpire.mover == "Chitra"

    umpire.records(correct(2, board(0, 5)))
    assert (umpire.scores, umpire.mover) == ([(10, 2)], "Dev")


def test_striking_out_a_board_leaves_the_break_of_one_that_was_recorded_as_played():
    umpire = Umpire(board(0, 5), Stroke(black=9), correct(1, None))
    assert umpire.match.game.boards[1].breaker == 1


def test_striking_out_a_board_does_not_reopen_a_game_that_ended_on_time():
    umpire = Umpire(board(0, 5), board(0, 5), TimeUp(), correct(2, None), minutes=30)
    assert (umpire.scores[0], umpire.match.games_won) == ((5, 0), (1, 0))


def test_a_correction_says_what_was_changed_and_why():
    assert Umpire(board(0, 5), correct(1, board(1, 2))).call.happened == (
        "Game 1, board 1 corrected. Won by Ben, loser had 2 men left, queen covered by Asha. "
        "Reason: Misheard"
    )


def test_only_what_was_recorded_can_be_corrected_and_only_to_what_is_possible():
    umpire = Umpire(GameScore((25, 3)), board(0, 5))
    for event, field, cause in [
        (correct(1, None, number=3), "game", "no such game"),
        (correct(1, None, number=0), "game", "no such game"),
        (correct(2, None, number=2), "board", "no such board"),
        (correct(0, None, number=2), "board", "no such board"),
        (correct(1, None), "board", "no such board"),
        (correct(1, BoardResult(0, 10), number=2), "men", "from 1 to 9"),
        (CorrectGame(2, (25, 3), "Misheard"), "game", "comes from its boards"),
        (CorrectGame(1, (25, 25), "Misheard"), "score", "both cannot"),
        (Resolve(play_on=True), "type", "No game has been left unfinished"),
    ]:
        with refused(field, cause):
            umpire.records(event)
