from collections import Counter
from typing import Any

from django.utils.translation import gettext as _

from scoring.laws import Colour, Piece, RefusedError
from scoring.laws.position import MEN
from scoring.rulings.serializers import Flag, ListOf, OneOf
from scoring.web.serializers import StrictSerializer
from simulator import physics
from simulator.coach.drills import Setting
from simulator.games.simulations import CoinSerializer
from simulator.physics.geometry import MAX_COINS


class SettingSerializer(StrictSerializer):
    """A position, with the player at the bottom."""

    coins = ListOf(child=CoinSerializer(), most=MAX_COINS, required=True)
    colour = OneOf(Colour, required=False, help_text="Leave it out if any coin will do.")
    backward = Flag(help_text="Allow backward strokes, with the ICF's rule on base circles.")

    def validate(self, attrs: dict[str, Any]) -> Setting:
        coins = tuple(physics.Coin(**coin) for coin in attrs.pop("coins"))
        setting, counts = Setting(coins, **attrs), Counter(coin.kind for coin in coins)
        physics.check_coins(coins)
        if not coins:
            raise RefusedError("coins", _("There is no coin to pocket."))
        if counts[Piece.QUEEN] > 1 or max(counts.values()) > MEN:
            raise RefusedError("coins", _("A board has one queen and nine men of each colour."))
        if setting.colour and not counts[Piece(setting.colour)]:
            raise RefusedError("colour", _("There is no coin of that colour on the board."))
        return setting
