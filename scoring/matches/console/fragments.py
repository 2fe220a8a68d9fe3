"""What the console fetches: its state after each event, its warnings and its sheets.

Strokes get missed, so a board's result that is at odds with them only draws a warning.
"""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.laws import Call, Colour, offences
from scoring.laws.facts import Topic, Verdict
from scoring.laws.match import Board, BoardResult, Game, Stage
from scoring.laws.match.boards import summary
from scoring.laws.match.progress import INTERVAL_MINUTES, next_step
from scoring.laws.wording import say, word
from scoring.matches.models import Event, Match, Recording
from scoring.matches.overview import MatchOverview
from scoring.matches.serializers import REMARKS_LENGTH
from scoring.players.accounts.identity import current_identity
from scoring.players.models import NAME_LENGTH
from scoring.web import addresses

#: Entries shown before the last.
EARLIER = 4
#: Far more than a game's strokes, and a bound on the work for one answer.
MOST_UNSEEN = 500
Context = dict[str, Any]
ENTRIES_A_PAGE = 30


def draw(match: Match, since: int | None = None) -> str:
    """`since` is the last entry whose ruling the umpire saw, if others have followed unseen."""
    state, overview = match.state, MatchOverview(match)
    recent = match.latest_events(EARLIER + 1)
    call = recent[0].call if recent else word(Verdict((), next_step(state)), match.lineup)
    context: dict[str, Any] = {
        "match": match,
        "state": state,
        "overview": overview,
        "call": call,
        "earlier": recent[1:],
        "unseen": [] if since is None else unseen(match, since),
        "recording": Recording.STROKES if state.begun else match.recording,
        "demands": range(overview.screen.on_demand + 1),
    }
    if overview.screen.stage is Stage.PLAY:
        context |= {
            "interval": _interval(recent[0]) if recent else None,
            "time_left": _time_left(match),
        }
    return render_to_string("matches/console/_state.html", context)


def _interval(last: Event) -> int | None:
    if any(notice.topic is Topic.INTERVAL for notice in last.call.notices):
        return _seconds_left(last.at, INTERVAL_MINUTES)
    return None


def _time_left(match: Match) -> int | None:
    state = match.state
    minutes = state.options.minutes
    if minutes is None or state.game.limit is not None:
        return None
    first = match.events.in_force().filter(game=state.current + 1).first()
    return _seconds_left(first.at, minutes) if first else None


def _seconds_left(since: datetime, minutes: int) -> int:
    return round((since + timedelta(minutes=minutes) - timezone.now()).total_seconds())


def unseen(match: Match, since: int) -> list[Call]:
    """The rulings after `since` that call for something, apart from the last entry's."""
    if since >= match.seq - 1:
        return []
    span = (max(since, match.seq - MOST_UNSEEN) + 1, match.seq)
    events = list(match.events.in_force().filter(seq__range=span))
    finishing = _finishes(match, events)
    return [
        event.call
        for event in events
        if event.seq < match.seq and (event in finishing or not _routine(event))
    ]


def _finishes(match: Match, events: list[Event]) -> list[Event]:
    """The entry that ended each board."""
    endings = [event for event in events if event.type in ("stroke", "board", "forfeit")]
    last = {(event.game, event.board): event for event in endings}
    state = match.state
    if state.play and not state.play.ended:
        last.pop((state.current + 1, len(state.game.boards) + 1), None)
    return list(last.values())


def _routine(event: Event) -> bool:
    call = event.call
    to_place = call.place.white or call.place.black
    return event.type == "stroke" and not (to_place or call.centre or call.notices)


def doubts_about(match: Match, result: BoardResult) -> Iterator[str]:
    state, sides = match.state, match.lineup.sides
    play = state.begun
    if play is None:
        return
    side_of = {colour: state.side_playing(colour, play) for colour in Colour}
    loser = next(colour for colour in Colour if side_of[colour] != result.winner)

    left = play.position.men[loser]
    if result.men > left:
        yield ngettext(
            "The strokes recorded leave {side} only {count} man, not {given}.",
            "The strokes recorded leave {side} only {count} men, not {given}.",
            left,
        ).format(side=sides[side_of[loser]], count=left, given=result.men)

    holder = play.position.queen.covered_by
    if holder and side_of[holder] != result.queen:
        said = _("The strokes recorded have the queen covered by {side}.")
        yield said.format(side=sides[side_of[holder]])

    winners_first_turn = 0 if loser is Colour.BLACK else 1
    if result.slam and play.turns > winners_first_turn:
        yield _("The strokes recorded go beyond the winner’s first turn, so this is no slam.")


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
