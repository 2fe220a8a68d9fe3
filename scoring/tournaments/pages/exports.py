"""What leaves the screen: spreadsheets, and sheets for the wall and the tables.

The browser sets the sheets, so every script comes out right.
"""

from collections.abc import Iterator
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext
from django.views.decorators.http import require_safe

from scoring.draws import Outcome, Row, TieBreak
from scoring.draws.ranking import NET_COUNTS
from scoring.players.roles import may_organise
from scoring.tournaments.models import Fixture, Meet, Tournament
from scoring.tournaments.namesakes import club_of
from scoring.tournaments.pages import leagues, pairings, standings
from scoring.tournaments.pages.noticeboard import EntryName, Noticeboard, noticeboard
from scoring.tournaments.permissions import meet_organisers_only, organisers_only
from scoring.web import addresses, spreadsheets

#: The lines for a game on a card, where boards have no limit or a high one.
MOST_LINES = 14


def _figures(board: Noticeboard) -> list[str]:
    teams = board.tournament.tie is not None
    unused = {TieBreak.NET_AMONG_TIED}.difference(*(s.plan.scoring.order for s in board.standings))
    unused |= set() if teams else set(NET_COUNTS)
    return ["points", *(key for key in TieBreak if key not in unused)]


def _headings(board: Noticeboard) -> spreadsheets.Cells:
    counts = [
        _("Played"),
        pgettext("how many matches", "Drawn"),
        pgettext("how many matches", "Lost"),
    ]
    figures = [column.label for column in standings.columns(_figures(board))]
    return [_("Rank"), _("Name"), _("Club"), _("Country"), *figures, *counts]


def _line(board: Noticeboard, rank: int, name: EntryName, row: Row | None) -> spreadsheets.Cells:
    keys = *_figures(board), "played", "draws", "losses"
    figures = [getattr(row, key) if row else None for key in keys]
    return [rank, name.plain, name.club, name.country, *figures]


def _standings_rows(board: Noticeboard) -> Iterator[spreadsheets.Cells]:
    yield [_("Stage"), _("Group"), *_headings(board)]
    for stage in standings.by_stage(board):
        for table in stage.tables:
            for line in table.lines:
                yield [str(stage.stage), table.group, *_line(board, line.rank, line.name, line.row)]


def _ranking_rows(board: Noticeboard) -> Iterator[spreadsheets.Cells]:
    yield _headings(board)
    for place in board.ranking:
        yield _line(board, place.rank, board.names[place.entry.pk], place.row)


def _results_rows(board: Noticeboard) -> Iterator[spreadsheets.Cells]:
    most = max((len(fixture.games) for fixture in _with_parts(board.fixtures)), default=0)
    games = spreadsheets.score_headings(most)
    where = [_("Stage"), _("Round"), _("Group"), _("Table")]
    clubs = [_("Club A"), _("Club B")]  # last, so that the released columns keep their places
    league = board.programme.league
    annulled = board.programme.annulled(league.stage) if league else set()
    last = [*clubs, _("Played on"), _("Annulled")] if league else clubs
    yield [*where, _("Side A"), _("Side B"), _("Outcome"), _("Winner"), *games, *last]
    outcomes = {
        Outcome.UNPLAYED: _("Not yet played"),
        Outcome.PLAYED: pgettext("how a match ended", "Played"),
        Outcome.BYE: _("Bye"),
        Outcome.WALKOVER: _("Walkover"),
        Outcome.DOUBLE_FORFEIT: _("Double forfeit"),
        Outcome.RETIRED: _("Retirement"),
    }
    for part in board.rounds:
        for fixture in (f for f in _with_parts(board.by_round[part]) if any(f.sides)):
            names = [board.name_of(side).plain if side else "" for side in (fixture.a, fixture.b)]
            winner = "" if fixture.winner is None else names[fixture.winner]
            where = [str(part.draw.stage), str(part), pairings.group_of(fixture)]
            scores = [score for game in fixture.games for score in game]
            outcome = fixture.ending.won if fixture.ending else outcomes[Outcome(fixture.outcome)]
            if fixture.shoot_outs and fixture.outcome == Outcome.PLAYED:
                outcome = _("Played, with a shoot-out")
            blanks = [None] * (2 * most - len(scores))
            clubs = [club_of(side) if side else "" for side in (fixture.a, fixture.b)]
            void = fixture.in_league and annulled.intersection((fixture.tie or fixture).sides)
            dated = [fixture.played_on, _("Yes") if void else ""] if league else []
            yield [*where, fixture.table, *names, outcome, winner, *scores, *blanks, *clubs, *dated]


def _with_parts(fixtures: list[Fixture]) -> list[Fixture]:
    every = (one for fixture in fixtures for one in (fixture, *fixture.parts))
    return [one for one in every if not (one.skipped or one.set_aside)]


