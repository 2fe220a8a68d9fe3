"""What a browser is told: how a game stands, the moves that led there, and a visitor's record."""

from dataclasses import dataclass
from typing import Any

import msgspec
from django.db.models import Count, Min, Q, Sum

from scoring.laws import Call, Colour, Piece, Queen, may_strike_backward
from scoring.laws import match as laws
from scoring.laws.match import casual
from scoring.laws.position import MEN
from scoring.matches.models import Event, Kind
from scoring.matches.overview import queen_in_words
from scoring.players.models import Identity
from simulator import physics
from simulator.games.models import LEVELS, Game
from simulator.games.moves import BoardState, may_waive, side_to_act, simulated
from simulator.physics import Coin, Strike, placing

#: A browser that is further behind than this goes straight to the present.
MOST_MOVES = 24


@dataclass(frozen=True, slots=True)
class SceneSide:
    name: str
    points: int
    boards_won: int
    #: The rest is about the board in play, or else the last one.
    colour: Colour
    coins_in: int
    owed: int
    games_won: int = 0
    #: The name as its reader should see it: a computer's level is translated.
    text: str = ""


@dataclass(frozen=True, slots=True)
class Turn:
    side: int
    computer: bool
    #: The colour to play, or of the man to place; null in practice.
    colour: Colour | None
    #: Where on its line the striker may go, as closed ranges of x.
    spots: list[tuple[float, float]]
    backward: bool = False
    #: If a man has to be placed first, a legal spot for it.
    place: tuple[float, float] | None = None
    may_waive: bool = False
    #: Where that man's centre may not lie, since it would line up with the queen (Law 114).
    barred: tuple[placing.Wedge, ...] = ()


@dataclass(frozen=True, slots=True)
class Scene:
    seq: int
    coins: tuple[Coin, ...]
    strikes: int
    #: Null once the board or the game is over.
    turn: Turn | None
    over: bool
    winner: int | None = None
    #: The rest is empty in practice.
    sides: tuple[SceneSide, ...] = ()
    board: int = 1
    queen: str = ""
    #: The side that won the board, while it lies as it ended.
    board_to: int | None = None
    #: From 1. Points and boards are those of this game.
    game: int = 1


@dataclass(frozen=True, slots=True)
class ShownMove:
    type: str
    side: int | None
    strike: Strike | None
    #: As in the answer of `POST /api/v1/simulations/`.
    motion: physics.Motion | None
    call: Call
    scene: Scene


@dataclass(frozen=True, slots=True)
class Update:
    id: str
    mode: str
    level: str
    rules: str
    scene: Scene
    #: The call on the last event.
    call: Call | None
    moves: list[ShownMove]
    #: The sides that whoever asked plays. Empty for a spectator.
    yours: tuple[int, ...]


def update(game: Game, since: int | None = None, yours: tuple[int, ...] | None = None) -> Update:
    """The game as it stands, with the moves after `since` if they are few enough to watch.

    By default it is for somebody who plays every side that the computer does not.
    """
    match = game.match
    match.read_seats()
    if yours is None:
        yours = (0,) if game.solo else tuple(side for side in laws.SIDES if not game.levels[side])
    behind = match.seq - since if since is not None else 0
    behind = behind if 0 <= behind <= MOST_MOVES else 0
    events = match.latest_events(behind + 1)
    moves, snapshot = [], match.snapshot
    for index, event in enumerate(events[:behind]):
        # Each event keeps what it replaced, so the states can be read backwards from the last.
        earlier = snapshot | (event.replaced or {})
        previous = _table(events[index + 1]) if index + 1 < len(events) else game.opening
        moves.append(_move(game, event, _state(snapshot), previous))
        snapshot = earlier
    now = moves[0].scene if moves else scene_of(game, match.seq, match.state, game.table)
    call = events[0].call if events else None
    rules = match.state.rules
    return Update(match.slug, match.kind, game.level, rules, now, call, moves[::-1], yours)


def _state(snapshot: dict[str, Any]) -> laws.Match:
    return msgspec.convert(snapshot, laws.Match)


def _table(event: Event) -> BoardState:
    return msgspec.convert(event.data["table"], BoardState)


def _move(game: Game, event: Event, after: laws.Match, table: BoardState) -> ShownMove:
    side, strike, motion = event.data.get("side"), None, None
    # Another version of the physics would draw other paths than those that were played.
    if event.data.get("physics") == physics.VERSION:
        strike = Strike(**event.data["strike"])
        motion = simulated(table.coins, strike, side or 0).motion
    scene = scene_of(game, event.seq, after, _table(event))
    return ShownMove(event.type, side, strike, motion, event.call, scene)


