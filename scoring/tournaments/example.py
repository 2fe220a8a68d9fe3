"""An example club, made up and played out through the same functions as a real one."""

from dataclasses import replace
from datetime import timedelta
from itertools import product
from random import Random
from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from scoring.laws import match as laws
from scoring.matches import log
from scoring.matches.models import Match, Recording
from scoring.players.clubs import found_club
from scoring.players.models import Club, Player
from scoring.tournaments import cards, drawing, entering, organising, results
from scoring.tournaments.changing import changing
from scoring.tournaments.models import Fixture, Program, Tournament
from scoring.tournaments.plans import Format, Plan, Seeding
from scoring.tournaments.programme import Programme

BY = Program.EXAMPLE
UMPIRE = "Example umpire"
COLOURS = "Amber", "Indigo", "Jade", "Scarlet", "Silver"
PIECES = "Striker", "Pocket", "Rebound", "Thumb", "Baseline"
TEAMS = "North Pocket", "South Pocket", "East Pocket", "West Pocket"


@transaction.atomic
def club() -> tuple[Club, bool]:
    """The example club, and whether it had to be made."""
    if found := Club.objects.filter(example=True).first():
        return found, False
    made, dice = found_club("Example Carrom Club", None, example=True), Random(25)
    names = [" ".join(name) for name in product(COLOURS, PIECES)]
    dice.shuffle(names)
    players = Player.objects.bulk_create(
        Player(name=name, club=made, plays_for=dice.choice(TEAMS), seed=seed)
        for seed, name in enumerate(names, start=1)
    )
    _finished(made, players[:16], dice)
    _running(made, players, dice)
    return made, True


def _finished(club: Club, players: list[Player], dice: Random) -> None:
    groups = replace(Plan.usual(Format.GROUPS), groups=4)
    knockout = replace(Plan.usual(Format.KNOCKOUT), third_place=True, best_of_three_from=0)
    cup = _open(club, "Example Cup", 7, [groups, knockout], players)
    while Programme(cup).upcoming:
        _publish(cup)
        while ready := _at_tables(cup):
            if ready[0].round.depth in (0, 1):
                _umpire(cup, ready[0], dice)
            else:
                _type_in(cup, ready, dice)


def _running(club: Club, players: list[Player], dice: Random) -> None:
    swiss = replace(Plan.usual(Format.SWISS), seeding=Seeding.LOT)
    knockout = replace(Plan.usual(Format.KNOCKOUT), takes=4)
    event = _open(club, "Example Open", 0, [swiss, knockout], players)
    for _round in range(3):
        _publish(event)
        _type_in(event, _at_tables(event), dice)
    _publish(event)
    ready = _at_tables(event)
    _umpire(event, ready[0], dice, boards=4)
    _umpire(event, ready[1], dice)
    _umpire(event, ready[2], dice, boards=2)
    _type_in(event, ready[3::3], dice)
    organising.start_clock(event, BY, minutes=45)


def _open(
    club: Club, name: str, days_ago: int, plans: list[Plan], players: list[Player]
) -> Tournament:
    details = organising.Details(name, timezone.localdate() - timedelta(days_ago), "Example Hall")
    tournament = organising.create(club, BY, details, plans, tables=len(players) // 2)
    entering.enter(tournament, BY, [[player] for player in players], checked_in=True)
    return tournament


def _publish(tournament: Tournament) -> None:
    upcoming = Programme(tournament).upcoming
    assert upcoming
    drawing.publish(tournament, BY, drawing.preview(tournament, BY, upcoming[0].pk, upcoming[1]).pk)


def _at_tables(tournament: Tournament) -> list[Fixture]:
    return [fixture for fixture in Programme(tournament).outstanding if fixture.at_table]


def _winner(fixture: Fixture, dice: Random) -> int:
    """Whoever was entered first is the stronger, and wins two times in three."""
    assert fixture.a_id
    assert fixture.b_id
    return int((fixture.a_id > fixture.b_id) == (dice.random() < 2 / 3))


def _type_in(tournament: Tournament, fixtures: list[Fixture], dice: Random) -> None:
    scores = {}
    for fixture in fixtures:
        less = dice.randrange(3, 23)
        game = (less, 25) if _winner(fixture, dice) else (25, less)
        scores[fixture.pk] = results.Score(games=(game,))
    results.enter(tournament, BY, scores)


def _umpire(tournament: Tournament, fixture: Fixture, dice: Random, boards: int = 0) -> None:
    """Record it board by board and sign its card, or else stop after so many `boards`."""
    with changing(tournament, BY) as desk:
        own = desk.own(desk.programme.fixtures, fixture.pk, "fixture")
        match = cards.match_for(desk, own, cards.Toss(dice.randrange(2)), UMPIRE, Recording.BOARDS)
    while not match.state.over:
        if boards and match.seq == boards:
            return
        side = _winner(fixture, dice)
        board = laws.BoardResult(side, men=dice.randint(1, 3 if boards else 7), queen=side)
        match = _record(match, "board", board)
    _record(match, "sign_off", laws.SignOff(UMPIRE))


def _record(match: Match, kind: str, action: log.Action) -> Match:
    entry = log.Entry(uuid4(), match.seq + 1, kind, action)
    return log.record(match, entry, log.Author(UMPIRE)).match
