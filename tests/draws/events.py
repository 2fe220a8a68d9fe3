"""Made-up results, and a check of a Swiss draw that shares no code with the pairing."""

from collections import Counter

from scoring.draws import Entrant, Outcome, Result, Scoring, swiss

MISHAPS = (Outcome.WALKOVER, Outcome.DOUBLE_FORFEIT, Outcome.RETIRED, Outcome.UNPLAYED)


def field(n):
    return [Entrant(number) for number in range(1, n + 1)]


def played(a, b, *games, round=1, target=25):  # noqa: A002
    lead = sum((x > y) - (x < y) for x, y in games)
    return Result(round, a, b, Outcome.PLAYED, int(lead < 0) if lead else None, games, target)


def beats(*pairs):
    return [played(a, b, (20, 10)) for a, b in pairs]


def bye(a, round=1):  # noqa: A002
    return Result(round, a, None, Outcome.BYE)


def made_up(random, number, a, b, mishaps=()):
    """Any result, draws included; one in five is a mishap if there are some to choose from."""
    if b is None:
        return bye(a, number)
    game = (random.randint(0, 29), random.randint(0, 29))
    if mishaps and random.random() < 0.2:
        return Result(number, a, b, random.choice(mishaps), random.randrange(2), (game,))
    return played(a, b, game, round=number)


def results_of(draw, number, random, mishaps=()):
    fixtures = draw.pairs if draw.bye is None else (*draw.pairs, (draw.bye, None))
    return [made_up(random, number, a, b, mishaps) for a, b in fixtures]


def faults(draw, entrants, results, number):
    """Check that the draw seats everyone present once and owns up to its faults; count them."""
    seated = [entrant for pair in draw.pairs for entrant in pair]
    seated += [] if draw.bye is None else [draw.bye]
    assert Counter(seated) == Counter(e.id for e in entrants if e.plays_in(number))
    met = {frozenset((result.a, result.b)) for result in results}
    assert draw.rematches == tuple(pair for pair in draw.pairs if frozenset(pair) in met)
    assert draw.second_bye == (frozenset((draw.bye, None)) in met)
    return len(draw.rematches) + draw.second_bye


def play_swiss(entrants, rounds, method, random, stop_after=None):
    """Play an event; return its results and how many rounds had a fault or were called cramped."""
    results, spoilt = [], 0
    for number in range(1, (stop_after or rounds) + 1):
        draw = swiss.pair(entrants, results, number, rounds, Scoring(), method)
        spoilt += bool(faults(draw, entrants, results, number) or draw.cramped)
        results += results_of(draw, number, random)
    return results, spoilt
