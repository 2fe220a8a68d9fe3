from typing import Any

from django import template
from django.db.models import Count, QuerySet
from django.http import HttpRequest

from scoring.players.models import Club
from scoring.players.roles import organised_by
from scoring.tournaments import trail
from scoring.tournaments.desk.overview import ScoreLine
from scoring.tournaments.models import Meet, Tournament
from scoring.tournaments.pages.standings import StandingsLine
from scoring.web.templatetags.fragments import fragment

register = template.Library()
register.filter("lines", trail.lines)

MOST_DESKS = 3


@register.filter
def meets(club: Club) -> QuerySet[Meet]:
    own = club.meets.filter(implicit=False)
    return own.annotate(event_count=Count("events")).order_by("-date", "-pk")


@register.filter
def repeatable(club: Club) -> Tournament | None:
    return club.tournaments.filter(finished=True, imported_from="", meet__implicit=True).first()


@register.inclusion_tag("tournaments/_desks.html")
def desks(request: HttpRequest) -> dict[str, Any]:
    """The way back to the latest halls that the visitor is still running."""
    running = Tournament.objects.filter(finished=False, imported_from="")
    halls = Meet.objects.filter(club__in=organised_by(request), pk__in=running.values("meet"))
    return {"meets": halls.select_related("club")[:MOST_DESKS]}


@register.simple_tag
def boxes(line: ScoreLine) -> str:
    """Where a score is typed. A sheet is read again after every result, with few lines changed."""
    fixture, games = line.fixture, tuple(map(tuple, line.games))
    names = {"a": str(fixture.a), "b": str(fixture.b)}
    shown = {"pk": fixture.pk, "games": games, "ending": line.ending}
    return fragment("tournaments/desk/_boxes.html", **names, **shown)


@register.simple_tag
def standings_row(line: StandingsLine, record: object, own: object) -> str:
    """A result changes few rows of its own event's table, and none of another's."""
    row, name = line.row, line.name
    return fragment(
        "tournaments/pages/_row.html",
        rank=line.rank,
        shared=line.shared,
        name=name.link,
        origin=name.origin,
        own=name is own,
        through=line.through,
        withdrawn=name.entry.withdrawn,
        annulled=bool(row and row.annulled),
        record=(row.played, row.wins, row.draws, row.losses) if record and row else None,
        figures=tuple(line.figures),
    )