def scene_of(game: Game, seq: int, state: laws.Match, table: BoardState) -> Scene:
    if game.solo:
        spots = physics.striker_spots(table.coins, state.rules)
        turn = Turn(0, False, None, spots, may_strike_backward(state.rules))
        return Scene(seq, table.coins, table.strikes, None if state.over else turn, state.over)
    play = None if table.finished else state.play
    sides = tuple(_side(game, side, state, play, table) for side in laws.SIDES)
    index = _on_the_table(state, table)
    shown = state.games[index]
    return Scene(
        seq,
        table.coins,
        table.strikes,
        _turn(game, state, table),
        state.over,
        state.winner,
        sides,
        board=shown.played + (not table.finished),
        queen=_queen(play.position.queen, sides) if play else "",
        board_to=shown.boards[-1].result.winner if table.finished else None,
        game=index + 1,
    )


def _on_the_table(state: laws.Match, table: BoardState) -> int:
    """The index of the game to show. One that has ended stays until its last board is cleared."""
    return state.current - (table.finished and not state.game.boards)


def _turn(game: Game, state: laws.Match, table: BoardState) -> Turn | None:
    side, play = side_to_act(state, table), state.play
    if side is None or play is None:
        return None
    computer = bool(game.levels[side])
    if table.to_place:
        spot = next(iter(placing.due_spots(table.coins)), None)
        waive, barred = may_waive(state, table), tuple(placing.barred_wedges(table.coins))
        return Turn(side, computer, table.to_place[0], [], False, spot, waive, barred)
    spots = physics.striker_spots(table.coins, state.rules, top=side == 1)
    return Turn(side, computer, play.position.turn, spots, may_strike_backward(state.rules))


def _side(
    game: Game, side: int, state: laws.Match, play: laws.Play | None, table: BoardState
) -> SceneSide:
    index = _on_the_table(state, table)
    boards = state.games[index].boards
    shown = play or state.set_up(index, _last_breaker(state, index, table))
    colour = state.colour_of(state.seat_of(side), shown)
    points = (casual.totals(state) if play else state.games[index].score)[side]
    on_the_table = sum(coin.kind is Piece(colour) for coin in table.coins)
    left = play.position.men[colour] if play else on_the_table
    won = sum(board.result.winner == side for board in boards)
    name, owed = game.match.written_lineup.sides[side], shown.position.owed[colour]
    games, text = state.games_won[side], game.match.lineup.sides[side]
    return SceneSide(name, points, won, colour, MEN - left, owed, games, text)


def _last_breaker(state: laws.Match, index: int, table: BoardState) -> int:
    """Of a board that is no longer in play: it was won, or the match ended in the middle of it."""
    game = state.games[index]
    if table.finished:
        return game.boards[-1].breaker or 0
    return state.breaker(index, game.played) if game.extra_breaker is None else game.extra_breaker


def _queen(queen: Queen, sides: tuple[SceneSide, ...]) -> str:
    holder = next((side.text for side in sides if side.colour is queen.covered_by), None)
    return queen_in_words(queen, holder)


@dataclass(frozen=True, slots=True)
class WinCount:
    """As side 0 sees it."""

    won: int = 0
    lost: int = 0
    boards_won: int = 0
    boards_lost: int = 0


@dataclass(frozen=True, slots=True)
class VisitorRecord:
    levels: dict[str, WinCount]
    two_players: WinCount
    #: The fewest strikes that cleared the rosette in practice without a hint.
    best: int | None


def record_of(owner: Identity | None) -> VisitorRecord:
    games = Game.objects.played_here().filter(match__owner=owner) if owner else Game.objects.none()
    rows = (
        games.filter(match__kind__in=[Kind.COMPUTER, Kind.LOCAL])
        .values_list("level")
        .annotate(
            won=Count("pk", filter=Q(match__winner=0)),
            lost=Count("pk", filter=Q(match__winner=1)),
            all_boards_won=Sum("boards_won"),
            all_boards_lost=Sum("boards_lost"),
        )
    )
    tallies = {level: WinCount(*counts) for level, *counts in rows}
    cleared = games.filter(match__kind=Kind.PRACTICE, match__winner=0, hints=0, start__isnull=True)
    return VisitorRecord(
        {level: tallies.get(level, WinCount()) for level in LEVELS},
        tallies.get("", WinCount()),
        cleared.aggregate(best=Min("strikes"))["best"],
    )
