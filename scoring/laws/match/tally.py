"""Boards add up to games, and games to the match (56, 57)."""

from dataclasses import replace

from scoring.laws.icf.points import worth
from scoring.laws.match.events import Score
from scoring.laws.match.state import Board, Game, Match, Standing
from scoring.laws.options import LevelGame, Options


def leader(score: Score) -> int | None:
    return None if score[0] == score[1] else int(score[1] > score[0])


def plus(score: Score, side: int, points: int) -> Score:
    return (score[0], score[1] + points) if side else (score[0] + points, score[1])


def scored(game: Game, options: Options, since: int | None = None) -> Game:
    """The game with its total and winner, its boards from index `since` on scored afresh."""
    if not game.declared:
        game = _added_up(game, options, since)
    if leader(game.score) is not None or not game.played_out(options):
        game = replace(game, shoot_out=None)
    over = _decided(game, options)
    winner = (leader(game.score) if game.shoot_out is None else game.shoot_out) if over else None
    if game.conceded and not over:
        over, winner = True, 1 - game.conceded.by
    game = replace(game, over=over, winner=winner)
    if over or game.awaits_shoot_out(options):
        return replace(game, queried=False)
    # A toss is for one extra board. If a correction puts that board off, it is tossed for anew.
    return game if game.on_extra_board(options) else replace(game, extra_breaker=None)


def _added_up(game: Game, options: Options, since: int | None) -> Game:
    limit = game.board_limit(options)
    score, played, boards = (0, 0), 0, []
    for row, board in enumerate(game.boards):
        if since is not None and row >= since and board.standing is not Standing.STRUCK_OUT:
            surplus = _ends(score, played, limit, options)
            board = replace(board, standing=Standing.VOID if surplus else Standing.COUNTS)
            board = board if surplus else _priced(board, score, options)
        if board.standing is Standing.COUNTS:
            score, played = plus(score, board.result.winner, board.points), played + 1
            score = plus(score, 1 - board.result.winner, board.loser_points)
        boards.append(board)
    return replace(game, boards=tuple(boards), score=score)


def _decided(game: Game, options: Options) -> bool:
    """By play, whether or not it was conceded."""
    if options.level_game is LevelGame.SHOOT_OUT and leader(game.score) is None:
        return game.shoot_out is not None
    return game.declared or _ends(game.score, game.played, game.board_limit(options), options)


def by_concession(game: Game, options: Options) -> bool:
    """The concession decides the game. A correction can show that it was over before that."""
    return game.conceded is not None and not _decided(game, options)


def by_default(match: Match) -> bool:
    """The same for the match: it is decided only by its concession."""
    return match.conceded is not None and not settled(replace(match, conceded=None)).over


def _priced(board: Board, score: Score, options: Options) -> Board:
    value = worth(board.result.men, board.bonus, score[board.result.winner], options)
    demanded = min(board.result.demanded, value.room)
    return replace(board, points=value.points + demanded, demanded=demanded)


def _ends(score: Score, played: int, limit: int | None, options: Options) -> bool:
    """No further board is played."""
    if max(score) >= options.game_points:
        return True
    if limit is None or played < limit:
        return False
    return leader(score) is not None or options.level_game is not LevelGame.EXTRA_BOARD


def settled(match: Match) -> Match:
    """The match with its winner, its surplus games void and, if it goes on, a game to play.

    A board in play goes with its game or its match, and does not return if they do.
    """
    games = list(match.games)
    while len(games) > 1 and games[-1] == Game():
        games.pop()
    won, over, all_finished = (0, 0), False, True
    for index, game in enumerate(games):
        games[index] = replace(game, void=over)
        all_finished = all_finished and game.over
        if all_finished and not over:
            won = won if game.winner is None else plus(won, game.winner, 1)
            to_come = match.options.games - index - 1
            over = not to_come or abs(won[0] - won[1]) > to_come
    winner = leader(won) if over else None
    if match.conceded and not over:
        over, winner = True, 1 - match.conceded.by
    if all_finished and not over:
        games.append(Game())
    playing = [not (game.over or game.awaits_shoot_out(match.options)) for game in games]
    plays = () if over else tuple(play for play in match.plays if playing[play.game])
    return replace(match, games=tuple(games), plays=plays, over=over, winner=winner)
