from typing import Any, TypeVar

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from rest_framework.exceptions import ValidationError
from rest_framework.serializers import Serializer

from scoring import live
from scoring.laws import RefusedError
from scoring.players import personas
from scoring.players.identity import current_identity
from scoring.players.records import NAME_LENGTH
from scoring.ratings.online import rating_of
from scoring.web import addresses, limits
from scoring.web.methods import form_page
from scoring.web.once import once
from scoring.web.qr import qr_code
from scoring.web.serializers import form_data, messages
from simulator.games.models import RULES
from simulator.online import guesses, invites, terms, visitors
from simulator.online.models import Clock, Duel, Invite
from simulator.online.serializers import ArrivalSerializer, CodeSerializer, NewInviteSerializer

USUAL = {"rules": "classic", "boards": str(terms.FULL_MATCH), "clock": Clock.TEN, "rated": "true"}
REFUSALS = (ValidationError, RefusedError)
Form = TypeVar("Form", bound=Serializer[Any])


@never_cache
@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    return _lobby(request)


@require_POST
@once
def new_invite(request: HttpRequest) -> HttpResponse:
    try:
        new = _read(NewInviteSerializer, request)
        return redirect(visitors.invite(request, new.build(), new.validated_data["name"]))
    except REFUSALS as refusal:
        return _lobby(request, 400, invite_problem=_said(refusal))


@require_POST
def enter_code(request: HttpRequest) -> HttpResponse:
    try:
        code = _read(CodeSerializer, request).validated_data["code"]
        return redirect(guesses.look_up(request, code))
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
        sent = visitors.find_invite(slug)
    except Http404:
        return render(request, "online/gone.html", status=404)
    if request.method != "POST":
        return redirect(sent.duel) if sent.duel else _invitation(request, sent)
    try:
        name = _read(ArrivalSerializer, request).validated_data["name"]
        return redirect(invites.accept(sent, visitors.arrive(request, name)))
    except invites.TakenError as refusal:
        return _invitation(request, sent, 409, problem=refusal.message, taken=True)
    except REFUSALS as refusal:
        return _invitation(request, sent, 400, problem=_said(refusal))


@require_POST
def withdraw(request: HttpRequest, slug: str) -> HttpResponse:
    try:
        visitors.withdraw(request, visitors.find_invite(slug))
    except invites.TakenError:
        return redirect("online:invite", slug)
    except Http404:
        pass
    return redirect("online:lobby")


@never_cache
@require_safe
def game(request: HttpRequest, slug: str) -> HttpResponse:
    duel = visitors.find_duel(slug)
    context = {"duel": duel, "match": duel.match, "terms": terms.played_on(duel)}
    return render(request, "online/game.html", context | _link(request, duel))


@require_safe
def stream(request: HttpRequest, slug: str) -> HttpResponse:
    """Says only that something has changed. Each browser then asks for its own view of it."""
    duel = visitors.find_duel(slug)

    def frame() -> live.Frame:
        revision = Duel.objects.values_list("revision", flat=True).get(pk=duel.pk)
        return live.Frame(revision, str(revision))

    return live.stream(request, duel.match.channel, frame)


def _lobby(request: HttpRequest, status: int = 200, **problems: Any) -> HttpResponse:
    identity = current_identity(request)
    sent = invites.sent_by(identity) if identity else []
    context = {
        "games": visitors.games_of(identity),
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
    shown = visitors.Invitation.of(request, sent)
    context = {"invite": shown, "form": request.POST} | problems
    if shown.yours:
        return render(request, "online/waiting.html", context | _link(request, sent), status=status)
    return render(request, "online/invited.html", context | _you(request), status=status)


def _you(request: HttpRequest) -> dict[str, Any]:
    player = personas.existing(current_identity(request))
    return {"you": player, "rating": rating_of(player), "name_length": NAME_LENGTH}


def _link(request: HttpRequest, to: Duel | Invite) -> dict[str, Any]:
    url = addresses.public_url(request, to.get_absolute_url())
    return {"url": url, "code": qr_code(url), "loopback": addresses.is_loopback(url)}


def _read(kind: type[Form], request: HttpRequest) -> Form:
    form = kind(data=form_data(request.POST))
    form.is_valid(raise_exception=True)
    return form


def _said(refusal: ValidationError | RefusedError) -> str:
    if isinstance(refusal, RefusedError):
        return refusal.message
    return " ".join(message for _field, message in messages(refusal.detail))
