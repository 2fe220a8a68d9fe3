"""A "room" is a live channel whose state is the number of players who bear its name."""

import gc
import os
import threading
import time
from collections import Counter
from datetime import datetime
from uuid import uuid4

import celery.app.base
from django.core.exceptions import PermissionDenied
from django.db import connection, transaction
from django.http import HttpResponse, JsonResponse
from django.urls import path
from django.utils import timezone
from django.utils.translation import get_language
from django.views.decorators.csrf import csrf_exempt
from rest_framework.decorators import api_view
from rest_framework.response import Response

from carrom_site import urls
from scoring import live
from scoring.laws import RefusedError
from scoring.live import hub
from scoring.players.accounts.identity import ensure_identity
from scoring.players.models import Player
from scoring.players.records import players_named
from scoring.web import limits
from scoring.web.addresses import public_url
from scoring.web.models import Submission
from scoring.web.tasks import enqueue
from tests.services.sample import tasks

hub.HEARTBEAT_SECONDS = float(os.environ.get("SAMPLE_HEARTBEAT", hub.HEARTBEAT_SECONDS))
renders, views = Counter(), Counter()


def watch(request, room):
    def render():
        renders[room] += 1
        count = Player.objects.filter(name=room).count()
        if room == "fragile" and count:
            raise RuntimeError("This room cannot be shown.")
        return live.Frame(count, f"{count} in {room}\n{get_language()}")

    if room == "private":
        raise PermissionDenied
    views[room] += 1
    return live.stream(request, room, render, public=room.startswith("public"))


@csrf_exempt
@transaction.atomic
def enter(request, room):
    for _ in range(int(request.GET.get("times", 1))):
        Player.objects.create(name=room)
        live.publish(room)
    return HttpResponse(status=201)


@csrf_exempt
@transaction.atomic
def send(request, room, task):
    Player.objects.create(name=f"sender to {room}")
    for _ in range(int(request.GET.get("times", 1))):
        enqueue(getattr(tasks, task), room)
    transaction.set_rollback("undo" in request.GET)
    return HttpResponse(status=201)


def count(request, room):
    return HttpResponse(Player.objects.filter(name=room).count())


def figures(request):
    now = {"streams": hub.hub.streams, "threads": threading.active_count()}
    return JsonResponse({"renders": renders, "views": views, **now})


def warming(request):
    return JsonResponse({"warming": any("warming_up" in t.name for t in threading.enumerate())})


def kernels(request):
    functions = [each for each in gc.get_objects() if type(each).__name__ == "CPUDispatcher"]
    loaded = sum(each.stats.cache_hits.total() for each in functions)
    compiled = sum(len(each.signatures) for each in functions) - loaded
    return JsonResponse({"loaded": loaded, "compiled": compiled})


@csrf_exempt
def set_the_clock(request):
    """Of this process, for Django, Celery and whoever asks `time`."""
    real, by = time.time, int(request.GET["by"])

    class Shifted(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.fromtimestamp(time.time(), tz)

    time.time = lambda: real() + by
    timezone.datetime = celery.app.base.datetime = Shifted
    return HttpResponse()


def pragmas(request):
    with connection.cursor() as cursor:
        names = ["journal_mode", "synchronous", "busy_timeout"]
        return JsonResponse({n: cursor.execute(f"PRAGMA {n}").fetchone()[0] for n in names})


def name_players(request):
    players = players_named(request.GET.getlist("name"), ensure_identity(request))
    return JsonResponse({"players": [player.pk for player in players]})


def limited(request):
    limits.per_visitor("2/hour", "sample", request)
    return HttpResponse(content_type="text/plain")


@api_view(["POST"])
def echo(request):
    if "refuse" in request.data:
        raise RefusedError("men", "A side has nine men.")
    limited(request)
    return Response(request.data)


def floor(request):
    """The least that a tap could cost: one row, on the disk before it is acknowledged."""
    Submission.objects.create(digest=uuid4().hex, led_to="/")
    return JsonResponse({})


urlpatterns = [
    path("floor/", floor),
    path("sample/<room>/stream/", watch),
    path("sample/<room>/enter", enter),
    path("sample/<room>/send/<task>", send),
    path("sample/<room>/count", count),
    path("sample/blank", lambda request: HttpResponse("<!doctype html><title>Blank</title>")),
    path("sample/broken", lambda request: 1 / 0),
    path("sample/echo", echo),
    path("sample/figures", figures),
    path("sample/kernels", kernels),
    path("sample/limited", limited),
    path("sample/link", lambda request: HttpResponse(public_url(request, "/there/"))),
    path("sample/players", name_players),
    path("sample/pragmas", pragmas),
    path("sample/set-the-clock", set_the_clock),
    path("sample/warming", warming),
    *urls.urlpatterns,
]
handler400, handler404, handler500 = urls.handler400, urls.handler404, urls.handler500
