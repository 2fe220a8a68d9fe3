import json

import pytest

from scoring.history.models import Listing, Placing
from scoring.ratings import real_boards
from scoring.ratings.models import Change
from scoring.tournaments import trail
from tests.sol.samples import (
    NAMES,
    bring,
    documents,
    event,
    figures,
    match,
    places,
    programme,
    sample,
)


@pytest.mark.parametrize("name", NAMES)
def test_the_api_gives_sols_own_standings(club, client, name):
    findings = bring(club, sample(name), name)
    ids = {t["name"]: t["id"] for t in client.get("/api/v1/tournaments/").json()["results"]}
    expected = json.loads(sample(f"{name}.standings.json"))
    assert len(ids) == len(expected)
    for one in expected:
        rows = client.get(f"/api/v1/tournaments/{ids[one['description']]}/standings/").json()
        assert [{key: row[key] for key in one["rows"][0]} for row in rows["results"]] == one["rows"]
    assert not any(finding.differences for finding in findings)


def test_the_history_and_the_ratings_have_every_match_but_the_byes(club):
    bring(club, sample("swiss.sol"))
    real_boards.recompute(club.pk)
    assert Listing.objects.count() == 31
    assert Change.objects.count() == 62
    assert Placing.objects.get(rank=1).player.name == "Player A10"


def test_figures_come_from_the_matches_and_each_difference_is_named(club):
    head, tourney = documents()
    tourney["prized"] = False
    tourney["competitors"][7] |= {"points": 3, "totscore": 44}
    [finding] = bring(club, [head, tourney])
    assert figures(finding)["Player A08"] == (0, 26, -60, 43)
    said = [
        "Player A09: place 12 by the matches, 13 in SoL.",
        "Player A08: points 0 by the matches, 3 in SoL.",
        "Player A08: total score 43 by the matches, 44 in SoL.",
        "Player A08: place 13 by the matches, 12 in SoL.",
    ]
    assert [str(difference) for difference in finding.differences] == said
    event = programme(finding).tournament
    assert trail.lines(event, event.changes.all())[0].text.splitlines()[-4:] == said


@pytest.mark.parametrize(("policy", "worth"), [("none", 4), ("trend", 7), ("trend70", 6)])
def test_what_a_retired_player_is_worth(club, policy, worth):
    """P 1 has a win and a bye, and misses three rounds: 2 ÷ 2 × 3 is 3, and 70% of that is 2."""
    later = [match(turn, 3, 4) for turn in (3, 4, 5)]
    made = event(4, match(1, 1, 2), match(2, 1, None), *later, retirements=policy)
    made[1]["competitors"][0]["retired"] = True
    assert figures(*bring(club, made))["P 2"][1] == worth


def test_one_who_joined_late_and_retired_has_missed_the_early_rounds_too(club):
    played = match(1, 3, 4), match(2, 1, 2), match(3, 3, 4)
    made = event(4, *played, retirements="trend", competitors={1: {"retired": True}})
    assert figures(*bring(club, made))["P 2"][1] == 2 + 4


def test_a_bye_is_worth_the_phantom_score_and_no_score_is_capped(club):
    made = event(3, match(1, 1, 2, 31, 27), match(1, 3, None, 29), phantomscore=29)
    expected = {"P 3": (2, 0, 29, 29), "P 1": (2, 0, 4, 31), "P 2": (0, 2, -4, 27)}
    assert figures(*bring(club, made)) == expected


def test_a_later_round_is_listed_but_counts_in_nothing(club):
    played = match(1, 1, 2, 9, 9), match(2, 1, 3, 25, 3), match(2, 2, None), match(3, 1, 2, 0, 0)
    [finding] = bring(club, event(3, *played, rankedturn=1))
    assert figures(finding) == {"P 1": (1, 1, 0, 9), "P 2": (1, 1, 0, 9), "P 3": (0, 0, 0, 0)}
    assert places(finding) == [(1, "P 1"), (1, "P 2"), (3, "P 3")]
    outcomes = [fixture.outcome for fixture in programme(finding).fixtures]
    assert outcomes == ["played", "played", "bye", "unplayed"]


def test_a_best_of_three_with_one_game_in_is_not_yet_a_result(club):
    [finding] = bring(club, event(2, match(1, 1, 2, 25, 4), matcheskind="bestof3"))
    assert set(figures(finding).values()) == {(0, 0, 0, 0)}


ROUND = match(1, 1, 4, 25, 1), match(1, 2, 3, 25, 9)


@pytest.mark.parametrize(
    ("kind", "finals", "order"),
    [
        ("simple", [(2, 1, 2, 3, 25), (2, 3, 4, 3, 25)], "2143"),
        ("simple", [(2, 1, 2, 0, 0), (2, 3, 4, 3, 25)], "1243"),
        ("bestof3", [(2, 1, 2, 3, 25)], "1234"),
        ("bestof3", [(2, 1, 2, 3, 25), (3, 1, 2, 25, 3), (4, 1, 2, 20, 21)], "2134"),
    ],
)
def test_finals_decide_their_places_and_no_figure(club, kind, finals, order):
    played = [match(*final, final=True) for final in finals]
    [finding] = bring(club, event(4, *ROUND, *played, finalkind=kind))
    assert places(finding) == [(rank, f"P {n}") for rank, n in enumerate(order, start=1)]
    assert figures(finding)["P 2"] == (2, 0, 16, 25)


@pytest.mark.parametrize(("closed", "order"), [(True, "3412"), (False, "1234")])
def test_prizes_come_first_once_it_is_closed(club, closed, order):
    prizes = {3: {"prize": "100"}, 4: {"prize": "9.5"}}
    [finding] = bring(club, event(4, *ROUND, prized=closed, competitors=prizes))
    assert list(figures(finding)) == [f"P {n}" for n in order]
    note = "P 3 has place 1 by the prizes, and would have 3 by the results."
    assert (note in finding.notes) == closed


def test_a_team_of_four_keeps_everyone_and_is_not_rated(club):
    [finding] = bring(club, event(2, match(1, 2, 1), size=4, prized=True))
    real_boards.recompute(club.pk)
    assert places(finding)[0] == (1, "P 5 & P 6 & P 7 & P 8")
    assert Placing.objects.count() == Listing.objects.get().parts.count() == 8
    assert not Change.objects.exists()


def tree(client, finding):
    brackets = client.get(f"/api/v1/tournaments/{finding.id}/brackets/").json()["results"]
    return [
        (place["state"], *(names[0][-1] for names in place["fixture"]["names"] if names))
        for bracket in brackets
        for place in bracket["places"]
    ]


def test_a_knockout_becomes_a_bracket_wherever_its_bye_was(club, client):
    first = match(1, 1, 2), match(1, 3, 4), match(1, 5, 6), match(1, 7, None)
    made = event(7, *first, match(2, 1, 5), match(2, 3, 7), match(3, 1, 3, 0, 0), system="knockout")
    assert tree(client, *bring(club, made)) == [
        ("bye", "7"),
        ("decided", "3", "4"),
        ("decided", "5", "6"),
        ("decided", "1", "2"),
        ("decided", "3", "7"),
        ("decided", "1", "5"),
        ("ready", "1", "3"),
    ]


@pytest.mark.parametrize("later", [[], [match(2, 1, 3)]])
def test_no_bracket_is_made_up_for_matches_that_form_none(club, client, later):
    [finding] = bring(club, event(4, *ROUND, *later, system="knockout"))
    assert tree(client, finding) == []
    assert str(programme(finding).rounds[0]) == "Semi-finals"
