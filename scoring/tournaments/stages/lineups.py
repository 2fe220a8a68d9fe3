"""Who plays which match of a tie. Once both teams have said, `settlement` makes the matches."""

from collections.abc import Sequence

from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from scoring.draws.ties import Repeats, TieFormat
from scoring.laws import RefusedError
from scoring.tournaments.changes import Desk, changing
from scoring.tournaments.models import Entry, Fixture, Program, Tournament
from scoring.tournaments.programme import Programme
from scoring.tournaments.trail import By, fact

#: For each match of the tie, the ids of its players. With none, it is conceded.
Sides = Sequence[Sequence[int]]


def give(
    tournament: Tournament, by: By, tie_id: int, entry: int, sides: Sides, confirmed: bool = False
) -> None:
    """The desk's. It can also correct one, but for a match that has a card."""
    with changing(tournament, by, confirmed, cautious=True) as desk:
        _give(desk, desk.own(desk.programme.fixtures, tie_id, "fixture"), entry, sides)


def give_as_captain(
    tournament: Tournament, key: str, tie_id: int, entry: int, sides: Sides
) -> None:
    """It can be changed until the other team's is in."""
    with changing(tournament, Program.CAPTAIN) as desk:
        if not is_captain(desk.programme.entries.get(entry), key):
            raise RefusedError("key", _("This link has been replaced. Ask the desk for yours."))
        tie = desk.own(desk.programme.fixtures, tie_id, "fixture")
        if lineup_of(desk.programme, tie, entry) == [tuple(side) for side in sides]:
            return
        if tie.parts or tie.decided:
            message = _("This tie’s line-ups are final. Only the desk can change one now.")
            raise RefusedError("sides", message)
        _give(desk, tie, entry, sides)


def is_captain(team: Entry | None, key: str) -> bool:
    return bool(team and team.key and constant_time_compare(key, team.key))


def lineup_of(programme: Programme, tie: Fixture, entry: int) -> list[tuple[int, ...]] | None:
    """Secret until both are in."""
    fielded = tie.lineups.get(str(entry))
    return fielded and [programme.sides[pk].player_ids if pk else () for pk in fielded]


def _give(desk: Desk, tie: Fixture, entry_id: int, sides: Sides) -> None:
    tie_format, team = desk.tournament.tie_format, desk.programme.entries.get(entry_id)
    if tie_format is None:
        raise RefusedError("fixture", _("This event is not for teams."))
    if team is None or entry_id not in tie.sides or tie.off_the_programme:
        raise RefusedError("entry", _("That team is not in that tie now. Reload the page."))
    _check(tie_format, team, sides)
    fielded = [_fielded(team, side) for side in sides]
    for part, now in zip(tie.parts, fielded, strict=False):
        if now == part.sides[tie.sides.index(entry_id)] or not part.has_play:
            continue
        if part.match_id:
            message = _("{fixture} has a card, so its players stay.").format(fixture=part)
            raise RefusedError("sides", message)
        if now is None:
            message = _("{fixture} has a result. Change that instead.").format(fixture=part)
            raise RefusedError("sides", message)
        desk.consequences.append(fact("other_players", fixture=part))
    tie.lineups[str(entry_id)] = fielded
    tie.save()
    desk.done.append(fact("lineup", fixture=tie, entry=team))


def _check(tie_format: TieFormat, team: Entry, sides: Sides) -> None:
    if len(sides) != len(tie_format.matches):
        message = _("A line-up has a side for each of the tie’s {count} matches.")
        raise RefusedError("sides", message.format(count=len(tie_format.matches)))
    if not any(sides):
        raise RefusedError("sides", _("Name somebody. If nobody has come, it is a walkover."))
    squad = {player.pk: player for player in team.players}
    for number, (kind, side) in enumerate(zip(tie_format.matches, sides, strict=True), start=1):
        if side and not len(side) == len(set(side)) == kind.players:
            one, two = _("Match {number} needs one player."), _("Match {number} needs two players.")
            raise RefusedError("sides", (one, two)[kind.players - 1].format(number=number))
        if not squad.keys() >= set(side):
            message = _("Match {number} has somebody who is not in the squad of {team}.")
            raise RefusedError("sides", message.format(number=number, team=team))
    if twice := tie_format.overplayed(sides):
        message = _("{player} is named twice, and nobody plays twice in a tie.")
        if tie_format.repeats is Repeats.SAME_KIND:
            message = _("{player} is named for singles and doubles, and may play only one kind.")
        raise RefusedError("sides", message.format(player=squad[twice]))


def _fielded(team: Entry, side: Sequence[int]) -> int | None:
    """The id of the team's own entry for those players. A new pair gets one."""
    if not side:
        return None
    for one in team.fielded:
        if set(one.player_ids) == set(side):
            return one.pk
    pair = team.members.create(player_id=side[0], partner_id=side[1])
    team.fielded.append(pair)
    return pair.pk
