"""A match under `casual`: its points count as they fall, and its players may say when it ends."""

from dataclasses import replace

from scoring.laws.errors import ImpossibleEventError
from scoring.laws.facts import Verdict, fact
from scoring.laws.house import CASUAL
from scoring.laws.match import progress, tally
from scoring.laws.match.events import Score
from scoring.laws.match.state import Match
from scoring.laws.position import Colour


def open_ended(match: Match) -> bool:
    return match.rules == "casual" and match.options.boards is None


def totals(match: Match) -> Score:
    """The game's score, with what each side has so far from the board in play."""
    score, play = match.game.score, match.play
    if play and match.rules == "casual":
        points = CASUAL.points(play.position, match.options)
        for colour in Colour:
            score = tally.plus(score, match.side_playing(colour, play), points[colour])
    return score


def finish(match: Match) -> tuple[Match, Verdict]:
    """The higher total wins, as it stands. Nobody wins a board that is left unfinished."""
    if match.over:
        raise ImpossibleEventError.because("type", "over")
    if not open_ended(match):
        raise ImpossibleEventError.because("type", "not_open_ended")
    score = totals(match)
    game = replace(match.game, score=score, over=True, winner=tally.leader(score))
    match = tally.settled(match.with_game(match.current, game))
    happened = fact("finished", first=score[0], second=score[1])
    return match, Verdict((happened,), (progress.match_over(match).fact,))
