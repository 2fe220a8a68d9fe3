import json

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from scoring import live
from scoring.laws import RefusedError
from scoring.matches import access
from scoring.players.identity import current_identity
from simulator import physics
from simulator.ai.levels import COACH
from simulator.coach import guards, reviews, visitors
from simulator.coach.models import Review
from simulator.games.playing import MODES
from simulator.online.models import Seat

HAND = {"aim": f"{COACH.hand.aim:g}", "speed": round(100 * COACH.hand.speed)}


@never_cache
@require_safe
def replay(request: HttpRequest, slug: str) -> HttpResponse:
    game = guards.watchable(request, slug)
    match, visitor = game.match, current_identity(request)
    seat = Seat.objects.filter(duel=match.pk, identity=visitor).first() if visitor else None
    reviewed = game.reviews.filter(physics=physics.VERSION).values_list("side", flat=True)
    context = {
        "match": match,
        "sides": () if game.solo else match.lineup.sides,
        "side": seat.side if seat else 0,
        "objection": guards.objection(match),
        "reviewed": "".join(map(str, reviewed)),
        "resumable": match.kind in MODES and not match.state.over and access.owns(request, match),
        "hand": HAND,
    }
    return render(request, "coach/replay.html", context)


@require_POST
def review(request: HttpRequest) -> HttpResponse:
    """From a game's result card to the review of the player at the bottom."""
    slug = request.POST.get("match", "")
    try:
        visitors.ask_for_review(request, slug, side=0)
    except RefusedError as refusal:
        messages.error(request, refusal.message)
    except reviews.BusyError as busy:
        messages.error(request, str(busy))
    return redirect("coach:replay", slug)


@require_safe
def review_stream(request: HttpRequest, slug: str, side: int) -> HttpResponse:
    found = reviews.find(guards.coachable(request, slug), side)

    def frame() -> live.Frame:
        now = Review.objects.get(pk=found.pk)
        progress = {"done": len(now.findings), "total": now.total, "finished": now.finished}
        return live.Frame(now.reached, json.dumps(progress))

    return live.stream(request, found.channel, frame)


@never_cache
@require_safe
def drill(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "coach/drill.html", {"drill": visitors.own_drill(request, slug)})


@never_cache
@require_safe
def editor(request: HttpRequest) -> HttpResponse:
    """The position is in the address, where the page's script reads and writes it."""
    context = {"rosette": msgspec.to_builtins(physics.rosette()), "hand": HAND}
    return render(request, "coach/editor.html", context)
