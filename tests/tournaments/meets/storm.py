"""Desks that do anything at all to a meet, and what must hold whatever they do."""

from contextlib import suppress

from django.db import transaction

from scoring.draws import Outcome
from scoring.draws.ties import PRESETS
from scoring.laws import RefusedError
from scoring.tournaments import locks
from scoring.tournaments.entries import roster
from scoring.tournaments.hall import calls, tables
from scoring.tournaments.programme import Programme
from scoring.tournaments.stages import draws, lineups, results
from scoring.tournaments.stages.results import Score, ScoresError
from tests.tournaments.cast import BY, Championship, plan, won_by

PEOPLE = [f"P{number}" for number in range(12)]


def new_meet(dice, club=None):
    hall = Championship(dice.randint(2, 5), club)
    kinds = ["knockout", "round_robin", "swiss", "double_elimination"]
    pairs, squads = dice.sample(PEOPLE, 6), dice.sample(PEOPLE, 9)
    for name, entries, more in [
        ("Singles", dice.sample(PEOPLE, 5), {}),
        ("Doubles", ["&".join(pairs[n::3]) for n in range(3)], {}),
        (
            "Teams",
            [f"T{n}:{','.join(squads[n::3])}" for n in range(3)],
            {"tie": PRESETS["schools"]},
        ),
    ]:
        hall.event(name, " ".join(entries), plan(dice.choice(kinds), rounds=2), **more).publish()
    return hall


def name_both(tournament, tie):
    for team in filter(None, (tie.a, tie.b)):
        first, *pair = team.player_ids
        lineups.give(tournament, BY, tie.pk, team.pk, [[first], pair, [first]], confirmed=True)


def publish_next(programme):
    if programme.upcoming:
        stage, number = programme.upcoming
        draw = draws.preview(programme.tournament, BY, stage.pk, number)
        draws.publish(programme.tournament, BY, draw.pk, confirmed=True)


def do_anything(hall, dice):
    """From what it read a moment ago, which another desk may since have changed."""
    programme = Programme(dice.choice(list(hall.meet.events.order_by("pk"))))
    at = programme.tournament, BY
    every = [fixture for fixture in programme.all_fixtures if None not in fixture.sides]
    seated = [fixture for fixture in every if fixture.at_table]
    entry, any_ = dice.choice(list(programme.entries)), dice.choice(every or programme.fixtures)
    odd = [
        Score(Outcome.UNPLAYED),
        Score(Outcome.WALKOVER, winner=0),
        Score(Outcome.DOUBLE_FORFEIT),
    ]

    def enter(fixture, score):
        results.enter(*at, {fixture.pk: score}, confirmed=True)

    jobs = [
        *[lambda: enter(dice.choice(seated or [any_]), won_by(dice.randrange(2)))] * 5,
        *[lambda: name_both(at[0], any_.tie or any_)] * 4 * bool(at[0].tie),
        lambda: enter(any_, won_by(dice.randrange(2))),
        lambda: enter(any_, dice.choice(odd)),
        lambda: roster.withdraw(*at, entry, confirmed=True),
        lambda: roster.bring_back(*at, entry, confirmed=True),
        lambda: calls.put_off(*at, any_.pk),
        lambda: calls.call(*at, any_.pk, dice.randint(1, 4), overrule=True),
        lambda: calls.play_next(*at, any_.pk),
        lambda: tables.set_tables(*at, dice.randint(1, 5)),
        lambda: draws.withdraw(*at, any_.round.draw_id, confirmed=True),
        lambda: draws.restore(*at, any_.round.draw_id, confirmed=True),
        lambda: publish_next(programme),
    ]
    with suppress(RefusedError, ScoresError):
        dice.choice(jobs)()


@transaction.atomic
def check(hall):
    """Nobody is at two tables, no table has two matches, and none is idle without need."""
    meet, events = locks.hold(hall.meet)
    matches = [fixture for event in events.values() for fixture in Programme(event).all_fixtures]
    seated = [fixture for fixture in matches if fixture.at_table]
    playing = [pk for fixture in seated for pk in fixture.player_ids]
    free = {table.number for table in meet.tables.all()} - {fixture.table for fixture in seated}
    assert len(playing) == len(set(playing))
    assert len(seated) + len(free) == meet.tables.count()
    assert all(fixture.needs_table for fixture in seated)
    could = [f for f in matches if f.needs_table and set(playing).isdisjoint(f.player_ids)]
    assert not (free and could)


def finish(hall):
    """With only what a desk is prompted to do. A result is taken from a table, and nowhere else."""
    for event in hall.meet.events.all():
        for entry in event.entries.filter(withdrawn=True):
            roster.bring_back(event, BY, entry.pk, confirmed=True)
    while events := list(hall.meet.events.filter(finished=False)):
        seq = hall.meet.seq
        for programme in map(Programme, events):
            carry_on(programme)
        assert hall.meet.seq > seq, "a dead end"


def carry_on(programme):
    at = programme.tournament, BY
    if not programme.outstanding:
        publish_next(programme)
    for fixture in programme.outstanding:
        if fixture.is_tie and fixture.to_play and not fixture.parts:
            name_both(at[0], fixture)
    to_play = [f for f in programme.matches if f.to_play and not f.off_the_programme]
    for fixture in to_play:
        if fixture.put_off:
            calls.call(*at, fixture.pk)
    if scores := {fixture.pk: won_by(0) for fixture in to_play if fixture.at_table}:
        results.enter(*at, scores, confirmed=True)
