import json

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scoring import live
from scoring.matches import access
from scoring.players.identity import current_identity
from scoring.web.addresses import public_url
from simulator import physics
from simulator.ai.levels import COACH
from simulator.coach import guards, reviews, visitors
from simulator.coach.models import Drill, Review
from simulator.games.models import Game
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
        "struck": match.events.filter(type="strike").exists(),
        "resume": _resume(game) if access.owns(request, match) else "",
        "hand": HAND,
        "link": public_url(request, request.path),
    }
    return render(request, "coach/replay.html", context)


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
    found = visitors.own_drill(request, slug)
    replay = ""
    if found.source:
        replay = f"{reverse('coach:replay', args=[found.source.match.slug])}?strike={found.seq}"
    return render(request, "coach/drill.html", {"drill": found, "slug": slug, "replay": replay})


@never_cache
@require_safe
def editor(request: HttpRequest) -> HttpResponse:
    """The position is in the address, where the page's script reads and writes it."""
    rosette = msgspec.to_builtins(physics.rosette())
    context = {"rosette": rosette, "hand": HAND, "link": public_url(request, request.path)}
    return render(request, "coach/editor.html", context)


def _resume(game: Game) -> str:
    """Where its owner can go on with it, if anywhere."""
    match = game.match
    if match.state.over or match.kind not in MODES:
        return ""
    if drill := Drill.objects.filter(game=game).first():
        return drill.get_absolute_url()
    return f"{reverse('games:play')}?game={match.slug}"
