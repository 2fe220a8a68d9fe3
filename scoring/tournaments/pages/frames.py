"""The live part of each page. It shows nothing personal, so one rendering serves the whole hall."""

import re
from collections.abc import Callable
from typing import Any

from django.template.loader import render_to_string

from scoring.live import Frame
from scoring.tournaments.pages import pairings, reasons, tables, trees
from scoring.tournaments.pages.noticeboard import Noticeboard

Context = dict[str, Any]


def frame(board: Noticeboard, view: str, pk: int | None = None) -> Frame:
    """`pk` is of a round or an entry. One that has gone since gives way to the front page."""
    if view == "front" or not has(board, view, pk):
        view, pk = front(board), None

    def write() -> str:
        context = {"board": board, "tournament": board.tournament, "view": view}
        html = render_to_string(f"tournaments/pages/_{view}.html", context | VIEWS[view](board, pk))
        # A stream is not compressed, and the hall's Wi-Fi carries it once for each phone.
        return re.sub(r"\s*\n\s*", " ", html)

    return Frame(board.tournament.seq, board.once((view, pk), write))


def has(board: Noticeboard, view: str, pk: int | None) -> bool:
    if view == "entry":
        return pk in board.names
    return pk is None or (view == "pairings" and any(part.pk == pk for part in board.rounds))


def front(board: Noticeboard) -> str:
    if board.tournament.finished:
        return "ranking"
    return "pairings" if board.draws else "entrants"


def _pairings(board: Noticeboard, pk: int | None) -> Context:
    part = board.current if pk is None else board.round(pk)
    finding = pairings.whereabouts(board) if board.in_play else []
    return pairings.of_round(board, part) | {"whereabouts": finding} if part else {}


def _bracket(board: Noticeboard, pk: int | None) -> Context:
    return {"trees": [tree for draw in board.brackets[::-1] for tree in trees.trees(board, draw)]}


def _projector(board: Noticeboard, pk: int | None) -> Context:
    """Only the stage in hand: the hall has no use for a table that is over and done with."""
    if not (part := board.current):
        return {}
    draw = part.draw
    drawn = trees.trees(board, draw) if draw.has_tree else []
    context: Context = {"screens": [screen for tree in drawn for screen in trees.screens(tree)]}
    if board.tournament.finished:
        return context | tables.ranking(board)
    standings = [one for one in tables.standings(board) if one.stage == draw.stage]
    return context | pairings.of_round(board, part) | {"standings": standings}


VIEWS: dict[str, Callable[[Noticeboard, int | None], Context]] = {
    "pairings": _pairings,
    "standings": lambda board, pk: {"standings": tables.standings(board)[::-1]},
    "bracket": _bracket,
    "ranking": lambda board, pk: tables.ranking(board),
    "entrants": lambda board, pk: {},
    "entry": lambda board, pk: reasons.of_entry(board, pk or 0),
    "projector": _projector,
}
