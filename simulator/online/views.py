from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from rest_framework.exceptions import ValidationError

from scoring import live
from scoring.laws import RefusedError
from scoring.players.accounts import personas
from scoring.players.accounts.identity import current_identity
from scoring.players.models import NAME_LENGTH
from scoring.ratings.online import rating_of
from scoring.web import addresses, limits
from scoring.web.decorators import form_page, once
from scoring.web.serializers import form_data, messages
from simulator.games.models import RULES
from simulator.online import terms
from simulator.online.lobby import invites
from simulator.online.lobby.api import ArrivalSerializer, CodeSerializer, NewInviteSerializer
from simulator.online.models import Clock, Invite
from simulator.online.play import duels, payloads

USUAL = {"rules": "classic", "boards": str(terms.FULL_MATCH), "clock": Clock.TEN, "rated": "true"}
REFUSALS = (ValidationError, RefusedError)


@never_cache
@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    return _lobby(request)


@require_POST
@once
def new_invite(request: HttpRequest) -> HttpResponse:
    try:
        new = NewInviteSerializer.read(form_data(request.POST))
        return redirect(invites.send(request, new.build(), new.validated_data["name"]))
    except REFUSALS as refusal:
        return _lobby(request, 400, invite_problem=_said(refusal))


@require_POST
def enter_code(request: HttpRequest) -> HttpResponse:
    try:
        code = CodeSerializer.read(form_data(request.POST)).validated_data["code"]
        return redirect(invites.look_up_code(request, code))
    except REFUSALS as refusal:
        return _lobby(request, 400, code_problem=_said(refusal))
    except limits.TooManyError as refusal:
        response = _lobby(request, 429, code_problem=refusal.message, shut_out=True)
        response["Retry-After"] = refusal.retry_after
        return response


@never_cache
@form_page
def invite(request: HttpRequest, slug: str) -> HttpResponse:
    """Only a POST takes the seat, so a chat app's preview of the link cannot."""
    try:
        sent = invites.find_invite(slug)
    except Http404:
        return render(request, "online/gone.html", status=404)
    if request.method != "POST":
        return redirect(sent.duel) if sent.duel else _invitation(request, sent)
    try:
        name = ArrivalSerializer.read(form_data(request.POST)).validated_data["name"]
        return redirect(invites.accept(sent, invites.arrive(request, name)))
    except invites.TakenError as refusal:
        return _invitation(request, sent, 409, problem=refusal.message, taken=True)
    except REFUSALS as refusal:
        return _invitation(request, sent, 400, problem=_said(refusal))


@require_POST
def withdraw(request: HttpRequest, slug: str) -> HttpResponse:
    try:
        invites.withdraw_own(request, invites.find_invite(slug))
    except invites.TakenError:
        return redirect("online:invite", slug)
    except Http404:
        pass
    return redirect("online:lobby")


@never_cache
@require_safe
def game(request: HttpRequest, slug: str) -> HttpResponse:
    duel = duels.find_duel(slug)
    context = {"duel": duel, "match": duel.match, "terms": terms.played_on(duel)}
    return render(
        request, "online/game.html", context | addresses.link_to(request, duel.get_absolute_url())
    )


@require_safe
def stream(request: HttpRequest, slug: str) -> HttpResponse:
    duel = duels.find_duel(slug)
    return live.stream_count(request, duel.match.channel, duel, "revision")


def _lobby(request: HttpRequest, status: int = 200, **problems: Any) -> HttpResponse:
    identity = current_identity(request)
    sent = invites.sent_by(identity) if identity else []
    context = {
        "games": payloads.games_of(identity),
        "sent": [(invite, terms.Terms.of(invite)) for invite in sent],
        "quick": terms.Terms(),
        "rule_sets": RULES,
        "clocks": Clock.choices,
        "full": USUAL["boards"],
        "form": USUAL | request.POST.dict(),
    }
    return render(request, "online/lobby.html", context | _you(request) | problems, status=status)


def _invitation(
    request: HttpRequest, sent: Invite, status: int = 200, **problems: Any
) -> HttpResponse:
    shown = invites.InviteOut.of(request, sent)
    context = {"invite": shown, "form": request.POST} | problems
    if shown.yours:
        context |= addresses.link_to(request, sent.get_absolute_url())
        return render(request, "online/waiting.html", context, status=status)
    return render(request, "online/invited.html", context | _you(request), status=status)


def _you(request: HttpRequest) -> dict[str, Any]:
    player = personas.existing(current_identity(request))
    return {"you": player, "rating": rating_of(player), "name_length": NAME_LENGTH}


def _said(refusal: ValidationError | RefusedError) -> str:
    if isinstance(refusal, RefusedError):
        return refusal.message
    return " ".join(message for _field, message in messages(refusal.detail))
