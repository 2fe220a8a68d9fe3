"""Matches to look up, and the list as a visitor reads it."""

from django.test import Client

from scoring.history import index
from scoring.matches.models import Match
from scoring.players.models import Identity
from tests.matches.pages.markup import words
from tests.matches.pages.samples import MISS, UNDO, board, game, stored

API = "/api/v1/history/"
WON = [game(25, 3), game(25, 9)]


def stroke(**fell):
    return {"type": "stroke", **fell}


#: Asha breaks. She makes 8 strokes, of which 6 pocket; Ben makes 3, of which 1 does.
FIRST_BOARD = [
    stroke(white=2),
    MISS,
    stroke(black=2),
    stroke(striker=True),  # Ben's due
    stroke(white=1),
    stroke(queen=True),
    stroke(white=1),  # Asha covers
    stroke(white=2),
    MISS,  # after a run of 4 men
    stroke(improper=True),  # Ben's foul
    stroke(white=3),
]
#: Asha wins 25–14. Only boards 1, 3 and 5 are recorded stroke by stroke, and she breaks them all.
SMALL_GAME = [
    *FIRST_BOARD,
    board(1, 2, queen=0),
    # Asha misses her break, and Ben makes a black slam in 4 strokes.
    *(MISS, stroke(black=4), stroke(queen=True), stroke(black=1), stroke(black=4)),
    # The umpire gives up on this board's strokes, so Ben's due on it is not counted.
    *(stroke(white=1), stroke(striker=True), board(0, 1, queen=1)),
    # Asha makes a white slam in 3 strokes. A miss was entered by mistake.
    *(stroke(white=3), MISS, UNDO, stroke(white=1, queen=True), stroke(white=5)),
]


def played(first, second, *entries, owner=None, on=None, **setup):
    """The first wins, unless `entries` say otherwise. A pair's names have " & " between them."""
    sides = [first.split(" & "), second.split(" & ")]
    match = stored(*(entries or WON), owner=owner, sides=sides, **setup)
    if on:
        Match.objects.filter(pk=match.pk).update(created_at=on)
        index.match(match)
    return match


def guest():
    """An identity, and a browser that is known by it."""
    identity, client = Identity.objects.create(), Client()
    session = client.session
    session["guest"] = str(identity.pk)
    session.save()
    return identity, client


def results(client, **query):
    response = client.get(API, query)
    assert response.status_code == 200, response.json()
    return response.json()["results"]


def found(client, **query):
    """Each match as "Asha v Ben", the newest first."""
    return [
        " v ".join(" & ".join(side["names"]) for side in line["sides"])
        for line in results(client, **query)
    ]


def read(client, address, status=200, **query):
    response = client.get(address, query or None)
    assert response.status_code == status
    return words(response.text)


def profile(client, player):
    return client.get(f"/api/v1/players/{player.pk}/").json()
