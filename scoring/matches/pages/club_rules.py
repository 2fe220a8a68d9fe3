"""How a match's rules differ from the ICF's, in words."""

from dataclasses import fields

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.laws import ICF, Options
from scoring.laws.options import ChangeSides, LevelGame


def club_rules(options: Options) -> list[str]:
    phrases = _phrases(options)
    names = [option.name for option in fields(options)]
    return [phrases[name] for name in names if getattr(options, name) != getattr(ICF, name)]


def _phrases(options: Options) -> dict[str, str]:
    """What to say of each option if it is not the ICF's."""
    boards, games, minutes = options.boards, options.games, options.minutes or 0
    return {
        "game_points": _("game to {points}").format(points=options.game_points),
        "boards": (
            ngettext("{count} board a game", "{count} boards a game", boards).format(count=boards)
            if boards
            else _("no limit on boards")
        ),
        "games": _("one game") if games == 1 else _("best of {count} games").format(count=games),
        "queen_value": _("queen worth {points}").format(points=options.queen_value),
        "queen_stops_at": (
            _("no queen points from {score}").format(score=options.queen_stops_at)
            if options.queen_stops_at
            else _("the queen always counts")
        ),
        "minutes": ngettext("{count} minute a game", "{count} minutes a game", minutes).format(
            count=minutes
        ),
        "level_game": (
            _("a level game is drawn")
            if options.level_game is LevelGame.DRAW
            else _("a level game goes to a shoot-out")
        ),
        "change_sides": (
            _("no change of sides within the deciding game")
            if options.change_sides is ChangeSides.NEVER
            else _("sides change in the deciding game only at {score}").format(
                score=options.halfway
            )
        ),
        "queen_with_last_man": _("pocketing the queen with the last man loses"),
        "queen_needs_cover": _("the queen needs no cover"),
    }
