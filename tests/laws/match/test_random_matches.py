"""What must hold after every event of any match."""

import json
import random
import re
from contextlib import suppress
from dataclasses import asdict, replace
from typing import get_args

import pytest

from scoring.laws import PRESETS, Options, Piece, RefusedError
from scoring.laws.catalogue import MESSAGES
from scoring.laws.facts import Topic
from scoring.laws.match import (
    BoardResult,
    Concede,
    CorrectBoard,
    CorrectGame,
    Demand,
    GameScore,
    Match,
    MatchEvent,
    Reopen,
    Resolve,
    ShootOut,
    SignOff,
    Stage,
    Standing,
    Toss,
    apply,
    decide,
)
from scoring.laws.match.results import board_from
from scoring.laws.options import ChangeSides, LastMan, LevelGame
from tests.laws.match.playing import REASON, random_event
from tests.laws.match.umpiring import PLAYERS, board

OPTIONS = [
    *PRESETS.values(),
    Options(minutes=30, boards=2, queen_with_last_man=LastMan.LOSES),
    Options(minutes=30, boards=3, games=2, level_game=LevelGame.DRAW),
    Options(game_points=15, games=5, queen_stops_at=None, change_sides=ChangeSides.HALFWAY),
    Options(minutes=30, boards=2, level_game=LevelGame.SHOOT_OUT, queen_needs_cover=False),
]
MATCHES = 112
MOST_TRIES = 5000


def after(match, event):
    return apply(match, event, PLAYERS[: match.seats])


def random_match(seed):
    """Each accepted step of a match. Any error but a refusal ends the test."""
    rng = random.Random(seed)
    match = Match(OPTIONS[seed % len(OPTIONS)], rng.choice([2, 4]), rng.randrange(2))
    for _ in range(MOST_TRIES):
        event = random_event(rng, match)
        with suppress(RefusedError):
            before, (match, call) = match, after(match, event)
            yield before, event, match, call
        if match.stage is Stage.SIGNED and rng.random() < 0.7:
            return
    pytest.fail(f"Match {seed} never ended.")


@pytest.fixture(scope="module")
def steps():
    return [step for seed in range(MATCHES) for step in random_match(seed)]


@pytest.fixture(scope="module")
def cards(steps):
    """The match each time that its games have changed."""
    return [match for before, _, match, _ in steps if match.games != before.games]


def counting(game):
    return [row for row in game.boards if row.standing is Standing.COUNTS]


def test_the_matches_hold_every_kind_of_event_and_reach_every_state(steps, cards):
    assert {type(event) for _, event, _, _ in steps} == set(get_args(MatchEvent))
    assert {match.stage for _, _, match, _ in steps} == set(Stage)
    games = [game for match in cards for game in match.games]
    assert {row.standing for game in games for row in game.boards} == set(Standing)
    assert any(game.void for game in games)


def test_a_board_is_worth_from_one_point_to_nine_men_and_the_queen(cards):
    for match in cards:
        for row in (row for game in match.games for row in counting(game)):
            assert 1 <= row.points <= 9 + match.options.queen_value
            assert 0 <= row.queen_points <= match.options.queen_value


def test_a_games_total_is_the_sum_of_the_boards_that_count_and_none_follows_its_end(cards):
    for match in cards:
        options = match.options
        for game in (game for game in match.games if not game.declared):
            total = [0, 0]
            for number, row in enumerate(counting(game), start=1):
                assert max(total) < options.game_points
                assert number <= (options.boards or number) or total[0] == total[1]
                total[row.result.winner] += row.points
            assert game.score == tuple(total)
            if max(total) >= options.game_points:
                assert (game.over, game.winner) == (True, total.index(max(total)))


def test_the_match_goes_to_the_side_with_more_games(cards):
    for match in cards:
        assert len(match.games) <= match.options.games
        if not match.over:
            assert match.winner is None
            assert not match.game.over
        elif not match.conceded:
            first, second = match.games_won
            assert match.winner == (None if first == second else int(second > first))


