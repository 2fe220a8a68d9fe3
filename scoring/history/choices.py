"""What the list's form offers, and how the page names a filter that is in force."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Exists, OuterRef
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from scoring.history import finding, keys, profiles
from scoring.history.filters import Filter
from scoring.matches.models import Kind
from scoring.players.models import Club, Player
from scoring.tournaments.models import Tournament

MOST_OPTIONS = 60
MOST_PLAYERS = 6


@dataclass(frozen=True, slots=True)
class Menu:
    name: str
    label: str
    blank: str
    #: Each value with its label.
    options: dict[str, str]
    chosen: str


def menus(asked: Filter) -> list[Menu]:
    """Opponents are offered once there is a player, and tournaments once there is a club."""
    kinds = {kind.value: str(kind.label) for kind in Kind}
    found = [Menu("kind", _("Kind"), _("Any played by people"), kinds, asked.kind)]
    if asked.player:
        met = {str(one.id): one.name for one in profiles.rivals(asked.player, MOST_OPTIONS)}
        chosen = (str(asked.opponent.pk), asked.opponent.name) if asked.opponent else None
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


def in_force(asked: Filter) -> list[tuple[str, str, str]]:
    """Each filter but the search: its name in the address, its label and its value."""
    filters = [
        ("player", _("Player"), asked.player),
        ("opponent", _("Against"), asked.opponent),
        ("club", _("Club"), asked.club),
        ("tournament", _("Tournament"), asked.tournament),
        ("kind", _("Kind"), asked.kind and Kind(asked.kind).label),
        ("since", _("From"), asked.since and date_format(asked.since, "j M Y")),
        ("until", _("To"), asked.until and date_format(asked.until, "j M Y")),
    ]
    return [(name, label, str(value)) for name, label, value in filters if value]


def players(asked: Filter) -> list[tuple[Player, date]]:
    """Those whom the search finds, each with the day of their latest match."""
    if not asked.words or (asked.player and asked.opponent):
        return []
    return [(one, keys.day_of(vars(one)["latest"])) for one in finding.players(asked, MOST_PLAYERS)]
