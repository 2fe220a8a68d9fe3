"""What follows once a game's score has moved: its end, a change of sides, the next break."""

from dataclasses import replace

from scoring.laws.facts import Fact, Outcome, Topic, Verdict, fact
from scoring.laws.match import tally
from scoring.laws.match.state import Game, Match, Stage
from scoring.laws.options import ChangeSides
from scoring.laws.position import Queen

INTERVAL_MINUTES = 10
SIDES_CHANGE_AFTER_BOARD = 4


def carry_on(before: Match, index: int, game: Game, verdict: Verdict) -> tuple[Match, Verdict]:
    """Put that game, newly scored, into the match, and add to the verdict what comes of it."""
    outcomes = list(verdict.outcomes)
    after = tally.settled(before.with_game(index, game))
    was = before.games[index]
    if game.over and not game.void and (not was.over or was.winner != game.winner):
        outcomes.append(_game_over(after, index))
    if after.over and (not before.over or before.winner != after.winner):
        outcomes.append(match_over(after))
    elif not after.over and after.current > before.current and after.game == Game():
        outcomes += _between_games(after, again=before.game.queried)
    if _sides_change_within(after):
        after = after.with_game(after.current, replace(after.game, sides_changed=True))
        outcomes.append(Outcome(Topic.SIDES, _change_sides(after), ("60",)))
    if after.rules != "icf":
        outcomes = [replace(outcome, laws=()) for outcome in outcomes]
    return after, replace(verdict, do=verdict.do + next_step(after), outcomes=tuple(outcomes))


def next_step(match: Match) -> tuple[Fact, ...]:
    stage, play = match.stage, match.play
    if stage is Stage.QUERY:
        return (fact("game_unfinished", game=match.current + 1),)
    if stage in (Stage.TOSS, Stage.SHOOT_OUT):
        return (fact(f"{stage}_due"),)
    if play is None or play.ended:
        return ()
    if play.position.queen is Queen.PENDING:
        key = "must_cover"
    else:
        key = "to_play" if play.position.broken else "to_break"
    return (fact("steps", steps=[fact(key, player=match.label(match.mover(play)))]),)


def match_over(match: Match) -> Outcome:
    if match.winner is None:
        return Outcome(Topic.MATCH, fact("match_drawn"))
    laws = () if match.conceded else ("57",)
    return Outcome(Topic.MATCH, fact("match_won", side=match.winner), laws)


def _game_over(match: Match, index: int) -> Outcome:
    game, options = match.games[index], match.options
    side = game.winner or 0
    score = {"game": index + 1, "first": game.score[side], "second": game.score[1 - side]}
    if game.winner is None:
        return Outcome(Topic.GAME, fact("game_drawn", **score))
    if tally.by_concession(game, options):
        return Outcome(Topic.GAME, fact("game_won_by_concession", game=index + 1, side=side))
    if game.shoot_out is not None:
        return Outcome(Topic.GAME, fact("game_won_by_shoot_out", side=side, **score))
    # Law 56 knows no game that the clock or the umpire cuts short.
    full_length = game.board_limit(options) == options.boards
    laws = ("56",) if full_length or max(game.score) >= options.game_points else ()
    return Outcome(Topic.GAME, fact("game_won", side=side, **score), laws)


def _between_games(match: Match, again: bool) -> list[Outcome]:
    """`again` if the game had ended once already, before a correction put it in question."""
    if match.games[match.current - 1].declared:
        return []
    change = fact("change_sides_if_not_done") if again else _change_sides(match)
    outcomes = [Outcome(Topic.SIDES, change, ("58",) if match.seats == 2 else ("59",))]
    if _in_deciding_game(match):
        interval = fact("interval", minutes=INTERVAL_MINUTES)
        outcomes.append(Outcome(Topic.INTERVAL, interval, ("138",)))
    return outcomes


def _in_deciding_game(match: Match) -> bool:
    """In the odd game out, which would otherwise give one side of the board an extra game."""
    games = match.options.games
    return games % 2 == 1 and match.current == games - 1 and not match.over


def _sides_change_within(match: Match) -> bool:
    game, when = match.game, match.options.change_sides
    if not _in_deciding_game(match) or game.sides_changed or when is ChangeSides.NEVER:
        return False
    # A change that a correction shows was missed waits for the board in play (60c).
    if match.begun or game.queried or game.awaits_shoot_out(match.options):
        return False
    by_boards = when is ChangeSides.FOURTH_BOARD_OR_HALFWAY
    return max(game.score) >= match.options.halfway or (
        by_boards and game.played >= SIDES_CHANGE_AFTER_BOARD
    )


def _change_sides(match: Match) -> Fact:
    return fact("change_sides" if match.seats == 2 else "change_seats")
