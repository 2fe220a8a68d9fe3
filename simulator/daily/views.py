from datetime import date

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from msgspec import to_builtins

from scoring.laws import RefusedError
from scoring.players.accounts import personas
from scoring.players.accounts.identity import current_identity, ensure_identity
from scoring.players.models import NAME_LENGTH
from scoring.web import limits
from scoring.web.decorators import once
from simulator.daily import challenges, payloads
from simulator.daily.models import DAY, GRACE, today
from simulator.games.api import count_new_game
from simulator.games.solo import MOST_STRIKES

PAGE = 50
RULES = {"most": MOST_STRIKES, "grace": GRACE.seconds // 60}


@never_cache
@require_safe
def one_day(request: HttpRequest, day: date | None = None) -> HttpResponse:
    challenge, visitor = challenges.of_day(day), current_identity(request)
    told = payloads.day(request, challenge, visitor)
    page = Paginator(payloads.leaderboard(challenge), PAGE).get_page(request.GET.get("page"))
    rows = payloads.leader_rows(page, visitor)
    own = told.yours and told.yours.row
    earlier = visitor and visitor.attempts.filter(challenge=challenge.date - DAY, finished_at=None)
    context = {
        "day": told,
        "is_today": challenge.date == today(),
        "coins": to_builtins(told.coins),
        "seconds_left": (challenge.ends_at - timezone.now()).total_seconds(),
        "page": page,
        "rows": rows,
        "best": payloads.ranked(challenge).values_list("score", flat=True).first(),
        "own_row": own if own not in rows else None,
        "unfinished": earlier.first() if earlier else None,
        "name_length": NAME_LENGTH,
    }
    return render(request, "daily/day.html", context | RULES)


@never_cache
@require_safe
def play(request: HttpRequest, day: date) -> HttpResponse:
    """The date is in the address, so a reload after midnight stays on this board."""
    challenge = challenges.of_day(day)
    if day != today() and not challenges.attempt_of(current_identity(request), challenge):
        return redirect(challenge)
    return render(request, "daily/play.html", {"challenge": challenge} | RULES)


@require_POST
@once
def practise(request: HttpRequest, day: date) -> HttpResponse:
    challenge = challenges.of_day(day)
    count_new_game(request)
    try:
        game = challenges.practise(challenge, ensure_identity(request))
    except RefusedError as error:
        messages.error(request, error.message)
        return redirect(challenge)
    return redirect(reverse("games:play", query={"game": game.match.slug}))


@require_POST
def rename(request: HttpRequest, day: date) -> HttpResponse:
    challenge = challenges.of_day(day)
    limits.per_visitor("600/minute", "renamings", request)
    if visitor := current_identity(request):
        try:
            personas.persona(visitor, request.POST.get("name", ""))
        except ValidationError as error:
            messages.error(request, " ".join(error.messages))
    return redirect(challenge)


@never_cache
@require_safe
def archive(request: HttpRequest) -> HttpResponse:
    page = Paginator(challenges.past().defer("proof"), PAGE).get_page(request.GET.get("page"))
    days = payloads.past_days(page, current_identity(request))
    return render(request, "daily/archive.html", {"page": page, "days": days})
