"""Sheets for the wall and the tables. The browser sets them, so every script comes out right."""

from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from scoring.players.roles import may_organise
from scoring.tournaments.access import organisers_only
from scoring.tournaments.models import Tournament
from scoring.tournaments.pages import exports, pairings, tables
from scoring.tournaments.pages.noticeboard import Noticeboard, noticeboard
from scoring.web import addresses
from scoring.web.addresses import qr_code

#: The lines for a game on a card, where boards have no limit or a high one.
MOST_LINES = 14


def _sheet(request: HttpRequest, name: str, board: Noticeboard, **context: Any) -> HttpResponse:
    context |= {"board": board, "tournament": board.tournament}
    return render(request, f"tournaments/print/{name}.html", context)


@require_safe
def index(request: HttpRequest, slug: str) -> HttpResponse:
    board = noticeboard(slug)
    rounds = [
        (part, board.title(part), board.in_play and any(f.to_play for f in board.by_round[part]))
        for part in board.rounds
    ]
    return _sheet(
        request,
        "index",
        board,
        current=[row for row in rounds if row[0] == board.current],
        others=[row for row in rounds if row[0] != board.current],
        exports=[(key, label) for key, (label, _rows) in exports.SHEETS.items()],
        may_organise=may_organise(request, board.tournament.club),
    )


@require_safe
def round_pairings(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    board = noticeboard(slug)
    part = board.round(pk)
    context = pairings.of_round(board, part) | {"by_name": pairings.by_name(board, part)}
    return _sheet(request, "pairings", board, title=board.title(part), **context)


@require_safe
def cards(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    board = noticeboard(slug)
    part = board.round(pk)
    options = part.options
    return _sheet(
        request,
        "cards",
        board,
        title=board.title(part),
        rules=pairings.rules_of(part),
        pairings=pairings.by_table(board, [f for f in board.by_round[part] if f.to_play]),
        games=range(1, options.games + 1),
        # One more than the limit, for the extra board of a level game.
        boards=range(1, min((options.boards or MOST_LINES) + 1, MOST_LINES) + 1),
    )


@require_safe
def ranking(request: HttpRequest, slug: str) -> HttpResponse:
    board = noticeboard(slug)
    return _sheet(request, "ranking", board, **tables.ranking(board))


@require_safe
def standings(request: HttpRequest, slug: str) -> HttpResponse:
    board = noticeboard(slug)
    return _sheet(request, "standings", board, standings=tables.standings(board))


@require_safe
@organisers_only
def codes(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    site = addresses.public_url(request, "/")
    urls = {t: addresses.public_url(request, t.code_url) for t in tournament.tables.all()}
    context = {
        "tournament": tournament,
        "codes": [(table, url, qr_code(url)) for table, url in urls.items()],
        "host": urlsplit(site).netloc,
        "loopback": addresses.is_loopback(site),
        "may_change": _is_a_laptops(urlsplit(site).hostname or ""),
    }
    return render(request, "tournaments/print/codes.html", context)


def _is_a_laptops(host: str) -> bool:
    """A bare number, or a name that only this network knows."""
    try:
        ip_address(host)
    except ValueError:
        return "." not in host or host.endswith((".local", ".lan", ".home.arpa"))
    return True
