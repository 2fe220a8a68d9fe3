"""Fixtures as the hall reads them, and where each entry should be."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby
from string import ascii_uppercase
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.draws import Outcome
from scoring.matches.pages.club_rules import club_rules
from scoring.tournaments.models import Fixture, Round
from scoring.tournaments.pages.names import Name
from scoring.tournaments.pages.noticeboard import Noticeboard
from scoring.tournaments.plans import Format
from scoring.web.text import isolate


@dataclass(slots=True)
class Side:
    name: Name | None
    #: Stands in for the name.
    blank: str
    won: bool
    scores: list[int]
    seed: int | None = None


@dataclass(slots=True)
class Pairing:
    fixture: Fixture
    sides: list[Side]
    #: How it stands, unless the score says so.
    state: str
    group: str
    #: Its scoreboard while it is played, and its card afterwards.
    url: str
    live: bool

    @property
    def score(self) -> str:
        return ", ".join(f"{first}–{second}" for first, second in self.fixture.games)


@dataclass(frozen=True, slots=True)
class Whereabouts:
    name: Name
    table: int | None
    text: str


def group_name(index: int) -> str:
    """Group A to Group Z, then Group AA."""
    letters = ["", *ascii_uppercase][index // 26] + ascii_uppercase[index % 26]
    return _("Group {letter}").format(letter=letters)


def pairing(board: Noticeboard, fixture: Fixture) -> Pairing:
    blank = _("Bye") if fixture.outcome == Outcome.BYE else _("To be decided")
    sides = [
        Side(
            board.names[pk] if pk else None,
            blank,
            fixture.winner == side,
            [game[side] for game in fixture.games],
        )
        for side, pk in enumerate(fixture.sides)
    ]
    match, url = fixture.match, ""
    live = match is not None and not match.final and not fixture.decided
    if match:
        page = "online:game" if fixture.online else "matches:scoreboard" if live else "matches:card"
        url = reverse(page, args=[match.slug])
    return Pairing(fixture, sides, state_of(fixture), group_of(fixture), url, live)


def group_of(fixture: Fixture) -> str:
    grouped = fixture.round.draw.stage.plan.format is Format.GROUPS
    return group_name(fixture.group) if grouped else ""


def shoot_outs_of(fixture: Fixture) -> str:
    one = len(fixture.games) == 1
    text = _("Shoot-out to {winner}") if one else _("Game {game}: shoot-out to {winner}")
    return " · ".join(
        text.format(game=game, winner=isolate(str(fixture.b if side else fixture.a)))
        for game, side in enumerate(fixture.shoot_outs, start=1)
        if side is not None
    )


def state_of(fixture: Fixture) -> str:
    if fixture.ending:
        return fixture.ending.won
    if fixture.decided:
        return {
            Outcome.PLAYED: _("Drawn") if fixture.winner is None else shoot_outs_of(fixture),
            Outcome.BYE: "",
            Outcome.WALKOVER: _("Walkover"),
            Outcome.DOUBLE_FORFEIT: _("Double forfeit"),
            Outcome.RETIRED: _("Won by retirement"),
        }[Outcome(fixture.outcome)]
    if fixture.tournament.imported_from:
        return _("No result")
    if fixture.card_waiting:
        return _("Card at the desk")
    if fixture.online:
        return _("Online")
    if fixture.put_off:
        return _("Put off")
    return _("Waiting for a table") if fixture.to_play and not fixture.at_table else ""


def by_table(board: Noticeboard, fixtures: list[Fixture]) -> list[Pairing]:
    """Those without a table follow, and byes come last."""
    ordered = sorted(fixtures, key=lambda f: (f.outcome == Outcome.BYE, not f.table, f.table))
    return [pairing(board, fixture) for fixture in ordered]


def by_name(board: Noticeboard, part: Round) -> list[tuple[Name, Pairing, Side]]:
    """Each entry of a round with its pairing and its opponent."""
    found = {}
    for one in by_table(board, board.by_round[part]):
        for pk, other in zip(one.fixture.sides, reversed(one.sides), strict=True):
            found[pk] = one, other
    return [(name, *found[pk]) for pk, name in board.names.items() if pk in found]


def elsewhere(board: Noticeboard, part: Round) -> list[Pairing]:
    """What other rounds have at the tables, since a free table takes any match that is ready."""
    return by_table(board, [f for f in board.fixtures if f.at_table and f.round != part])


def rules_of(part: Round) -> str:
    if program := part.draw.stage.tournament.imported_from:
        text = _("as recorded in {program}") if part.ranked else _("not yet in the standings")
        return text.format(program=program)
    return ", ".join([_("ICF Laws"), *club_rules(part.options)])


def of_round(board: Noticeboard, part: Round) -> dict[str, Any]:
    fixtures = board.by_round[part]
    played = sum(fixture.decided and fixture.outcome != Outcome.BYE for fixture in fixtures)
    return {
        "round": part,
        "rules": rules_of(part),
        "pairings": by_table(board, fixtures),
        "elsewhere": elsewhere(board, part) if part == board.current else [],
        "matches": played + len(board.outstanding.intersection(fixtures)),
        "played": played,
        "stages": [(s, list(parts)) for s, parts in groupby(board.rounds, lambda r: r.draw.stage)],
    }


def whereabouts(board: Noticeboard) -> list[Whereabouts]:
    own: dict[int | None, list[Fixture]] = defaultdict(list)
    for fixture in board.fixtures:
        for pk in fixture.sides:
            own[pk].append(fixture)
    return [where_is(board, name, own[pk]) for pk, name in board.names.items()]


def where_is(board: Noticeboard, name: Name, own: list[Fixture]) -> Whereabouts:
    to_come = [fixture for fixture in own if not (fixture.decided or fixture.card_waiting)]
    if to_come:
        fixture = min(to_come, key=lambda f: (not f.at_table, f.put_off))
        other = fixture.b_id if fixture.a_id == name.entry.pk else fixture.a_id
        said = _("{round}, against {opponent}.") if other else _("{round}, opponent to be decided.")
        text = said.format(round=fixture.round, opponent=other and board.names[other])
        table = fixture.table if fixture.at_table else None
        return Whereabouts(name, table, f"{text} {state_of(fixture)}".strip())
    if name.entry.withdrawn:
        text = _("Withdrawn.")
    elif not name.entry.checked_in:
        text = _("Not checked in. Go to the desk.")
    elif not own:
        text = _("Not drawn yet.")
    elif own[-1].outcome == Outcome.BYE and own[-1].round == board.current:
        text = _("{round}: a bye.").format(round=own[-1].round)
    else:
        text = _("No match to play now.")
    return Whereabouts(name, None, text)
