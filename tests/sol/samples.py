"""Exports to test with: the samples, and small ones written out by hand."""

import json
from pathlib import Path

import yaml

from scoring.sol import importer, preview, reader
from scoring.tournaments.models import Program, Tournament
from scoring.tournaments.programme import Programme

SAMPLES = Path(__file__).parents[1] / "data" / "sol"
NAMES = ["swiss.sol", "roundrobin.sol", "knockout.sol", "doubles.sol.gz", "backup.zip"]


def sample(name):
    return (SAMPLES / name).read_bytes()


def documents(name="swiss.sol"):
    return list(yaml.load_all(sample(name), yaml.CSafeLoader))


def as_json(documents):
    return json.dumps(documents, default=str).encode()


def match(turn, a, b, score1=25, score2=0, **more):
    sides = {"competitor1": a, "competitor2": b, "score1": score1, "score2": score2}
    return {"turn": turn, "board": a} | sides | more


def event(count, *matches, size=1, competitors=None, **fields):
    """Its players are P 1, P 2 and so on. `competitors` adds fields, by position."""
    players = [
        {"guid": f"p{n}", "firstname": "P", "lastname": str(n)} for n in range(1, count * size + 1)
    ]
    blank = {"points": 0, "bucholz": 0, "netscore": 0, "totscore": 0}
    teams = [
        {"players": [n * size + seat + 1 for seat in range(size)]}
        | blank
        | (competitors or {}).get(n + 1, {})
        for n in range(count)
    ]
    about = {"guid": "t1", "description": "Open", "date": "2026-03-01", "prized": False}
    ranked = max((one["turn"] for one in matches), default=0)
    played = {"rankedturn": ranked, "competitors": teams, "matches": list(matches)}
    return [{"players": players}, about | played | fields]


def bring(club, content, name="export.sol"):
    """Import documents or bytes. Returns the findings."""
    export = reader.read(name, content if isinstance(content, bytes) else as_json(content))
    return list(importer.import_all(club, export, preview.report(club, export), Program.IMPORT_SOL))


def programme(finding):
    return Programme(Tournament.objects.get(slug=finding.id))


def figures(finding):
    """By name, in order of place: points, Buchholz, net and total."""
    return {
        place.entry.name: (place.row.points, place.row.buchholz, place.row.net, place.row.total)
        for place in programme(finding).ranking()
    }


def places(finding):
    return [(place.rank, place.entry.name) for place in programme(finding).ranking()]
