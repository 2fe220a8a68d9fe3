"""A filtered history as the rows of a spreadsheet."""

from dataclasses import replace

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from scoring.history import finding
from scoring.history.filters import Filter
from scoring.history.lines import Line, lines
from scoring.laws import RefusedError
from scoring.web.spreadsheets import Cells, score_headings

#: A workbook takes several times as long to write.
MOST = {"csv": 50_000, "xlsx": 10_000}
BATCH = 500
#: Up to here a file is quick to make, as one player’s or one tournament’s is.
SMALL = 1_000


def chosen(asked: Filter, kind: str) -> list[int]:
    """All that the filter finds, whatever page it is on."""
    found = finding.page(replace(asked, before=None, after=None), MOST[kind])
    if found.older is not None:
        message = _("{kind} holds {most} matches at most, and these are more. Choose fewer days.")
        most = number_format(MOST[kind], force_grouping=True)
        raise RefusedError("", message.format(kind=kind.upper(), most=most))
    return found.ids


def rows(ids: list[int], site: str) -> list[Cells]:
    """`site` goes before each address."""
    starts = range(0, len(ids), BATCH)
    listed = [line for start in starts for line in lines(ids[start : start + BATCH])]
    games = max((len(line.games) for line in listed), default=0)
    return [_headings(games), *(_row(line, games, site) for line in listed)]


def _headings(games: int) -> Cells:
    scores = score_headings(games)
    about = [_("Date"), _("Kind"), _("Club"), _("Event"), _("Round")]
    return [*about, _("Side A"), _("Side B"), _("Outcome"), _("Winner"), *scores, _("Address")]


def _row(line: Line, games: int, site: str) -> Cells:
    names = [*map(str, line.sides), "", ""][:2]
    winner = "" if line.winner is None or line.solo else names[line.winner]
    scores = [score for game in line.games for score in game]
    blanks = [None] * (2 * games - len(scores))
    about: Cells = [line.date, str(line.kind.label), line.club_name, line.event, line.round]
    return [*about, *names, line.remark or _("Played"), winner, *scores, *blanks, site + line.url]
