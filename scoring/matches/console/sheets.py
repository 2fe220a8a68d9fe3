"""The console's sheets. Its page holds blank ones for the phone to fill in; a route fills them in
here, which the two with a QR code always need.
"""

from collections.abc import Callable
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scoring.laws import Colour, offences
from scoring.laws.match import Board, Game
from scoring.laws.match.boards import summary
from scoring.laws.wording import say
from scoring.matches import access, log
from scoring.matches.models import Match, Recording
from scoring.matches.overview import MatchOverview
from scoring.matches.serializers import LAST_SEAT, REMARKS_LENGTH
from scoring.players.accounts.identity import current_identity
from scoring.players.models import NAME_LENGTH
from scoring.web import addresses

Context = dict[str, Any]
ENTRIES_A_PAGE = 30
FOR_ANY_MATCH = {
    "forfeits": offences.FORFEITS,
    "voids": offences.VOIDS,
    "concessions": offences.CONCESSIONS,
    "name_length": NAME_LENGTH,
    "remarks_length": REMARKS_LENGTH,
}
#: Each by name, and whether it is tall: a ruling that appears must not move the fields above it.
ON_THE_PAGE = {
    **dict.fromkeys(("menu", "game", "boards", "sign_off", "reopen", "waiting"), False),
    **dict.fromkeys(("stroke", "violation", "result", "forfeit", "stop", "concede", "time"), True),
    **dict.fromkeys(("position", "breaker", "correct_board", "correct_game"), True),
    **dict.fromkeys(("entries", "entry", "review"), True),
}


def blank_sheets() -> Context:
    return FOR_ANY_MATCH | {
        "sheets": ON_THE_PAGE,
        "recordings": Recording.choices,
        "seats": [(seat, "", "") for seat in range(LAST_SEAT + 1)],
        "colours": [(colour, 0, 0, False) for colour in Colour],
    }


@never_cache
@require_safe
@access.umpires_only
def sheet(request: HttpRequest, match: Match, author: log.Author, name: str) -> HttpResponse:
    if name not in SHEETS:
        raise Http404
    context = FOR_ANY_MATCH | {
        "match": match,
        "overview": MatchOverview(match),
        "may_replace_link": access.may_replace_link(author, match),
        **SHEETS[name](request, match),
    }
    templates = [f"matches/console/{folder}/{name}.html" for folder in ("fragments", "sheets")]
    return render(request, templates, context)


def _nothing(request: HttpRequest, match: Match) -> Context:
    return {}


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


def signature(request: HttpRequest, match: Match) -> Context:
    """Start from what is known: the visitor's name, and the remarks of a card since reopened."""
    visitor = match.umpires.filter(identity=current_identity(request)).first()
    earlier = match.events.filter(type="sign_off").last()
    signed = earlier.data if earlier else {"umpire": match.umpire, "remarks": ""}
    return {
        "umpire": visitor.name if visitor else signed["umpire"],
        "remarks": signed["remarks"],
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
    "forfeit": _nothing,
    "stop": _nothing,
    "concede": _nothing,
    "time": _nothing,
    "sign_off": signature,
    "reopen": _nothing,
    "share": _share,
    "link": _link,
}
