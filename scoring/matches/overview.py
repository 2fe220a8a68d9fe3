"""How a match stands, laid out by side for the console and the scoreboard."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from scoring.laws import Colour, Queen
from scoring.laws.match import SIDES, Play, Stage, tally
from scoring.laws.offences import CONCESSIONS_ON_SCREEN
from scoring.matches.models import Match


@dataclass(frozen=True, slots=True)
class Side:
    index: int
    name: str
    players: tuple[str, ...]
    #: In the game in play, or the last.
    score: int
    games: int
    won: bool
    #: The queen no longer counts for this side in this game.
    queen_spent: bool
    #: How this side gave the match away, in a word, if it did.
    default: str
    #: The rest is about the board in play.
    colour: Colour | None = None
    men: int = 0
    owed: int = 0
    #: The name of this side's player to strike, if it is their turn.
    mover: str = ""
    #: This side has covered the queen.
    queen: bool = False


@dataclass(frozen=True, slots=True)
class Overview:
    sides: tuple[Side, ...]
    stage: Stage
    game: int
    board: int
    extra_board: bool
    play: Play | None
    #: Something has been recorded on the board in play, so its men and turn are known.
    tracked: bool
    #: Where the queen is, in words.
    queen: str

    @classmethod
    def of(cls, match: Match) -> "Overview":
        state = match.state
        play = state.play
        sides = tuple(_side(match, index, play) for index in SIDES)
        return cls(
            sides,
            state.stage,
            state.current + 1,
            state.game.played + 1,
            state.game.on_extra_board(state.options),
            play,
            tracked=play is not None and state.begun is not None,
            queen=_queen(play, sides) if play else "",
        )

    @property
    def partner_may_break(self) -> bool:
        play = self.play
        return bool(play and play.position.doubles and not play.position.broken and not play.turns)

    @property
    def mover(self) -> Side | None:
        return next((side for side in self.sides if side.mover), None)


def _side(match: Match, index: int, play: Play | None) -> Side:
    state = match.state
    score = state.game.score[index]
    standing = (
        index,
        match.lineup.sides[index],
        state.by_side(match.lineup.players)[index],
        score,
        state.games_won[index],
        state.winner == index,
        not state.over and not state.options.queen_counts(score),
        _default(match, index),
    )
    if play is None:
        return Side(*standing)
    position = play.position
    colour = next(colour for colour in Colour if state.side_playing(colour, play) == index)
    to_play = position.turn is colour and not play.ended
    return Side(
        *standing,
        colour=colour,
        men=position.men[colour],
        owed=position.owed[colour],
        mover=match.lineup.players[state.mover(play)] if to_play else "",
        queen=position.queen.covered_by is colour,
    )


def _default(match: Match, index: int) -> str:
    state = match.state
    if state.winner != 1 - index:
        return ""
    if state.conceded and match.by_default:
        if cause := CONCESSIONS_ON_SCREEN.get(state.conceded.what):
            return cause.label
        return _("Conceded") if state.conceded.what == "conceded" else _("Disqualified")
    last = state.game
    gave_up = last.winner == state.winner and tally.by_concession(last, state.options)
    return _("Conceded") if gave_up else ""


def _queen(play: Play, sides: tuple[Side, ...]) -> str:
    if play.position.queen is Queen.BOARD:
        return _("Queen on the board")
    if play.position.queen is Queen.PENDING:
        return _("Queen awaits cover")
    return _("Queen covered by {side}").format(side=next(s.name for s in sides if s.queen))
