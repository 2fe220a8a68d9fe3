"""What a console or a scoreboard shows of a match, side by side and without a word."""

from dataclasses import dataclass

from scoring.laws.events import Waive
from scoring.laws.icf.incidents import waivable
from scoring.laws.match import tally
from scoring.laws.match.state import SIDES, Match, Play, Stage
from scoring.laws.position import Colour, Queen


@dataclass(frozen=True, slots=True)
class Side:
    index: int
    #: In the game in play, or the last.
    score: int
    games: int
    won: bool
    #: The queen no longer counts for this side in this game.
    queen_spent: bool
    #: How this side gave the match away, if it did: a key of `offences.concessions()`.
    default: str
    #: The rest is about the board in play.
    colour: Colour | None = None
    men: int = 0
    owed: int = 0
    to_play: bool = False
    #: This side has covered the queen.
    queen: bool = False
    #: How many due and penalty men it may let the other side off.
    may_waive: int = 0


@dataclass(frozen=True, slots=True)
class Screen:
    sides: tuple[Side, ...]
    stage: Stage
    game: int
    board: int
    extra_board: bool
    #: Time has been called, so the game ends with this board.
    last_board: bool
    #: Something has been recorded on the board in play, so its men and turn are known.
    tracked: bool = False
    #: The seat to play.
    mover: int | None = None
    turn: Colour | None = None
    queen: Queen | None = None
    broken: bool = False
    on_demand: int = 0
    partner_may_break: bool = False

    @classmethod
    def of(cls, match: Match) -> "Screen":
        play, game = match.play, match.game
        sides = tuple(_side(match, index, play) for index in SIDES)
        heading = (
            match.stage,
            match.current + 1,
            game.played + 1,
            game.on_extra_board(match.options),
            not game.over and game.limit == game.played + 1,
        )
        if play is None:
            return cls(sides, *heading)
        position = play.position
        return cls(
            sides,
            *heading,
            tracked=match.begun is not None,
            mover=None if play.ended else match.mover(play),
            turn=position.turn,
            queen=position.queen,
            broken=position.broken,
            on_demand=play.on_demand,
            partner_may_break=position.doubles and not position.broken and not play.turns,
        )


def _side(match: Match, index: int, play: Play | None) -> Side:
    score = match.game.score[index]
    standing = (
        index,
        score,
        match.games_won[index],
        match.winner == index,
        not match.over and not match.options.queen_counts(score),
        _default(match, index),
    )
    if play is None:
        return Side(*standing)
    position, colour = play.position, match.colour_of(match.seat_of(index), play)
    return Side(
        *standing,
        colour=colour,
        men=position.men[colour],
        owed=position.owed[colour],
        to_play=position.turn is colour and not play.ended,
        queen=position.queen.covered_by is colour,
        may_waive=waivable(position, Waive(colour)),
    )


def _default(match: Match, index: int) -> str:
    if match.winner != 1 - index:
        return ""
    if match.conceded and tally.by_default(match):
        return match.conceded.what
    last = match.game
    gave_up = last.winner == match.winner and tally.by_concession(last, match.options)
    return "conceded" if gave_up else ""
