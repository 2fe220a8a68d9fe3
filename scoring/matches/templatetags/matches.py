from collections.abc import Iterable

from django import template
from django.utils.html import conditional_escape, escape
from django.utils.safestring import SafeString

from scoring.laws.match import Award, results
from scoring.laws.position import MEN
from scoring.matches import offline
from scoring.matches.models import Match
from scoring.web.text import isolate, isolate_runs, rewrite, right_to_left
from scoring.web.versions import static_files

register = template.Library()
register.filter("isolate_runs", isolate_runs)
register.simple_tag(offline.blank_console, name="blank_console")


@register.filter
def isolated(text: str | Match, match: Match) -> SafeString:
    """Isolate the match's names. Keep this off a field's value, which would be sent back."""
    players = [escape(name) for name in match.lineup.players if right_to_left(name)]
    html = conditional_escape(str(text))
    return SafeString(rewrite(html, players, isolate))


@register.simple_tag
def console_modules() -> list[str]:
    """Asked for all at once. Found import by import, they would take a round trip a level."""
    folders = ("laws/", "matches/console/")
    return [name for name in static_files() if name.startswith(folders) and name.endswith(".js")]


@register.simple_tag
def result_form() -> dict[str, object]:
    """What a board's result may hold, and with which awards each of its fields is offered."""
    return {
        "men": range(1, MEN + 1),
        "demands": range(1, results.MOST_ON_DEMAND + 1),
        "with_men": _among(results.WITH_MEN),
        "with_queen": _among(results.WITH_QUEEN),
        # Nobody finishes a board in the ordinary way before the queen is covered.
        "without_cover": _among(filter(None, results.WITH_QUEEN)),
        "with_demand": _among(results.WITH_DEMAND),
        "with_slam": _among(results.WITH_SLAM),
    }


def _among(awards: Iterable[Award | None]) -> str:
    return "|".join(award or "" for award in awards)
