"""How long one side of a board takes to review, and whether the coach can tell the levels apart.

Each level plays itself under classic rules. The times are the processor's, for the judging alone,
with the physics already compiled.
"""

import os
import statistics
import time
from itertools import count

import django
import msgspec

from simulator import ai, physics
from simulator.games import moves
from tests.benchmarks.report import report

BOARDS = 4


def bottom_strikes(level, seed):
    from scoring.matches.models import Event
    from simulator.coach.replays import Moment, Snapshot

    state, now = moves.opening("classic"), moves.BoardState()
    for seq in count(1):
        side = moves.side_to_act(state, now)
        if side is None:
            return
        coins = physics.turned(now.coins) if side else now.coins
        rules = (state.rules, state.options)
        strike = ai.choose_strike(level, coins, state.play.position, *rules, 1000 * seed + seq)
        step = moves.make(strike, state, now)
        before = Snapshot(msgspec.to_builtins(state), now)
        state, now = step.state, step.table
        if side == 0:
            event = Event(seq=seq, data=msgspec.to_builtins(step.data))
            yield Moment(event, before, Snapshot(msgspec.to_builtins(state), now))


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from simulator.coach.reviews import costliest, judge

    ai.warm_up()
    rows, figures = [], {}
    for level in (ai.Level.EASY, ai.Level.MEDIUM, ai.Level.HARD):
        boards = [list(bottom_strikes(level, seed)) for seed in range(BOARDS)]
        began = time.process_time()
        reviews = [[judge(moment) for moment in board] for board in boards]
        seconds = figures[f"{level}_board_s"] = (time.process_time() - began) / BOARDS
        findings = [finding for review in reviews for finding in review]
        chance = statistics.fmean(100 * finding.chance for finding in findings)
        best = statistics.fmean(100 * finding.best_chance for finding in findings)
        marked = statistics.fmean(len(costliest(review)) for review in reviews)
        rows.append((level, len(findings) / BOARDS, seconds, chance, best, marked))
    report(("", "strikes", "seconds", "played %", "best %", "marked"), rows, **figures)


if __name__ == "__main__":
    main()