def test_the_player_to_play_is_of_the_side_whose_colour_has_the_turn(steps):
    for _, _, match, _ in steps:
        if match.stage is Stage.PLAY:
            play = match.play
            play.position.check()
            assert match.side_of(match.mover(play)) == match.side_playing(play.position.turn, play)


def test_a_board_ruled_by_strokes_would_score_the_same_given_by_its_result(cards):
    rows = {row for match in cards for game in match.games for row in game.boards if row.strokes}
    # Only a debt can leave an ordinary finish with no man to count, and no result can say so.
    rows = {row for row in rows if row.result.men or row.bonus in ("award", "point")}
    assert len({row.result.award for row in rows}) == 5
    for row in rows:
        assert board_from(row.result, row.breaker).bonus is row.bonus


def test_a_correction_to_the_same_values_changes_nothing(cards):
    rng = random.Random(0)
    for match in (match for match in cards if match.stage is not Stage.DEMAND):
        number, game = rng.choice(list(enumerate(match.games, start=1)))
        if game.declared:
            event = CorrectGame(number, game.score, "Checked", game.shoot_out)
        elif game.boards:
            place, row = rng.choice(list(enumerate(game.boards, start=1)))
            result = None if row.standing is Standing.STRUCK_OUT else row.result
            event = CorrectBoard(number, place, result, "Checked")
        else:
            continue
        same, call = after(match, event)
        assert same == match
        assert [notice.text for notice in call.notices] == ["No score changes."]


def test_a_match_never_gets_stuck(steps):
    way_on = {
        Stage.PLAY: board(0, 1),
        Stage.DEMAND: Demand(0),
        Stage.TOSS: Toss(0),
        Stage.SHOOT_OUT: ShootOut(0),
        Stage.QUERY: Resolve(play_on=True),
        Stage.SIGN_OFF: SignOff("Umpire"),
        Stage.SIGNED: Reopen("Checked"),
    }
    for before, _, match, _ in steps:
        if match.games != before.games or match.stage is not before.stage:
            assert after(match, way_on[match.stage])[0] != match


def swapped(event):
    """The same event with the sides' numbers exchanged."""
    match event:
        case BoardResult():
            queen = None if event.queen is None else 1 - event.queen
            return replace(event, winner=1 - event.winner, queen=queen)
        case GameScore() | CorrectGame():
            return replace(event, score=event.score[::-1])
        case CorrectBoard():
            return replace(event, result=swapped(event.result))
        case ShootOut():
            return ShootOut(1 - event.winner)
        case Concede():
            return replace(event, by=1 - event.by)
    return event


@pytest.mark.parametrize("seed", range(18))
def test_sides_are_symmetric(seed):
    mirror = None
    for before, event, match, call in random_match(seed):
        mirror = mirror or replace(before, first_break=1 - before.first_break)
        mirror, echo = after(mirror, swapped(event))
        assert [game.score[::-1] for game in mirror.games] == [game.score for game in match.games]
        assert (mirror.stage, mirror.games_won[::-1]) == (match.stage, match.games_won)
        assert mirror.winner == (None if match.winner is None else 1 - match.winner)
        # Players are named by seat, so the umpire hears the very same words.
        assert (echo.do, echo.why, echo.laws) == (call.do, call.why, call.laws)


def test_every_call_has_words_and_says_what_comes_next(steps):
    for _, event, match, call in steps:
        assert call.happened
        assert call.do or match.over, event
        assert "{" not in call.happened + call.text


def test_a_verdict_holds_only_keys_labels_numbers_and_the_umpires_own_reason(steps):
    allowed = {*MESSAGES, *Topic, *Piece, "A", "B", "A1", "A2", "B1", "B2", "", REASON}
    for before, event, _, _ in steps:
        stored = json.dumps(asdict(decide(before, event)[1]))
        for text in set(re.findall(r'"([^"]*)"(:?)', stored)):
            assert text[1] or text[0] in allowed or re.fullmatch(r"\d+[a-z]?", text[0]), text
