"""What a tournament's round is called. A card keeps the fact, and so outlives its round."""

from scoring.draws.bracket import Section
from scoring.laws.facts import Fact, fact
from scoring.laws.wording import fill
from scoring.laws.words import gettext_noop as _

MESSAGES = {
    "round": _("Round {number}"),
    "winners_round": _("Winners’ round {number}"),
    "losers_round": _("Losers’ round {number}"),
    "quarter_finals": _("Quarter-finals"),
    "semi_finals": _("Semi-finals"),
    "third_place": _("Third place"),
    "final": _("Final"),
    "final_replayed": _("Final, replayed"),
}
BY_SECTION: dict[str, str] = {
    Section.THIRD_PLACE: "third_place",
    Section.REPLAY: "final_replayed",
    Section.LOSERS: "losers_round",
}
BY_DEPTH: dict[int | None, str] = {0: "final", 1: "semi_finals", 2: "quarter_finals"}


def called(number: int, section: str, depth: int | None, double_elimination: bool) -> Fact:
    winners = double_elimination and depth != 0
    key = BY_SECTION.get(section, "winners_round" if winners else BY_DEPTH.get(depth, "round"))
    return fact(key, number=number)


def say(name: Fact) -> str:
    return fill(name, MESSAGES, {})
