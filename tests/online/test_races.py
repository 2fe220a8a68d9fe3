"""Each race has one outcome, on either kind of database."""

from collections import Counter
from datetime import timedelta
from functools import partial
from uuid import uuid4

from django.utils import timezone

from scoring.laws import RefusedError
from scoring.matches.log import StaleError
from scoring.matches.models import Match
from scoring.players.models import Identity
from scoring.ratings.models import Change
from simulator.online import tasks
from simulator.online.lobby import invites, quick
from simulator.online.models import Duel, Origin, Pulse, Seeker
from simulator.online.play import actions, duels, outages
from simulator.online.terms import Terms
from simulator.physics import Strike
from tests.games.seat import NUDGE
from tests.services import races

RIVALS = 6
#: Milliseconds: it has fallen, it may go either way, it is far off.
FLAG_FALLS_IN = (0, 10, 40, 60_000)


def at_once(*works):
    """Whether each went through."""
    refusals = (RefusedError, StaleError)
    return [not isinstance(end, refusals) for end in races.at_once(*works, refusals=refusals)]


def people(count):
    return [Identity.objects.create() for _ in range(count)]


def strike(match, person, seq, uuid=None):
    return partial(actions.move, match, person, uuid or uuid4(), seq, Strike(**NUDGE))


def counting():
    """A rated game in which each has made two strikes."""
    both = people(2)
    match = duels.start_between(both, Terms().opening, "5+0", True, Origin.INVITE).match
    for seq, person in enumerate(both * 2, 1):
        strike(match, person, seq)()
    return match, both


def flag_falls_in(match, milliseconds):
    left = timedelta(milliseconds=milliseconds)
    match.duel.seats.filter(side=0).update(ready_at=timezone.now(), left=left)


def since_it_counted(match):
    return list(match.events.filter(seq__gt=4).values_list("type", flat=True))


def joiners_for_one_invite(_round):
    host, *rivals = people(1 + RIVALS)
    invite = invites.create(host, Terms())
    assert sum(at_once(*(partial(invites.accept, invite, rival) for rival in rivals))) == 1
    assert duels.in_play(host).count() == 1


def a_joiner_against_the_withdrawal(_round):
    host, guest = people(2)
    invite = invites.create(host, Terms())
    joined, withdrawn = at_once(
        partial(invites.accept, invite, guest), partial(invites.withdraw, invite)
    )
    assert joined != withdrawn
    assert duels.in_play(host).count() == joined


def a_strike_against_the_flag(round_):
    match, (first, _second) = counting()
    flag_falls_in(match, FLAG_FALLS_IN[round_])
    struck, *_ = at_once(strike(match, first, 5), *[partial(tasks.catch_up, match.pk)] * 2)
    assert since_it_counted(match) == (["strike"] if struck else ["concede"])
    assert Change.objects.filter(match=match).count() == (0 if struck else 2)
    assert struck == {0: False, 60_000: True}.get(FLAG_FALLS_IN[round_], struck)


def a_task_delivered_many_times(_round):
    match, _both = counting()
    flag_falls_in(match, 0)
    at_once(*[partial(tasks.catch_up, match.pk)] * RIVALS)
    assert since_it_counted(match) == ["concede"]
    assert [change.games for change in Change.objects.filter(match=match)] == [1, 1]


def one_strike_from_many_tabs_then_both_resign_and_both_want_a_rematch(_round):
    match, both = counting()
    assert all(at_once(*[strike(match, both[0], 5, uuid4())] * RIVALS))
    assert sum(at_once(*(partial(actions.resign, match, person) for person in both))) == 1
    assert since_it_counted(match) == ["strike", "concede"]
    assert all(at_once(*(partial(actions.offer_rematch, match, person) for person in both * 2)))
    assert duels.in_play(both[0]).get() == duels.all_duels().get(match=match).rematch


def a_crowd_at_quick_match_with_two_tabs_each(_round):
    crowd = people(RIVALS)
    games = Duel.objects.filter(seats__identity__in=crowd)
    for _asking in range(2 * RIVALS):
        at_once(*(partial(quick.seek, person) for person in crowd * 2))
        if games.count() >= RIVALS:
            break
    assert Counter(games.values_list("seats__identity", flat=True)) == {p.pk: 1 for p in crowd}
    Seeker.objects.all().delete()


def leaving_against_being_paired(_round):
    one, other = people(2)
    quick.seek(one)
    quick.seek(other)
    told = []
    at_once(partial(quick.seek, one), lambda: told.append(quick.leave(other).game))
    assert told == ([duel.match.slug for duel in duels.in_play(other)] or [None])
    Seeker.objects.all().delete()


def a_restart_noticed_by_many(_round):
    match, both = counting()
    stopped = timezone.now() - timedelta(hours=1)
    Pulse.objects.update_or_create(pk=1, defaults={"at": stopped})
    Match.objects.filter(pk=match.pk).update(updated_at=stopped)
    match.duel.seats.update(ready_at=stopped - timedelta(minutes=1))
    task = partial(tasks.catch_up, match.pk)
    assert all(at_once(strike(match, both[0], 5), outages.beat, outages.beat, task))
    assert since_it_counted(match) == ["strike"]
    assert match.duel.seats.get(side=0).left <= timedelta(minutes=4) + outages.RECONNECTING
    Pulse.objects.all().delete()


ROUNDS = {
    joiners_for_one_invite: 2,
    a_joiner_against_the_withdrawal: 4,
    a_strike_against_the_flag: len(FLAG_FALLS_IN),
    a_task_delivered_many_times: 2,
    one_strike_from_many_tabs_then_both_resign_and_both_want_a_rematch: 2,
    a_crowd_at_quick_match_with_two_tabs_each: 2,
    leaving_against_being_paired: 4,
    a_restart_noticed_by_many: 1,
}


def test_every_race_has_one_outcome(either_database):
    for race, rounds in ROUNDS.items():
        for round_ in range(rounds):
            race(round_)
