"""A round's score sheet: how a fixture fills a line of it, and how typed lines are read."""

import re
from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext as _

from scoring.draws import Outcome
from scoring.laws import RefusedError
from scoring.laws.options import LevelGame
from scoring.tournaments import results
from scoring.tournaments.models import Fixture
from scoring.tournaments.results import Score, ScoresError

#: What a line's menu may say: the outcome, and who wins by it.
ENDINGS: dict[str, tuple[Outcome, int | None]] = {
    "": (Outcome.PLAYED, None),
    "walkover-0": (Outcome.WALKOVER, 0),
    "walkover-1": (Outcome.WALKOVER, 1),
    "retired-0": (Outcome.RETIRED, 0),
    "retired-1": (Outcome.RETIRED, 1),
    "forfeit": (Outcome.DOUBLE_FORFEIT, None),
}
#: What a game's menu may say of its shoot-out.
SIDES = {"": None, "0": 0, "1": 1}


@dataclass(frozen=True, slots=True)
class Line:
    fixture: Fixture

    @property
    def open(self) -> bool:
        return None not in self.fixture.sides

    @property
    def games(self) -> list[list[int | str]]:
        """A pair of boxes for each game that the match may have."""
        games: list[list[int | str]] = self.fixture.games
        return games + [["", ""]] * (self.fixture.options.games - len(games))

    @property
    def shoot_outs(self) -> list[str]:
        """Where the rules have them: for each game, the side that won its shoot-out, or ""."""
        options = self.fixture.options
        if options.level_game is not LevelGame.SHOOT_OUT:
            return []
        won = ["" if side is None else str(side) for side in self.fixture.shoot_outs]
        return won + [""] * (options.games - len(won))

    @property
    def ending(self) -> str:
        ended = self.fixture.outcome, self.fixture.winner
        return next((name for name, ending in ENDINGS.items() if ending == ended), "")

    @property
    def result(self) -> str:
        return results.in_words(self.fixture)


def read(form: QueryDict) -> dict[int, Score]:
    """The score of each line sent, by fixture id. Raises `ScoresError` for all that are amiss."""
    scores, refusals = {}, {}
    for name in form:
        if found := re.fullmatch(r"seen-([0-9]{1,18})", name):
            pk = int(found[1])
            try:
                boxes, shoot_outs = form.getlist(f"points-{pk}"), form.getlist(f"shoot-out-{pk}")
                scores[pk] = _score(
                    boxes, shoot_outs, form.get(f"ending-{pk}", ""), str(form[name])
                )
            except RefusedError as refusal:
                refusals[pk] = refusal.message
    if refusals:
        raise ScoresError(refusals)
    return scores


def _score(boxes: list[str], shoot_outs: list[str], ending: str, seen: str) -> Score:
    known = ending in ENDINGS and SIDES.keys() >= set(shoot_outs)
    if not known or len(boxes) % 2 or not re.fullmatch(r"[0-9]{1,9}", seen):
        raise RefusedError("line", _("This line could not be read. Reload the page."))
    typed = [box.strip() for box in boxes]
    every = list(zip(typed[::2], typed[1::2], strict=True))
    pairs = [pair for pair in every if any(pair)]
    shot = tuple(SIDES[side] for pair, side in zip(every, shoot_outs, strict=False) if any(pair))
    if not all(map(all, pairs)):
        raise RefusedError("games", _("A game needs both scores. Type 0 for no points."))
    # Digits of any script will do.
    if not all(re.fullmatch(r"\d{1,3}", box) for pair in pairs for box in pair):
        raise RefusedError("games", _("A score is a whole number from 0 to 999."))
    outcome, winner = ENDINGS[ending]
    if outcome is Outcome.PLAYED and not pairs:
        outcome = Outcome.UNPLAYED
    return Score(outcome, tuple((int(a), int(b)) for a, b in pairs), winner, int(seen), shot)
