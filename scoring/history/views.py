from dataclasses import dataclass
from datetime import date
from typing import Any
from urllib.parse import urlencode

from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scoring.history import models, profiles, slams
from scoring.history.listings import search
from scoring.history.listings.lines import ids_to_export, lines, spreadsheet_rows
from scoring.laws import RefusedError
from scoring.matches.models import Kind
from scoring.players.accounts.identity import current_identity
from scoring.players.accounts.personas import profile_of
from scoring.players.merges import kept_or_404
from scoring.players.models import Club, Identity, Player
from scoring.tournaments.models import Tournament
from scoring.web import addresses, languages, limits, spreadsheets
from scoring.web.charts import Chart, Scale

MATCHES_TO_A_PAGE = 25
#: Up to here a file is quick to make, as one player’s or one tournament’s is.
SMALL_EXPORT = 1_000
FILTERS = list(search.FilterSerializer().get_fields())
MOST_OPTIONS = 60
MOST_PLAYERS = 6


@require_safe
def match_list(request: HttpRequest) -> HttpResponse:
    given = _given(request)
    if "" in request.GET.dict().values():
        # The form sends its blanks too. What is left is an address fit to share.
        return redirect(f"{request.path}?{urlencode(given)}".removesuffix("?"))
    return _list_page(request, *_read(request))


@never_cache
@require_safe
def export(request: HttpRequest, kind: str) -> HttpResponse:
    if kind not in spreadsheets.TYPES:
        raise Http404
    asked, problems = _read(request)
    if problems:
        return _list_page(request, asked, problems)
    limits.per_visitor("600/10 minutes", "history files", request)
    try:
        ids = ids_to_export(asked, kind)
    except RefusedError as refusal:
        return _list_page(request, asked, [refusal.message])
    if len(ids) > SMALL_EXPORT:
        limits.per_visitor("20/10 minutes", "large history files", request)
    rows = spreadsheet_rows(ids, addresses.public_url(request, "/").removesuffix("/"))
    return spreadsheets.download(kind, "matches", spreadsheets.write(kind, _("Matches"), rows))


def _given(request: HttpRequest) -> dict[str, str]:
    """A shared address may have gained parameters on its way. They are dropped."""
    values = {name: request.GET.get(name, "").strip() for name in FILTERS}
    return {name: value for name, value in values.items() if value}


def _read(request: HttpRequest) -> tuple[search.Filter, list[str]]:
    """As much of the filter as makes sense, and what is wrong with the rest."""
    given, problems = _given(request), []
    while not (reader := search.FilterSerializer(data=given)).is_valid():
        for name, errors in reader.errors.items():
            left_out = _("“{name}” was left out of the search. {reason}")
            problems.append(left_out.format(name=name, reason=errors[0]))
            del given[name]
    visitor = current_identity(request) if reader.validated_data.get("mine") else None
    return search.Filter(**reader.validated_data, visitor=visitor), problems


def _list_page(request: HttpRequest, asked: search.Filter, problems: list[str]) -> HttpResponse:
    page, given = search.page(asked, MATCHES_TO_A_PAGE), _given(request)
    kept = {name: value for name, value in given.items() if name not in ("before", "after")}
    kept |= languages.named(request)

    def query(**changes: Any) -> str:
        return urlencode({name: value for name, value in (kept | changes).items() if value})

    role = "opponent" if asked.player else "player"
    context = {
        "asked": asked,
        "problems": problems,
        "lines": lines(page.ids),
        "menus": menus(asked),
        "in_force": [
            (label, value, query(**{name: None})) for name, label, value in in_force(asked)
        ],
        "players": [
            (player, day, query(q=None, **{role: player.pk})) for player, day in players(asked)
        ],
        "records": _profiles(asked.visitor) if asked.visitor else [],
        "private": [] if given else lines(search.latest_private(current_identity(request))),
        "filtered": bool(given.keys() - {"mine"}),
        "query": query(),
        "everyone": query(mine=None),
        "own": query(mine=1),
        "newer": page.newer is not None and query(after=str(page.newer)),
        "older": page.older is not None and query(before=page.older),
    }
    return render(request, "history/list.html", context, status=400 if problems else 200)


@require_safe
def slam_list(request: HttpRequest) -> HttpResponse:
    known = slams.SlamFilterSerializer().fields
    given = {name: value for name, value in request.GET.items() if name in known and value}
    reader = slams.SlamFilterSerializer(data=given)
    problems = [] if reader.is_valid() else [errors[0] for errors in reader.errors.values()]
    asked = dict(reader.validated_data)
    given = {name: value for name, value in given.items() if name in asked and name != "before"}
    labels = {
        "player": _("Player"),
        "plays_for": _("Plays for"),
        "club": _("Held by"),
        "meet": _("Meet"),
        "tournament": _("Tournament"),
        "season": _("Season"),
        "since": _("From"),
        "until": _("To"),
    }
    kept = given | languages.named(request)
    context = {
        "slams": slams.slam_list(asked),
        "problems": problems,
        "given": given,
        "query": urlencode(kept),
        "in_force": [
            (labels[name], asked[name], urlencode({k: v for k, v in kept.items() if k != name}))
            for name in given
        ],
    }
    return render(request, "history/slams.html", context, status=400 if problems else 200)


