"""The released routes that take one entry as a form, and answer with the console as HTML.

A console that was opened before an upgrade goes on with them, and so may a club's own program.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from rest_framework.exceptions import ValidationError

from scoring.laws import Call, Colour, RefusedError, words
from scoring.laws.facts import Topic, Verdict
from scoring.laws.match import BoardResult, MatchEvent, Stage
from scoring.laws.match.progress import INTERVAL_MINUTES, next_step
from scoring.laws.wording import word
from scoring.matches import access, game_clock, log
from scoring.matches.console.catalogue import CONSOLE
from scoring.matches.console.sync import cause_of, scored_already
from scoring.matches.console.views import whole
from scoring.matches.models import Event, Match, Recording
from scoring.matches.overview import MatchOverview
from scoring.matches.serializers import read_action, read_event
from scoring.matches.setup import Setup
from scoring.matches.step import Undo
from scoring.web.serializers import form_data

#: Entries shown before the last.
EARLIER = 4
#: Far more than a game's strokes, and a bound on the work for one answer.
MOST_UNSEEN = 500


@never_cache
@require_safe
@access.umpires_only
def state(request: HttpRequest, match: Match, author: log.Author) -> HttpResponse:
    return _answer(match)


@require_POST
def enter(request: HttpRequest, slug: str) -> HttpResponse:
    data, entry = form_data(request.POST), None
    ends_board, since = data.pop("ends_board", False), whole(data.pop("since", None))
    try:
        with access.locked_for_umpire(request, slug) as (match, author):
            access.limit_new_event(match)
            entry = read_event(data)
            if ends_board and entry.seq == match.seq + 1 and not match.state.begun:
                return _answer(match, scored_already(), 409)
            log.write(match, entry, author)
    except (log.StaleError, RefusedError, ValidationError, IntegrityError) as error:
        match = access.umpired(slug)
        # An entry that is in the log already always ends up here, so only here is it looked for.
        if not (entry and match.events.filter(uuid=entry.id).exists()):
            return _refusal(match, error)
    return _answer(match, since=since)


@require_POST
@access.umpires_only
def preview(request: HttpRequest, match: Match, author: log.Author) -> HttpResponse:
    data = form_data(request.POST)
    if data.get("type") in ("position", "correct_board", "correct_game"):
        # The effect is shown first; the reason is asked for only to confirm it.
        data["reason"] = "…"
    context: dict[str, Any]
    try:
        action = read_action(data)
        assert not isinstance(action, Setup)
        context = _foreseen(match, action)
    except (RefusedError, ValidationError) as error:
        context = {"refusal": cause_of(error)}
    return render(request, "matches/console/fragments/_preview.html", {"match": match, **context})


def _foreseen(match: Match, action: MatchEvent | Undo) -> dict[str, Any]:
    """The ruling, behind what the umpire must not confirm without reading."""
    call = word(log.preview(match, action).verdict, match.lineup, getattr(action, "umpire", ""))
    outcomes = [notice for notice in call.notices if notice.topic in (Topic.MATCH, Topic.GAME)]
    rest = tuple(notice for notice in call.notices if notice not in outcomes)
    return {
        "doubts": list(doubts_about(match, action)) if isinstance(action, BoardResult) else [],
        "outcomes": outcomes,
        "call": replace(call, notices=rest),
        "undo": isinstance(action, Undo),
    }


def _answer(
    match: Match, refusal: str = "", status: int = 200, since: int | None = None
) -> JsonResponse:
    answer = {"seq": match.seq, "html": draw(match, since), "refusal": refusal}
    return JsonResponse(answer, status=status)


def _refusal(match: Match, error: Exception) -> JsonResponse:
    if isinstance(error, log.StaleError):
        refusal = _("Something else was recorded first, from another phone or tab.")
        return _answer(match, refusal, 409)
    if isinstance(error, RefusedError | ValidationError):
        return _answer(match, cause_of(error), 400)
    raise error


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
            "time_left": _seconds_until(game_clock.time_is_up_at(match)),
        }
    return render_to_string("matches/console/fragments/_state.html", context)


def _interval(last: Event) -> int | None:
    due = any(notice.topic is Topic.INTERVAL for notice in last.call.notices)
    return _seconds_until(last.at + timedelta(minutes=INTERVAL_MINUTES) if due else None)


def _seconds_until(at: datetime | None) -> int | None:
    return round((at - timezone.now()).total_seconds()) if at else None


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
        said = words.translated(CONSOLE["doubt_men"], left)
        yield said.format(side=sides[side_of[loser]], count=left, given=result.men)

    holder = play.position.queen.covered_by
    if holder and side_of[holder] != result.queen:
        yield words.translated(CONSOLE["doubt_queen"], 0).format(side=sides[side_of[holder]])

    winners_first_turn = 0 if loser is Colour.BLACK else 1
    if result.slam and play.turns > winners_first_turn:
        yield words.translated(CONSOLE["doubt_slam"], 0)
