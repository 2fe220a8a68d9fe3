"""Matches with a bit of everything in their logs, and a visit to every page that shows one."""

import json
from dataclasses import replace
from pathlib import Path
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile

from scoring.laws import ByColour, Colour, Options, Position, Stroke, Violation
from scoring.laws import match as laws
from scoring.matches.log import Undo
from scoring.matches.models import Kind, Match, Participant
from scoring.matches.setup import Setup
from simulator.games import gameplay, tasks
from simulator.games.models import Game
from simulator.games.moves import opening
from tests.matches.cast import BEST_BOARD, enter, start

DATA = Path(__file__).parents[1] / "data"
UMPIRED = DATA / "match-v1-umpired.json"
SIMULATED = DATA / "match-v1-simulated.json"
RULED_OTHERWISE = DATA / "match-v1-ruled-otherwise.json"
SIDES = (("José Muñoz", "அருண்"), ("Chitra", "<b>Dev</b>"))


def eventful(owner=None):
    """Doubles, won 25–5 and 25–9 by side 0. Its first stroke was under another set-up."""
    match = enter(start(SIDES, owner), Stroke(white=1), Undo())
    position = Position(men=ByColour(3, 4), opened=ByColour(True, True))
    return enter(
        match,
        Setup(SIDES, 1, Options(minutes=90), title="Harbour Open", umpire="Uma"),
        Stroke(white=2),
        Stroke(striker=True),
        Violation(Colour.BLACK),
        Undo(back_to=4),
        laws.SetPosition(position, "Miscounted"),
        Stroke(white=1, queen=True),
        Stroke(white=2),
        BEST_BOARD,
        laws.BoardResult(winner=1, men=2),
        laws.CorrectBoard(1, 3, None, "Entered twice"),
        laws.CorrectBoard(1, 1, laws.BoardResult(winner=1, men=5), "No queen"),
        BEST_BOARD,
        laws.BoardResult(winner=0, men=1),
        laws.GameScore((25, 7)),
        laws.SignOff("Uma"),
        laws.Reopen("Wrong score"),
        laws.CorrectGame(2, (25, 9), "Misread"),
        laws.SignOff("Uma", "A good match.\nNo protest."),
    )


def between_computers(rules, moves, seed=1, level="medium", **options):
    state = replace(opening(rules, **options), first_break=seed % 2)
    seats = [Participant(name="North"), Participant(name="South")]
    game = Game(level=level, bottom_level=level, seed=seed)
    game = gameplay.create(Match(kind=Kind.ARENA), state, seats, game)
    while game.match.seq < moves and not game.match.state.over:
        game = gameplay.play(game, uuid4(), game.match.seq + 1, tasks.decide(game), by=None)
    return game.match


def file_of(client, match):
    response = client.get(f"/matches/{match.slug}/file/")
    assert response.status_code == 200
    return response.content


def upload(client, content):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return client.post("/import/match/", {"file": SimpleUploadedFile("match.json", content)})


def imported(client, content):
    response = upload(client, content)
    assert response.status_code == 302, response.context["form"].errors
    return Match.objects.get(slug=response.url.split("/")[2])


def addresses(match):
    here, replay = f"/matches/{match.slug}/", f"/api/v1/replays/{match.slug}/"
    boards = match.events.exclude(board=None).values_list("game", "board").order_by().distinct()
    yield from (here, f"{here}file/", "/matches/", "/", "/import/match/")
    yield from (f"{here}games/{game}/boards/{board}/" for game, board in boards[:3])
    if match.simulated_board:
        strikes = match.events.filter(type="strike").values_list("seq", flat=True)
        yield from (f"/replay/{match.slug}/", replay)
        yield from (f"{replay}strikes/{seq}/" for seq in strikes[:3])
    else:
        yield from (f"{here}{page}/" for page in ("card", "live", "overlay"))
        yield from (f"/api/v1{here}", f"/api/v1{here}events/")


def look_around(client, match):
    for address in addresses(match):
        assert client.get(address).status_code == 200, address
