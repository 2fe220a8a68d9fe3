"""Standings, ranking and results for a spreadsheet."""

from collections.abc import Iterator

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from scoring.draws import Outcome, Row, TieBreak
from scoring.tournaments.pages import pairings, tables
from scoring.tournaments.pages.names import Name
from scoring.tournaments.pages.noticeboard import Noticeboard, noticeboard
from scoring.web import spreadsheets
from scoring.web.spreadsheets import Cells, score_headings


def _headings() -> Cells:
    counts = [_("Played"), _("Drawn"), _("Lost")]
    figures = [column.label for column in tables.columns(list(TieBreak))]
    return [_("Rank"), _("Name"), _("Club"), _("Country"), *figures, *counts]


def _line(rank: int, name: Name, row: Row | None) -> Cells:
    keys = "points", *TieBreak, "played", "draws", "losses"
    figures = [getattr(row, key) if row else None for key in keys]
    return [rank, name.plain, name.club, name.country, *figures]


def standings(board: Noticeboard) -> Iterator[Cells]:
    yield [_("Stage"), _("Group"), *_headings()]
    for stage in tables.standings(board):
        for table in stage.tables:
            for line in table.lines:
                yield [str(stage.stage), table.group, *_line(line.rank, line.name, line.row)]


def ranking(board: Noticeboard) -> Iterator[Cells]:
    yield _headings()
    for place in board.ranking:
        yield _line(place.rank, board.names[place.entry.pk], place.row)


def results(board: Noticeboard) -> Iterator[Cells]:
    most = max((len(fixture.games) for fixture in board.fixtures), default=0)
    games = score_headings(most)
    where = [_("Stage"), _("Round"), _("Group"), _("Table")]
    yield [*where, _("Side A"), _("Side B"), _("Outcome"), _("Winner"), *games]
    outcomes = {
        Outcome.UNPLAYED: _("Not yet played"),
        Outcome.PLAYED: _("Played"),
        Outcome.BYE: _("Bye"),
        Outcome.WALKOVER: _("Walkover"),
        Outcome.DOUBLE_FORFEIT: _("Double forfeit"),
        Outcome.RETIRED: _("Retirement"),
    }
    for part in board.rounds:
        for fixture in (f for f in board.by_round[part] if any(f.sides)):
            names = [board.names[pk].plain if pk else "" for pk in fixture.sides]
            winner = "" if fixture.winner is None else names[fixture.winner]
            where = [str(part.draw.stage), str(part), pairings.group_of(fixture)]
            scores = [score for game in fixture.games for score in game]
            outcome = fixture.ending.won if fixture.ending else outcomes[Outcome(fixture.outcome)]
            if fixture.shoot_outs and fixture.outcome == Outcome.PLAYED:
                outcome = _("Played, with a shoot-out")
            blanks = [None] * (2 * most - len(scores))
            yield [*where, fixture.table, *names, outcome, winner, *scores, *blanks]


SHEETS = {
    "standings": (gettext_lazy("Standings"), standings),
    "ranking": (gettext_lazy("Ranking"), ranking),
    "results": (gettext_lazy("Results"), results),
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
