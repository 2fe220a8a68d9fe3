from functools import partial
from uuid import uuid4

from scoring.matches.log import StaleError
from scoring.matches.models import Match
from scoring.players.accounts import personas
from scoring.players.models import Identity
from scoring.web.limits import Slots
from simulator import physics
from simulator.daily import challenges, tasks
from simulator.daily.models import Challenge
from tests.daily.visitor import DAY_ONE, lay
from tests.services.races import at_once, then_wait


def test_two_workers_make_one_board(either_database, clock, monkeypatch):
    def worker():
        tasks.sweep()
        return challenges.of_day().coins

    monkeypatch.setattr(challenges, "_searching", Slots(2))  # as in two processes
    monkeypatch.setattr(challenges, "RUNS", 1)
    monkeypatch.setattr(challenges, "generate", then_wait(challenges.generate, 2))
    seen = at_once(worker, worker)
    today, _tomorrow = Challenge.objects.order_by("date")
    assert seen == [today.coins] * 2


def test_two_tabs_make_one_attempt_and_one_first_strike(either_database, clock, monkeypatch):
    lay(DAY_ONE)
    monkeypatch.setattr(personas, "persona", then_wait(personas.persona, 2))
    begin = partial(challenges.begin_attempt, challenges.of_day(), Identity.objects.create())
    (one, begun), (other, also_begun) = at_once(begin, begin)
    assert (one, {begun, also_begun}) == (other, {True, False})

    strike = physics.Strike(0, 90, 100)
    tabs = [partial(challenges.play, tab.game, uuid4(), 1, strike) for tab in (one, other)]
    answers = at_once(*tabs, refusals=StaleError)
    assert sum(isinstance(answer, StaleError) for answer in answers) == 1
    assert Match.objects.get().seq == 1