def _profiles(visitor: Identity) -> list[Player]:
    return [one for one in visitor.records.select_related("club") if profile_of(one) == one]


@require_safe
def player(request: HttpRequest, pk: int) -> HttpResponse:
    found = kept_or_404(pk)
    if found.pk != pk:
        return redirect("history:player", found.pk, permanent=True)
    profile = profiles.profile(found)
    context = {"player": found, "profile": profile, "chart": _rating_chart(profile.ratings)}
    return render(request, "history/profile.html", context)


@require_safe
def head_to_head(request: HttpRequest, pk: int, other: int) -> HttpResponse:
    one, another = kept_or_404(pk), kept_or_404(other)
    if one == another:
        return redirect("history:player", one.pk)
    if (one.pk, another.pk) != (pk, other):
        return redirect("history:head_to_head", one.pk, another.pk, permanent=True)
    meetings = profiles.head_to_head(one, another)
    return render(request, "history/head_to_head.html", {"meetings": meetings})


def _rating_chart(games: list[profiles.RatingStep]) -> Chart | None:
    if not games:
        return None
    values = [games[0].before, *(game.after for game in games)]
    ends = {0: games[0].date, len(games): games[-1].date}
    labels = {place: date_format(day, _("j M Y")) for place, day in ends.items()}
    return Chart.of([list(enumerate(values))], Scale.around(min(values), max(values)), labels)


@dataclass(frozen=True, slots=True)
class Menu:
    name: str
    label: str
    blank: str
    #: Each value with its label.
    options: dict[str, str]
    chosen: str


def menus(asked: search.Filter) -> list[Menu]:
    """Opponents are offered once there is a player, and tournaments once there is a club."""
    kinds = {kind.value: str(kind.label) for kind in Kind}
    found = [Menu("kind", _("Kind"), _("Any played by people"), kinds, asked.kind)]
    if asked.player:
        met = {str(one.id): one.shown_name for one in profiles.rivals(asked.player, MOST_OPTIONS)}
        chosen = (str(asked.opponent.pk), asked.opponent.shown_name) if asked.opponent else None
        found.append(_menu("opponent", _("Opponent"), _("Anyone"), met, chosen))
    hosts = Club.objects.filter(Exists(Tournament.objects.filter(club=OuterRef("pk"))))
    clubs = dict(hosts.values_list("slug", "name")[:MOST_OPTIONS])
    chosen = (asked.club.slug, asked.club.name) if asked.club else None
    found.append(_menu("club", _("Club"), _("Any club"), clubs, chosen))
    held = Tournament.objects.filter(club=asked.club) if asked.club else Tournament.objects.none()
    latest = held.values_list("slug", "name", "date")[:MOST_OPTIONS]
    events = {slug: _dated(name, day) for slug, name, day in latest}
    event = asked.tournament
    chosen = (event.slug, _dated(event.name, event.date)) if event else None
    found.append(_menu("tournament", _("Tournament"), _("Any tournament"), events, chosen))
    return [menu for menu in found if menu.options]


def _menu(
    name: str, label: str, blank: str, options: dict[str, str], chosen: tuple[str, str] | None
) -> Menu:
    """What is chosen is always among the options, so that sending the form keeps it."""
    if chosen is None:
        return Menu(name, label, blank, options, "")
    return Menu(name, label, blank, options | dict([chosen]), chosen[0])


def _dated(name: str, day: date) -> str:
    return f"{name}, {day.isoformat()}"


def in_force(asked: search.Filter) -> list[tuple[str, str, str]]:
    """Each filter but the search: its name in the address, its label and its value."""
    filters = [
        ("player", _("Player"), asked.player),
        ("opponent", _("Against"), asked.opponent),
        ("club", _("Club"), asked.club),
        ("tournament", _("Tournament"), asked.tournament),
        ("kind", _("Kind"), asked.kind and Kind(asked.kind).label),
        ("since", _("From"), asked.since and date_format(asked.since, _("j M Y"))),
        ("until", _("To"), asked.until and date_format(asked.until, _("j M Y"))),
    ]
    return [(name, label, str(value)) for name, label, value in filters if value]


def players(asked: search.Filter) -> list[tuple[Player, date]]:
    """Those whom the search finds, each with the day of their latest match."""
    if not asked.words or (asked.player and asked.opponent):
        return []
    return [
        (one, models.day_of_id(vars(one)["latest"])) for one in search.players(asked, MOST_PLAYERS)
    ]
