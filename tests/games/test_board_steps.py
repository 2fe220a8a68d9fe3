"""Whole matches as pure steps: the coins on the table always agree with the Laws' count."""

from collections import Counter
from dataclasses import replace
from math import cos, sin, tau
from random import Random

import pytest

from scoring.laws import ByColour, Colour, Piece, Position, Queen
from scoring.laws.options import ON_SCREEN
from simulator import ai, physics
from simulator.games import moves
from simulator.games.moves import BoardState, NextBoard, PlaceMan, WaiveDues, opening
from simulator.physics import Coin, Strike, placing

BLOCKING = tuple(Coin(Piece.WHITE, -200 + 66 * index, -252.6) for index in range(7))


def some_move(rng, state, now):
    if now.finished:
        return NextBoard()
    if moves.may_waive(state, now) and rng.random() < 0.4:
        return WaiveDues()
    if now.to_place:
        return PlaceMan(*rng.choice(placing.due_spots(now.coins)))
    coins = physics.turned(now.coins) if moves.side_to_act(state, now) else now.coins
    if rng.random() < 0.3:  # Wild, so that strikers fall.
        x = rng.uniform(*rng.choice(physics.striker_spots(coins, state.rules)))
        return Strike(x, rng.uniform(10, 170), 4000)
    position, seed = state.play.position, rng.randrange(2**32)
    return ai.choose_strike(ai.Level.MEDIUM, coins, position, state.rules, state.options, seed)


@pytest.mark.parametrize("rules", ON_SCREEN)
@pytest.mark.parametrize("seed", range(3))
def test_the_table_and_the_laws_agree_through_a_match(rules, seed):
    rng, state, now = Random(seed), opening(rules, boards=2), BoardState()
    while not state.over:
        step = moves.follow_up(state, now, rng)
        step = step or moves.make(some_move(rng, state, now), state, now)
        state, now = step.state, step.table
        physics.check_coins(now.coins)
        if state.play and not state.play.ended and not now.finished:
            position = state.play.position
            there = Counter([*(coin.kind for coin in now.coins), *now.to_place])
            assert ByColour(there["white"], there["black"]) == position.men
            assert there["queen"] == (position.queen is Queen.BOARD)
    assert state.game.played >= 2


@pytest.mark.parametrize("rules", ON_SCREEN)
def test_a_board_with_no_room_for_the_striker_is_played_again(rules):
    step = moves.follow_up(opening(rules), BoardState(BLOCKING, strikes=5), Random(0))
    assert (step.type, step.table, step.state.game.played) == ("void", BoardState(strikes=5), 0)


@pytest.mark.parametrize(("men", "kind"), [(5, "no_room"), (1, "place")])
def test_a_due_waits_for_room_unless_it_is_the_sides_only_man(men, kind):
    ring = [Coin(Piece.BLACK, 50 * cos(tau * n / 9), 50 * sin(tau * n / 9)) for n in range(9)]
    position = Position(men=ByColour(men, 9), opened=ByColour(True, False), dues=ByColour(1, 0))
    state = opening("icf")
    state = state.with_play(replace(state.play, position=position))
    step = moves.follow_up(state, BoardState(tuple(ring), (Colour.WHITE,)), Random(0))
    assert (step.type, step.table.to_place) == (kind, ())
    assert step.state.play.position.owed.white == (kind == "no_room")
