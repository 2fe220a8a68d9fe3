"""Events exported by SoL 5.26 with its own ranking. Rows are id, points, Buchholz, net, total."""

import json
from pathlib import Path

import pytest

from scoring.draws import ROUND_ROBIN_TIE_BREAKS, Entrant, Retirements, Scoring, standings
from tests.draws.events import bye, played

LINES = (Path(__file__).parents[1] / "data" / "sol_standings.jsonl").read_text().splitlines()
EVENTS = {event["name"]: event for event in map(json.loads, LINES)}
KNOCKOUT = EVENTS.pop("Sample Knockout")


def results(matches):
    return [
        bye(a, number) if b is None else played(a, b, *map(tuple, games), round=number)
        for number, a, b, games in matches
    ]


def our_rows(event):
    matches = results(event["matches"])
    last = {entrant: match.round for match in matches for entrant in (match.a, match.b)}
    entrants = [
        Entrant(number, left_after=last[number] if number in event["retired"] else None)
        for number in range(1, len(event["rows"]) + 1)
    ]
    order = ROUND_ROBIN_TIE_BREAKS if event["system"] == "roundrobin" else Scoring().tie_breaks
    scoring = Scoring(order, event["bye_score"], Retirements(event["retirements"]))
    table = standings(entrants, matches, scoring)
    return [[row.id, row.points, row.buchholz, row.net, row.total] for row in table]


@pytest.mark.parametrize("name", EVENTS)
def test_our_figures_and_order_are_those_of_sol(name):
    rows = our_rows(EVENTS[name])
    for final in results(EVENTS[name]["finals"]):
        rows[:2] = sorted(rows[:2], key=lambda row: row[0] != final.won_by)
    assert rows == EVENTS[name]["rows"]


def test_best_of_three_has_the_points_and_buchholz_of_sol_whose_net_counts_games_instead():
    assert sorted(row[:3] for row in our_rows(KNOCKOUT)) == sorted(r[:3] for r in KNOCKOUT["rows"])
