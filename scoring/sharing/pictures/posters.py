"""What a link's preview says of a match, an event, a meet or a series.

A poster is made from what the public page is made from, and is only values: equal posters are the
same picture, and a corrected result is another.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

import msgspec
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.draws import Outcome
from scoring.laws.words import listed
from scoring.matches.models import Match
from scoring.players.models import Club
from scoring.series import figures
from scoring.series.standings import SeriesTable
from scoring.sharing import logos, press, scorelines
from scoring.sharing.scorelines import Billing, Scoreline, billing_of
from scoring.tournaments.models import Meet, Tournament
from scoring.tournaments.pages.noticeboard import Noticeboard
from scoring.web.text import isolate

#: As many as can be read in a chat's thumbnail.
MOST_ROWS, MOST_IN_WORDS = 5, 3


@dataclass(frozen=True, slots=True)
class PosterRow:
    name: str
    #: Under the name, or beside it where rows are many.
    note: str = ""
    place: str = ""
    figures: tuple[str, ...] = ()
    #: A winner, or a leader.
    first: bool = False


@dataclass(frozen=True, slots=True)
class Poster:
    title: str
    #: Under the title: where, when, or in what round.
    about: str = ""
    #: What the rows are.
    caption: str = ""
    rows: tuple[PosterRow, ...] = ()
    #: The rows in words, for the preview's text and for those who cannot see the picture.
    summary: str = ""
    #: Their digests.
    logos: tuple[str, ...] = ()

    @property
    def digest(self) -> str:
        return sha256(msgspec.json.encode(self)).hexdigest()[:20]


def of_match(match: Match) -> Poster:
    day = date_format(match.created_at.astimezone(match.zone), _("j F Y"))
    untitled = match.get_kind_display() if match.simulated_board else _("Carrom match")
    poster = Poster(isolate(match.title or untitled), _joined(isolate(match.round), day))
    if match.solo:
        name, status = isolate(str(match)), match.get_status_display()
        rows = (PosterRow(name),)
        return replace(poster, caption=status, rows=rows, summary=_joined(name, status))
    line = scorelines.of_match(match)
    caption = _how_it_stands(match, line)
    poster = replace(poster, caption=caption, rows=_sides(line), summary=str(line))
    fixture = getattr(match, "fixture", None) if match.club_id else None
    return _branded(poster, fixture.tournament) if fixture else poster


def of_event(event: Tournament) -> Poster:
    board = press.board_of(event)
    return _branded(board.once("poster", lambda: _of_board(board)), event)


def of_meet(meet: Meet) -> Poster:
    """Its champions, or until it has one, its events."""
    boards = press.boards_of(meet)
    if won := [board for board in boards if board.champions]:
        caption = _("Champions") if won == boards else _("Champions so far")
        rows, said = [], []
        for board in won:
            event, best = isolate(board.tournament.name), list(map(billing_of, board.champions))
            rows.append(PosterRow(", ".join(one.name for one in best), event, first=True))
            winners = listed(best)
            said.append(_("{event}: {champion}").format(event=event, champion=winners))
    else:
        caption = _("Events")
        rows = [PosterRow(isolate(board.tournament.name), _entries(board)) for board in boards]
        said = [row.name for row in rows]
    poster = Poster(
        isolate(meet.name),
        press.dateline(meet),
        _with_the_rest(caption, len(rows)),
        tuple(rows[:MOST_ROWS]),
        "; ".join(said[:MOST_ROWS]),
    )
    return _branded(poster, meet)


def of_series(table: SeriesTable) -> Poster:
    series, rows = table.series, table.rows
    places = [
        (
            row.rank,
            Billing(
                tuple(row.shown_names), tuple(one.plays_for or one.country for one in row.people)
            ),
            figures.shown(row.line.total),
        )
        for row in rows[:MOST_ROWS]
    ]
    played = ngettext(
        "After {played} of {count} event", "After {played} of {count} events", len(table.legs)
    )
    caption = played.format(played=len(table.orders), count=len(table.legs))
    poster = of_ranking(isolate(series.name), isolate(series.club.name), caption, places, len(rows))
    return _branded(poster, series.club)


def of_ranking(
    title: str, about: str, caption: str, places: Sequence[tuple[int, Billing, str]], count: int
) -> Poster:
    """`places` are the first of `count`: each a rank, who holds it, and any figure of theirs."""
    rows = tuple(
        PosterRow(who.name, _note(who), str(rank), (figure,) if figure else (), rank == 1)
        for rank, who, figure in places[:MOST_ROWS]
    )
    said = (f"{rank}. {who} {figure}".strip() for rank, who, figure in places[:MOST_IN_WORDS])
    summary = _("{round}: {result}").format(round=caption, result="; ".join(said))
    return Poster(title, about, _with_the_rest(caption, count), rows, summary if rows else "")


def _of_board(board: Noticeboard) -> Poster:
    """Its final ranking, or its table so far. A bracket or groups show their latest round."""
    event, rounds = board.tournament, press.latest_first(board)
    title, about = press.full_name(event), press.dateline(event)
    if board.champions:
        return of_ranking(title, about, _("Final ranking"), _places(board), len(board.ranking))
    if not rounds:
        return Poster(title, about, rows=(PosterRow(_entries(board)),), summary=_entries(board))
    if len(tables := board.standings.get(rounds[0].draw.stage, [])) == 1:
        entries, [table] = board.programme.entries, tables
        places = [(r.rank, billing_of(entries[r.id]), str(r.points)) for r in table[:MOST_ROWS]]
        return of_ranking(title, about, _("Standings"), places, len(table))
    lines = [line for group in press.results_of(board, rounds[0]).values() for line in group]
    name, said = board.title(rounds[0]), "; ".join(map(str, lines[:MOST_IN_WORDS]))
    rows = _sides(lines[0]) if len(lines) == 1 else tuple(map(_in_a_row, lines[:MOST_ROWS]))
    summary = _("{round}: {result}").format(round=name, result=said)
    return Poster(title, about, _with_the_rest(name, len(lines)), rows, summary)


def _places(board: Noticeboard) -> list[tuple[int, Billing, str]]:
    """With points only where the page has them: beside a bracket they would mislead."""
    by_table = len({draw.stage for draw in board.draws}) == 1 and board.standings
    return [
        (one.rank, billing_of(one.entry), str(one.row.points) if by_table and one.row else "")
        for one in board.ranking[:MOST_ROWS]
    ]


def _sides(line: Scoreline) -> tuple[PosterRow, ...]:
    """A star marks a shoot-out that was won, as on the match's page."""
    score = line.score
    shoot_outs = dict(enumerate(score.shoot_outs))
    return tuple(
        PosterRow(
            who.name,
            _note(who),
            figures=tuple(
                f"{game[side]}*" if shoot_outs.get(number) == side else str(game[side])
                for number, game in enumerate(score.games)
            ),
            first=score.winner == side,
        )
        for side, who in enumerate(line.sides)
    )


