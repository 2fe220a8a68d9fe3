"""The sheets that the console fetches when they are asked for, and what each needs to know."""

from collections.abc import Callable
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest
from django.urls import reverse

from scoring.laws import Colour, offences
from scoring.laws.match import Board, Game
from scoring.laws.match.boards import summary
from scoring.laws.wording import say
from scoring.matches.entries import REMARKS_LENGTH
from scoring.matches.models import Match
from scoring.players.accounts.identity import current_identity
from scoring.players.models import NAME_LENGTH
from scoring.web import addresses

Context = dict[str, Any]
ENTRIES_A_PAGE = 30


def _nothing(request: HttpRequest, match: Match) -> Context:
    return {}


def _causes(request: HttpRequest, match: Match) -> Context:
    return {
        "forfeits": offences.FORFEITS,
        "voids": offences.VOIDS,
        "concessions": offences.CONCESSIONS,
    }


def _position(request: HttpRequest, match: Match) -> Context:
    state, play = match.state, match.state.play
    if play is None:
        raise Http404
    position = play.position
    return {
        "position": position,
        "mover": state.mover(play),
        "seats": [
            (seat, name, state.colour_of(seat, play))
            for seat, name in enumerate(match.lineup.players)
        ],
        "colours": [
            (colour, position.men[colour], position.owed[colour], position.opened[colour])
            for colour in Colour
        ],
    }


def _breaker(request: HttpRequest, match: Match) -> Context:
    play = match.state.play
    if play is None:
        raise Http404
    partner = (play.breaker + 2) % match.state.seats
    return {"position": play.position, "seat": partner, "name": match.lineup.players[partner]}


def _history(request: HttpRequest, match: Match) -> Context:
    entries = Paginator(match.events.in_force().with_authors().order_by("-seq"), ENTRIES_A_PAGE)
    return {"entries": entries.get_page(request.GET.get("page"))}


def _boards(request: HttpRequest, match: Match) -> Context:
    def rows(game: Game) -> list[tuple[int, Board, str]]:
        return [
            (game.number(row), board, say(summary(board.result), match.lineup))
            for row, board in enumerate(game.boards)
        ]

    games = enumerate(match.state.games, start=1)
    return {"games": [(n, game, rows(game)) for n, game in games if game.boards or game.declared]}


def _correct(request: HttpRequest, match: Match) -> Context:
    try:
        number, row = int(request.GET["game"]), int(request.GET.get("board", 1))
        game = dict(enumerate(match.state.games, start=1))[number]
        whole = game.declared or (game.shoot_out is not None and "board" not in request.GET)
        board = None if whole else dict(enumerate(game.boards, start=1))[row]
    except (LookupError, ValueError):
        raise Http404 from None
    return {
        "number": number,
        "game": game,
        "row": row,
        "board": board,
        "name": game.number(row - 1),
    }


def _sign_off(request: HttpRequest, match: Match) -> Context:
    """Start from what is known: the visitor's name, and the remarks of a card since reopened."""
    visitor = match.umpires.filter(identity=current_identity(request)).first()
    earlier = match.events.filter(type="sign_off").last()
    signed = earlier.data if earlier else {"umpire": match.umpire, "remarks": ""}
    return {
        "umpire": visitor.name if visitor else signed["umpire"],
        "remarks": signed["remarks"],
        "name_length": NAME_LENGTH,
        "remarks_length": REMARKS_LENGTH,
    }


def _link(request: HttpRequest, match: Match) -> Context:
    return addresses.link_to(request, match.umpire_url)


def _share(request: HttpRequest, match: Match) -> Context:
    return addresses.link_to(request, reverse("matches:scoreboard", args=[match.slug]))


SHEETS: dict[str, Callable[[HttpRequest, Match], Context]] = {
    "menu": _nothing,
    "position": _position,
    "breaker": _breaker,
    "history": _history,
    "boards": _boards,
    "correct": _correct,
    "forfeit": _causes,
    "stop": _causes,
    "concede": _causes,
    "time": _nothing,
    "sign_off": _sign_off,
    "reopen": _nothing,
    "share": _share,
    "link": _link,
}
