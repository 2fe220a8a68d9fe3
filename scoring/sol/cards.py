"""A match's boards as a signed score card, ruled on by the Laws like any other.

The score in the file outranks its boards. So a card holds the boards from the first on, as far as
they can be read, and where they come to another score the fixture overrules it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from uuid import uuid4

import msgspec
from django.utils.translation import gettext as _

from scoring.draws import Outcome, Result
from scoring.laws import Options, RefusedError
from scoring.laws import match as laws
from scoring.laws.options import LevelGame
from scoring.laws.position import MEN
from scoring.matches.log import Author
from scoring.matches.models import Event, Match, Recording
from scoring.matches.step import as_stored, replaced
from scoring.sol import schema

PROGRAM = "SoL"
SIDES = {"1": 0, "2": 1}


@dataclass(slots=True)
class ImportedCard:
    """Nothing in it is saved yet."""

    match: Match
    events: list[Event]
    #: In the order of play: each seat's side, and its place in that side.
    seats: list[tuple[int, int]]
    names: tuple[str, ...]

    def enter(self, kind: str, action: laws.MatchEvent) -> None:
        before, was = self.match.state, self.match.snapshot
        state, verdict = laws.decide(before, action)
        self.match.take(state)
        self.match.seq += 1
        event = Event(seq=self.match.seq, uuid=uuid4(), type=kind)
        Author(PROGRAM).sign(event, self.match)
        event.data, event.ruling = msgspec.to_builtins(action), as_stored(verdict)
        if not isinstance(action, laws.SignOff):
            event.game = before.current + 1
            event.replaced = replaced(was, self.match.snapshot)
        if isinstance(action, laws.BoardResult):
            event.board = len(before.game.boards) + 1
        self.events.append(event)


def options_of(tourney: schema.Tourney) -> Options:
    level = LevelGame.EXTRA_BOARD if tourney.system == "knockout" else LevelGame.DRAW
    games = 3 if tourney.best_of_three else 1
    return Options(games=games, minutes=tourney.duration or None, level_game=level)


def readable(match: schema.SolMatch) -> Iterator[laws.BoardResult]:
    """Its boards up to the first that is missing, or has no one winner by 1 to 9 men."""
    boards = sorted(match.boards, key=lambda board: board.number)
    for number, board in enumerate(boards, start=1):
        first, second = board.coins1 or 0, board.coins2 or 0
        if board.number != number or (first and second) or not 1 <= first + second <= MEN:
            return
        yield laws.BoardResult(int(second > 0), first + second, SIDES.get(str(board.queen)))


def card_of(
    tourney: schema.Tourney, match: schema.SolMatch, sides: Sequence[Sequence[str]]
) -> ImportedCard | None:
    """None if there are no boards to show, or the Laws know no such match."""
    boards, result = list(readable(match)), tourney.result(match)
    if not boards or result.outcome is not Outcome.PLAYED:
        return None
    if len(sides[0]) != len(sides[1]) or len(sides[0]) > 2:
        return None
    usual = options_of(tourney)
    options = replace(
        usual,
        boards=usual.boards if len(boards) <= (usual.boards or 0) else None,
        minutes=usual.minutes or schema.USUAL_MINUTES,
        level_game=LevelGame.DRAW,
    )
    first_break = SIDES.get(str(match.breaker), 0)
    seats = [(side, n) for n in range(len(sides[0])) for side in (first_break, 1 - first_break)]
    card = ImportedCard(
        Match(recording=Recording.BOARDS), [], seats, tuple(sides[s][n] for s, n in seats)
    )
    card.match.take(laws.Match(options, len(seats), first_break))
    try:
        _play(card, boards, result)
        card.enter("sign_off", laws.SignOff(PROGRAM, _remarks(card, match, result)))
    except RefusedError:
        return None
    return card


def agrees(card: ImportedCard, result: Result) -> bool:
    """SoL writes 25 for a game that its boards take past that."""
    ours, theirs = (
        [[min(points, result.target) for points in game] for game in games]
        for games in (card.match.games, result.games)
    )
    return ours == theirs


def _play(card: ImportedCard, boards: list[laws.BoardResult], result: Result) -> None:
    """The boards are those of the first game."""
    for board in boards:
        if not card.match.state.games[0].over:
            card.enter("board", board)
    if not card.match.state.games[0].over:
        card.enter("time", laws.TimeUp())
    for score in result.games[1:]:
        card.enter("game", laws.GameScore(score))


def _remarks(card: ImportedCard, match: schema.SolMatch, result: Result) -> str:
    said = [_("Imported from SoL.")]
    if str(match.breaker) not in SIDES:
        said.append(_("Who broke first was not recorded."))
    if not agrees(card, result):
        score = ", ".join(f"{a}–{b}" for a, b in result.games)
        text = _("These boards do not add up to the result, which was {score}.")
        said.append(text.format(score=score))
    return " ".join(said)
