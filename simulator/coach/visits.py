"""A simulated match as one visitor finds it: on what terms it is played, and the way to it."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import reverse

from scoring.matches import access
from scoring.matches.models import Kind
from scoring.players.accounts.identity import current_identity
from simulator.ai import Level
from simulator.coach import guards
from simulator.games.models import LEVELS, RULES, Game
from simulator.games.playing import MODES
from simulator.online.terms import played_on


@dataclass(frozen=True, slots=True)
class Visit:
    terms: str
    #: The side that the visitor plays; the first, if both. None for a spectator.
    side: int | None
    #: Where the visitor can go on with the match or watch it, while it is in play.
    table: str
    #: Why the coach keeps out of it, if it does.
    objection: str


def visit(request: HttpRequest, game: Game) -> Visit:
    match = game.match
    side = 0 if match.kind in (*MODES, Kind.DAILY) and access.owns(request, match) else None
    if duel := getattr(match, "duel", None):
        side = duel.side_of(current_identity(request))
    terms = played_on(duel) if duel else _terms(game)
    return Visit(terms, side, _table(game, plays=side is not None), guards.objection(match))


def _terms(game: Game) -> str:
    if game.solo:
        return ""
    named = game.level and game.match.kind == Kind.COMPUTER
    level = LEVELS[Level(game.level)] if named else None
    return " · ".join(str(part) for part in (level, RULES.get(game.match.state.rules)) if part)


def _table(game: Game, plays: bool) -> str:
    match = game.match
    if match.state.over or hasattr(match, "imported"):
        return ""
    if public := getattr(match, "duel", None) or getattr(game, "bout", None):
        return str(public.get_absolute_url())
    if not plays:
        return ""
    if own := getattr(game, "attempt", None) or getattr(game, "drill", None):
        return str(own.get_absolute_url())
    return reverse("games:play", query={"game": match.slug})