def _in_a_row(line: Scoreline) -> PosterRow:
    one, other = (replace(side, clubs=()) for side in line.sides)
    return PosterRow(str(replace(line, sides=(one, other), parts=())))


def _how_it_stands(match: Match, line: Scoreline) -> str:
    if line.score.outcome is Outcome.UNPLAYED:
        return match.get_status_display()
    if match.ending and not match.desk_result:
        return match.ending.won
    return {
        Outcome.WALKOVER: _("Walkover"),
        Outcome.RETIRED: _("Won by retirement"),
        Outcome.DOUBLE_FORFEIT: _("Double forfeit"),
    }.get(line.score.outcome, _("Match drawn") if line.score.winner is None else _("Final score"))


def _branded(poster: Poster, by: Club | Meet | Tournament) -> Poster:
    """Made-up results say so wherever they go."""
    club = by if isinstance(by, Club) else by.club
    about = _joined(poster.about, _("Example: made-up players") if club.example else "")
    return replace(poster, about=about, logos=tuple(logo.digest for logo in logos.shown(by)))


def _entries(board: Noticeboard) -> str:
    count = sum(not name.entry.withdrawn for name in board.names.values())
    return ngettext("{count} entry", "{count} entries", count).format(count=count)


def _with_the_rest(caption: str, count: int) -> str:
    """So that a picture never passes for the whole list."""
    shown = _("first {shown} of {count}").format(shown=MOST_ROWS, count=count)
    return _joined(caption, shown if count > MOST_ROWS else "")


def _note(who: Billing) -> str:
    return _joined(*map(isolate, dict.fromkeys((who.club, who.tag))))


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
