"""A whole match for the browser to step through. Paths are asked for one strike at a time."""

from dataclasses import dataclass, replace

from scoring.laws import Call
from simulator import physics
from simulator.coach import moments
from simulator.games.models import Game
from simulator.games.scene import Scene, scene_of


@dataclass(frozen=True, slots=True)
class Frame:
    seq: int
    type: str
    side: int | None
    #: A strike that was played under this version of the physics, so its paths can be had.
    drawn: bool
    call: Call
    #: What it left, with the coins to a tenth of a millimetre.
    scene: Scene


@dataclass(frozen=True, slots=True)
class Replay:
    id: str
    opening: Scene
    frames: list[Frame]


@dataclass(frozen=True, slots=True)
class Shot:
    #: As its player saw it from their seat.
    strike: physics.Strike
    #: The player sat at the top of the board's frame.
    top: bool
    #: Null if the physics has changed since, and would draw other paths than those played.
    motion: physics.Motion | None


def replay_of(game: Game) -> Replay:
    match = game.match
    story = moments.between(game, 1, match.seq)
    start = story[0].before if story else moments.Standing(match.snapshot, game.opening)
    frames = [
        Frame(
            moment.event.seq,
            moment.event.type,
            moment.side,
            _drawn(moment),
            moment.event.call,
            _scene(game, moment.event.seq, moment.after),
        )
        for moment in story
    ]
    return Replay(match.slug, _scene(game, 0, start), frames)


def shot_at(game: Game, seq: int) -> Shot:
    moment = moments.strike_at(game, seq)
    motion = moment.motion(moment.strike) if _drawn(moment) else None
    return Shot(moment.strike, moment.side == 1, motion)


def _drawn(moment: moments.Moment) -> bool:
    return bool(moment.event.data.get("physics") == physics.VERSION)


def _scene(game: Game, seq: int, standing: moments.Standing) -> Scene:
    scene = scene_of(game, seq, standing.state, standing.table)
    coins = (physics.Coin(coin.kind, round(coin.x, 1), round(coin.y, 1)) for coin in scene.coins)
    return replace(scene, coins=tuple(coins))