SHEETS = {
    "standings": (gettext_lazy("Standings"), _standings_rows),
    "ranking": (gettext_lazy("Ranking"), _ranking_rows),
    "results": (gettext_lazy("Results"), _results_rows),
}


@require_safe
def export(request: HttpRequest, slug: str, sheet: str, kind: str) -> HttpResponse:
    if sheet not in SHEETS or kind not in spreadsheets.TYPES:
        raise Http404
    board, (label, rows) = noticeboard(slug), SHEETS[sheet]
    content = board.once(
        (sheet, kind), lambda: spreadsheets.write(kind, str(label), list(rows(board)))
    )
    return spreadsheets.download(kind, f"{slugify(board.tournament.name) or slug}-{sheet}", content)


def _sheet(request: HttpRequest, name: str, board: Noticeboard, **context: Any) -> HttpResponse:
    context |= {"board": board, "tournament": board.tournament}
    return render(request, f"tournaments/print/{name}.html", context)


@require_safe
def print_index(request: HttpRequest, slug: str) -> HttpResponse:
    board = noticeboard(slug)
    rounds = [
        (part, board.title(part), board.in_play and any(f.to_play for f in board.by_round[part]))
        for part in board.rounds
    ]
    return _sheet(
        request,
        "index",
        board,
        current=[row for row in rounds if row[0] == board.current],
        others=[row for row in rounds if row[0] != board.current],
        has_bracket=any(draw.has_tree for draw in board.draws),
        exports=[(key, label) for key, (label, _rows) in SHEETS.items()],
        may_organise=may_organise(request, board.tournament.club),
    )


@require_safe
def print_pairings(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    board = noticeboard(slug)
    part = board.round(pk)
    context = pairings.of_round(board, part)
    context |= {
        "pairings": [one for shown in context["pairings"] for one in (shown, *shown.parts)],
        "by_name": pairings.by_name(board, part),
        "resting": pairings.resting(board, part),
    }
    return _sheet(request, "pairings", board, title=board.title(part), **context)


@require_safe
def print_bracket(request: HttpRequest, slug: str) -> HttpResponse:
    board = noticeboard(slug)
    trees = [tree for draw in board.draws if draw.has_tree for tree in pairings.trees(board, draw)]
    sheets = [piece for tree in trees for piece in pairings.pieces(tree)]
    return _sheet(request, "bracket", board, sheets=sheets)


@require_safe
def print_cards(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    board = noticeboard(slug)
    part = board.round(pk)
    options, matches = part.options, _with_parts(board.by_round[part])
    matches = [f for f in matches if not (f.in_league and f.put_off)]
    return _sheet(
        request,
        "cards",
        board,
        title=board.title(part),
        rules=pairings.rules_of(part),
        pairings=pairings.by_table(board, [f for f in matches if f.to_play and not f.is_tie]),
        games=range(1, options.games + 1),
        # One more than the limit, for the extra board of a level game.
        boards=range(1, min((options.boards or MOST_LINES) + 1, MOST_LINES) + 1),
    )


@require_safe
def print_ranking(request: HttpRequest, slug: str) -> HttpResponse:
    board = noticeboard(slug)
    return _sheet(request, "ranking", board, **standings.ranking(board))


@require_safe
def print_cross_table(request: HttpRequest, slug: str) -> HttpResponse:
    board = noticeboard(slug)
    return _sheet(request, "cross_table", board, cross_tables=leagues.cross_tables(board))


@require_safe
def print_standings(request: HttpRequest, slug: str) -> HttpResponse:
    board = noticeboard(slug)
    return _sheet(request, "standings", board, standings=standings.by_stage(board))


@require_safe
@organisers_only
def print_codes(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return _codes(request, tournament.meet, reverse("tournaments:print", args=[tournament.slug]))


@require_safe
@meet_organisers_only
def print_meet_codes(request: HttpRequest, meet: Meet) -> HttpResponse:
    return _codes(request, meet, reverse("tournaments:meet_desk", args=[meet.slug]))


def _codes(request: HttpRequest, meet: Meet, back: str) -> HttpResponse:
    site = addresses.public_url(request, "/")
    urls = {t: addresses.public_url(request, t.code_url) for t in meet.tables.all()}
    context = {
        "tournament": meet,
        "back": back,
        "codes": [(table, url, addresses.qr_code(url)) for table, url in urls.items()],
        "host": urlsplit(site).netloc,
        "loopback": addresses.is_loopback(site),
        "may_change": _is_a_laptops(urlsplit(site).hostname or ""),
    }
    return render(request, "tournaments/print/codes.html", context)


def _is_a_laptops(host: str) -> bool:
    """A bare number, or a name that only this network knows."""
    try:
        ip_address(host)
    except ValueError:
        return "." not in host or host.endswith((".local", ".lan", ".home.arpa"))
    return True
