import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from rest_framework.exceptions import ValidationError

from scoring.laws import RefusedError
from scoring.laws.facts import Topic
from scoring.laws.match import BoardResult, MatchEvent
from scoring.laws.wording import word
from scoring.matches import access, log
from scoring.matches.console.fragments import SHEETS, doubts_about, draw
from scoring.matches.models import Match
from scoring.matches.overview import MatchOverview
from scoring.matches.serializers import read_action, read_event
from scoring.matches.setup import Setup
from scoring.matches.step import Undo
from scoring.web.serializers import form_data, messages

#: The fields that an umpire types, and so can get wrong.
TYPED = {
    "score": gettext_lazy("Score"),
    "reason": gettext_lazy("Reason"),
    "umpire": gettext_lazy("Umpire"),
    "remarks": gettext_lazy("Remarks"),
}


@never_cache
@require_safe
@access.umpires_only
def page(request: HttpRequest, match: Match, author: log.Author) -> HttpResponse:
    return render(request, "matches/console/page.html", {"match": match, "state": draw(match)})


@never_cache
@require_safe
@access.umpires_only
def state(request: HttpRequest, match: Match, author: log.Author) -> HttpResponse:
    return _answer(match)


@require_POST
def enter(request: HttpRequest, slug: str) -> HttpResponse:
    data, entry = form_data(request.POST), None
    ends_board, since = data.pop("ends_board", False), _since(data.pop("since", None))
    try:
        with access.locked_for_umpire(request, slug) as (match, author):
            access.limit_new_event(match)
            entry = read_event(data)
            if ends_board and entry.seq == match.seq + 1 and not match.state.begun:
                refusal = _("The strokes before this result already scored the board.")
                return _answer(match, refusal, 409)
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
        context = {"refusal": _cause(error)}
    return render(request, "matches/console/_preview.html", {"match": match, **context})


@never_cache
@require_safe
@access.umpires_only
def sheet(request: HttpRequest, match: Match, author: log.Author, name: str) -> HttpResponse:
    if name not in SHEETS:
        raise Http404
    context = {
        "match": match,
        "overview": MatchOverview(match),
        "may_replace_link": access.may_replace_link(author, match),
        **SHEETS[name](request, match),
    }
    return render(request, f"matches/console/sheets/{name}.html", context)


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


def _since(given: Any) -> int | None:
    """It only chooses what is drawn, so a bad one is no reason to refuse the entry."""
    return int(given) if isinstance(given, str) and re.fullmatch("[0-9]{1,9}", given) else None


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
        return _answer(match, _cause(error), 400)
    raise error


def _cause(error: RefusedError | ValidationError) -> str:
    if isinstance(error, RefusedError):
        return error.message
    labels: Mapping[str, Any] = TYPED
    return " ".join(
        f"{labels.get(field.partition('.')[0], field)}: {message}"
        for field, message in messages(error.detail)
    )
