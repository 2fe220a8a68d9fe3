"""What follows once a game's score has moved: its end, a change of sides, the next break."""

from dataclasses import replace

from scoring.laws.match import tally
from scoring.laws.match.lineup import Lineup
from scoring.laws.match.state import Game, Match, Stage
from scoring.laws.options import ChangeSides
from scoring.laws.position import Queen
from scoring.laws.wording import Call, Notice, Topic
from scoring.laws.words import gettext as _

INTERVAL_MINUTES = 10
SIDES_CHANGE_AFTER_BOARD = 4


def carry_on(
    before: Match, index: int, game: Game, call: Call, names: Lineup
) -> tuple[Match, Call]:
    """Put that game, newly scored, into the match, and add to the call what comes of it."""
    notices = list(call.notices)
    after = tally.settled(before.with_game(index, game))
    was = before.games[index]
    if game.over and not game.void and (not was.over or was.winner != game.winner):
        notices.append(_game_over(after, index, names))
    if after.over and (not before.over or before.winner != after.winner):
        notices.append(match_over(after, names))
    elif not after.over and after.current > before.current and after.game == Game():
        notices += _between_games(after, again=before.game.queried)
    if _sides_change_within(after):
        after = after.with_game(after.current, replace(after.game, sides_changed=True))
        notices.append(Notice(Topic.SIDES, _change_sides(after), ("60",)))
    if after.rules != "icf":
        notices = [replace(notice, laws=()) for notice in notices]
    do = " ".join(filter(None, [call.do, next_step(after, names)]))
    return after, replace(call, do=do, notices=tuple(notices))


def next_step(match: Match, names: Lineup) -> str:
    if match.stage is Stage.QUERY:
        step = _("Game {game} is no longer finished: play it on, or let it stand.")
        return step.format(game=match.current + 1)
    if match.stage is Stage.TOSS:
        return _("The game is level: toss for the break of an extra board.")
    if match.stage is Stage.SHOOT_OUT:
        return _("The game is level: a shoot-out decides it.")
    play = match.play
    if play is None or play.ended:
        return ""
    if play.position.queen is Queen.PENDING:
        step = _("{player} must cover the queen.")
    else:
        step = _("{player} to play.") if play.position.broken else _("{player} to break.")
    return step.format(player=names.players[match.mover(play)])


def match_over(match: Match, names: Lineup) -> Notice:
    if match.winner is None:
        return Notice(Topic.MATCH, _("The match is drawn."))
    text = _("Match to {side}.").format(side=names.sides[match.winner])
    return Notice(Topic.MATCH, text, () if match.conceded else ("57",))


def _game_over(match: Match, index: int, names: Lineup) -> Notice:
    game, options = match.games[index], match.options
    first = game.winner or 0
    score = f"{game.score[first]}–{game.score[1 - first]}"
    laws: tuple[str, ...] = ()
    if game.winner is None:
        text = _("Game {game} is drawn, {score}.")
    elif tally.by_concession(game, options):
        text = _("Game {game} to {side}, by concession.")
    elif game.shoot_out is not None:
        text = _("Game {game} to {side}, {score}, by shoot-out.")
    else:
        text = _("Game {game} to {side}, {score}.")
        # Law 56 knows no game that the clock or the umpire cuts short.
        full_length = game.board_limit(options) == options.boards
        laws = ("56",) if full_length or max(game.score) >= options.game_points else ()
    return Notice(
        Topic.GAME, text.format(game=index + 1, side=names.sides[first], score=score), laws
    )


def _between_games(match: Match, again: bool) -> list[Notice]:
    """`again` if the game had ended once already, before a correction put it in question."""
    if match.games[match.current - 1].declared:
        return []
    text = _("Change sides, unless that has been done.") if again else _change_sides(match)
    notices = [Notice(Topic.SIDES, text, ("58",) if match.seats == 2 else ("59",))]
    if _in_deciding_game(match):
        rest = _("An interval of {minutes} minutes comes before the deciding game.")
        notices.append(Notice(Topic.INTERVAL, rest.format(minutes=INTERVAL_MINUTES), ("138",)))
    return notices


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


def _change_sides(match: Match) -> str:
    if match.seats == 2:
        return _("Change sides.")
    return _("Change sides: everyone moves one seat to the right.")
