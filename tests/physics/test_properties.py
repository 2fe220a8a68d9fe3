"""What holds for every strike, tried on seeded positions that are chosen to be hard."""

import json
from dataclasses import astuple, replace

import numpy as np
import pytest

from simulator import physics
from simulator.physics import Strike, batch, simulate, turned
from simulator.physics.geometry import ON_BOARD, POCKETS
from tests.physics.boards import awkward, film


@pytest.fixture(scope="module")
def played():
    return [(coins, strike, simulate(coins, strike)) for coins, strike in map(awkward, range(200))]


def moments(shot):
    """Every impact, and three hundred times in between."""
    impacts = [time for time, _, _ in shot.motion["impacts"]]
    return np.unique([*impacts, *np.linspace(0, shot.motion["duration"], 300)])


def radii(coins):
    return np.array([15.5] * len(coins) + [20.65])


def test_no_two_discs_ever_overlap(played):
    for coins, strike, shot in played:
        places, _ = film(coins, shot, moments(shot))
        one, other = np.triu_indices(len(places), 1)
        apart = np.linalg.norm(places[one] - places[other], axis=2)
        assert np.nanmin(apart.T - radii(coins)[one] - radii(coins)[other]) > -1e-7, strike


def test_no_disc_ever_passes_the_frame_or_crosses_a_pocket(played):
    for coins, strike, shot in played:
        places, _ = film(coins, shot, moments(shot))
        assert np.nanmax(abs(places).T + radii(coins)) < 370 + 1e-7, strike
        assert np.nanmin(np.linalg.norm(abs(places) - 347.75, axis=2)) > 22.25 - 1e-7, strike


def test_energy_grows_by_no_more_than_the_nudges_that_part_discs(played):
    for coins, strike, shot in played:
        times = moments(shot)
        hits = [time for time, kind, _ in shot.motion["impacts"] if kind == "disc"]
        nudges = np.diff(np.searchsorted(hits, times, "right"))
        _, velocities = film(coins, shot, times)
        grams = np.array([5.5] * len(coins) + [15])
        joules = grams @ np.nansum(velocities**2, axis=2) / 2e9
        assert np.all(np.diff(joules) <= 2.02e-9 * nudges + 1e-15), strike


def test_every_strike_runs_until_all_is_still(played):
    for coins, strike, shot in played:
        _, velocities = film(coins, shot, np.array([shot.motion["duration"] + 1e-9]))
        assert np.nanmax(abs(velocities), initial=0) < 1e-6, strike


def test_each_segment_starts_where_the_last_one_had_got_to(played):
    for coins, strike, shot in played:
        times = moments(shot)
        before, after = film(coins, shot, times - 1e-10)[0], film(coins, shot, times)[0]
        assert np.nanmax(abs(after - before)) < 1e-5, strike


def test_paths_end_at_the_resting_positions_which_can_be_played_from(played):
    for coins, _, shot in played:
        places = film(coins, shot, np.array([shot.motion["duration"] + 1]))[0][:-1, 0]
        left = places[~np.isnan(places[:, 0])]
        assert left == pytest.approx(batch.positions(shot.coins), abs=1e-7)
        assert len(coins) - len(left) == sum(kind != "striker" for kind in shot.pocketed)
        physics.check_coins(shot.coins)


def test_the_same_strike_gives_the_same_bits_twice(played):
    for coins, strike, shot in played[:50]:
        assert simulate(coins, strike) == shot


def test_the_motion_survives_json(played):
    for _, _, shot in played[:20]:
        assert json.loads(json.dumps(shot.motion, allow_nan=False)) == shot.motion


def test_a_batch_gives_the_bits_of_single_strikes_whatever_came_before(played):
    for coins, strike, shot in played:
        strikes = np.array([(strike.x, 90, 4000), astuple(strike)])
        rest, pockets, touched = (
            column[1] for column in batch.simulate_many(batch.positions(coins), strikes)
        )
        assert rest[:-1][pockets[:-1] == ON_BOARD].tolist() == batch.positions(shot.coins).tolist()
        assert touched == shot.touched
        assert {disc: POCKETS[at] for disc, at in enumerate(pockets) if at != ON_BOARD} == {
            len(coins) if path["coin"] is None else path["coin"]: tuple(path["pocket"][1:])
            for path in shot.motion["paths"]
            if path["pocket"]
        }


def test_the_top_seat_gets_the_same_strike_turned_half_a_circle(played):
    for coins, strike, shot in played[:50]:
        from_top = simulate(turned(coins), strike, top=True)
        assert (from_top.coins, from_top.pocketed) == (turned(shot.coins), shot.pocketed)
        times = moments(shot)
        np.testing.assert_array_equal(
            film(turned(coins), from_top, times), -np.array(film(coins, shot, times))
        )


def test_a_mirrored_strike_has_the_mirrored_outcome(played):
    def mirrored(coins):
        return tuple(replace(coin, x=-coin.x) for coin in coins)

    for coins, strike, _ in played[:50]:
        angle = round(strike.angle * 1024) / 1024  # so that 180 − angle is exact
        shot = simulate(coins, replace(strike, angle=angle))
        image = simulate(mirrored(coins), Strike(-strike.x, 180 - angle, strike.speed))
        assert (image.coins, image.pocketed) == (mirrored(shot.coins), shot.pocketed)


@pytest.mark.parametrize(
    ("coins", "strikes"), [((20, 2), (1, 3)), ((3, 3), (1, 3)), ((3, 2), (1, 2)), ((3, 2), (3,))]
)
def test_a_batch_of_the_wrong_shape_is_refused(coins, strikes):
    with pytest.raises(ValueError, match=r"[Cc]oins"):
        batch.simulate_many(np.zeros(coins), np.zeros(strikes))
