"""A table's overlay, which follows whatever is played there.

Its page has one stream at a time. The table's says what is there and, while that has a card, names
the match's. The match's sends the score alone, and an empty frame once it has left the table.
"""

from collections.abc import Callable
from zlib import crc32

from django.utils.translation import gettext_lazy as _

from scoring.draws import Outcome
from scoring.live import Frame
from scoring.matches import access
from scoring.matches.models import Match
from scoring.matches.pages.scoreboard import score_frame
from scoring.sharing.scorelines import billing_of
from scoring.tournaments.models import Fixture, Meet
from scoring.tournaments.pages.hall import HallMatch, hall_board
from scoring.tournaments.pages.noticeboard import compact

ENDINGS = {
    Outcome.WALKOVER: _("Walkover"),
    Outcome.RETIRED: _("Retirement"),
    Outcome.DOUBLE_FORFEIT: _("Double forfeit"),
}


def table_frame(meet: Meet, number: int) -> Frame:
    """The match at the table or, until the next is called, the last one's result."""
    hall = hall_board(meet)
    shown = next((one for one in (*hall.now, *hall.played) if one.fixture.table == number), None)
    context: dict[str, object] = {"meet": meet, "number": number}
    if shown:
        context |= {"shown": shown, "sides": _sides(shown), "clubs": _clubs(shown.fixture)}
        context["ending"] = ENDINGS.get(Outcome(shown.fixture.outcome))
        if shown.fixture.at_table and (card := shown.fixture.match):
            context |= {"card": card.slug, "score": score_frame(access.umpired(card.slug)).data}
    return _frame(compact("sharing/_strap.html", context))


def match_follower(match: Match, number: int) -> Callable[[], Frame]:
    """For each stroke. The score reads the fixture anyway, so asking where it is costs no query."""
    afresh = access.follower(match)

    def frame() -> Frame:
        now = afresh()
        fixture = getattr(now, "fixture", None)
        here = fixture and fixture.at_table and fixture.table == number
        return _frame(score_frame(now).data if here else "")

    return frame


def _frame(html: str) -> Frame:
    """Numbered by what it says, since no one count goes up with all that it shows."""
    return Frame(crc32(html.encode()), html)


def _sides(shown: HallMatch) -> list[dict[str, object]]:
    return [
        {"players": entry.shown_names if entry else [], "scores": scores, "won": won}
        for entry, scores, won in shown.sides
    ]


def _clubs(fixture: Fixture) -> list[str]:
    """In a tie, the teams."""
    if fixture.tie:
        return [str(fixture.tie.a), str(fixture.tie.b)]
    return [billing_of(entry).club if entry else "" for entry in (fixture.a, fixture.b)]
