"""The live part of a match's page: the record of its games and boards."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from scoring import live
from scoring.laws import match as laws
from scoring.laws.match.boards import summary
from scoring.laws.wording import say
from scoring.matches.models import Event, Match
from scoring.matches.pages import boards
from scoring.matches.pages.boards import BoardRow, board_rows

CORRECTIONS = ("correct_board", "correct_game", "resolve")
CHANGES = (*CORRECTIONS, "undo", "position", "setup", "reopen", "sign_off")


@dataclass(frozen=True, slots=True)
class BoardHistory:
    place: int
    number: int | None
    #: None for a board that has entries but no result.
    row: BoardRow | None
    summary: str
    entries: int
    undone: int
    corrected: bool


@dataclass(frozen=True, slots=True)
class GameHistory:
    number: int
    #: None if it was undone altogether.
    game: laws.Game | None
    boards: list[BoardHistory]
    #: What was said of the game as a whole, such as its score or a concession.
    events: list[Event]


def record_context(match: Match) -> dict[str, Any]:
    """What the match's page shows to every visitor alike."""
    return {
        "match": match,
        "seats": list(zip(match.participants.all(), match.lineup.players, strict=True)),
        "concession": match.events.in_force().filter(type="concede").last(),
        "progress": boards.progress(match.state),
        "latest": match.events.last() if match.solo else None,
        "games": games(match),
        "trail": match.events.filter(type__in=CHANGES).with_authors(),
    }


def record_frame(slug: str) -> live.Frame:
    """The parts of that page which play changes. A game that is made private stops showing."""
    match = Match.objects.get(slug=slug)
    if not match.public:
        return live.Frame(match.seq, "")
    return live.Frame(
        match.seq, render_to_string("matches/pages/_match_frame.html", record_context(match))
    )


def games(match: Match) -> list[GameHistory]:
    """Every game with an entry. Boards' entries are only counted here: they load when opened."""
    filed = match.events.filter(game__isnull=False, seq__lte=match.seq)
    of_games = list(filed.filter(board=None).with_authors())
    places = list(
        filed.exclude(board=None)
        .values_list("game", "board")
        .order_by("game", "board")
        .annotate(
            entries=Count("pk"),
            undone=Count("undone_by"),
            corrections=Count("pk", filter=Q(type="correct_board", undone_by=None)),
        )
    )
    numbers = {event.game for event in of_games} | {place[0] for place in places}
    result = []
    for number in sorted(filter(None, numbers)):
        game = _game(match, number)
        finished = {row.place: row for row in board_rows(match.state, game)} if game else {}
        boards = [
            BoardHistory(
                place,
                row.number if (row := finished.get(place)) else board_number(match, number, place),
                row,
                _summary(match, number, row, all_undone=undone == entries),
                entries,
                undone,
                corrected=corrections > 0,
            )
            for in_game, place, entries, undone, corrections in places
            if in_game == number
        ]
        events = [event for event in of_games if event.game == number]
        result.append(GameHistory(number, game, boards, events))
    return result


def board_number(match: Match, game: int, place: int) -> int:
    """The number that a row goes by, even one that lies beyond the finished boards."""
    boards = (_game(match, game) or laws.Game()).boards[: place - 1]
    return place - sum(board.standing is laws.Standing.STRUCK_OUT for board in boards)


def _game(match: Match, number: int) -> laws.Game | None:
    return match.state.games[number - 1] if number <= len(match.state.games) else None


def _summary(match: Match, game: int, row: BoardRow | None, all_undone: bool) -> str:
    if row:
        return say(summary(row.board.result), match.lineup)
    if match.solo and match.state.winner is not None:
        return _("Cleared.")
    if all_undone:
        return _("Every entry was undone.")
    in_play = not match.state.over and match.state.current + 1 == game
    return _("In play.") if in_play else _("Not finished.")
