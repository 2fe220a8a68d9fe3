"""Show a ruling the same way on every page."""

from collections.abc import Sequence

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from scoring.laws import Call, Piece, offences
from scoring.rulings import diagram

register = template.Library()

PIECES = {Piece.QUEEN: _("the queen"), Piece.WHITE: _("a white man"), Piece.BLACK: _("a black man")}
KINDS = {
    offences.Kind.STROKE: _("Stroke"),
    offences.Kind.BODY: _("Body"),
    offences.Kind.PLACING: _("Placing"),
    offences.Kind.CONDUCT: _("Conduct"),
    offences.Kind.TIME: _("Time"),
}
#: The boxes for pieces that jump: the piece, its label, and its words in a list of strokes.
JUMPERS = (
    (Piece.QUEEN, [_("Queen")], _("queen jumped")),
    (Piece.WHITE, [_("White"), _("2nd white"), _("3rd white")], _("white jumped")),
    (Piece.BLACK, [_("Black"), _("2nd black"), _("3rd black")], _("black jumped")),
)


@register.simple_tag
def call(call: Call, brief: bool = False) -> str:
    """What to do now and why; or, if `brief`, one line for a log that starts with what happened."""
    if brief:
        return render_to_string("rulings/_call_brief.html", {"call": call})
    centre = diagram.centre(call.centre) if call.centre else None
    return render_to_string("rulings/_call.html", {"call": call, "centre": centre})


@register.simple_tag
def laws(laws: Sequence[str]) -> SafeString:
    """Cite Laws, each linked to its place in the reference."""
    if not laws:
        return SafeString()
    page = reverse("rulings:laws")
    links = format_html_join(", ", '<a href="{0}#law-{1}">{1}</a>', ((page, law) for law in laws))
    word = ngettext("Law", "Laws", len(laws))
    return format_html('<span class="laws">{}&nbsp;{}</span>', word, links)


@register.filter
def piece_name(piece: Piece) -> str:
    return str(PIECES[piece])


@register.simple_tag
def violations() -> list[tuple[str, dict[str, offences.Cause]]]:
    """Each kind of violation by name, with its causes."""
    return [(str(KINDS[kind]), causes) for kind, causes in offences.VIOLATIONS_BY_KIND.items()]


@register.simple_tag
def jumpers(entered: object) -> list[dict[str, object]]:
    """A checkbox for each piece that may jump, ticked if it is among those `entered`."""
    jumped = entered if isinstance(entered, list) else []
    return [
        {
            "piece": piece,
            "label": label,
            "says": says,
            "further": earlier > 0,
            "checked": jumped.count(piece) > earlier,
        }
        for piece, labels, says in JUMPERS
        for earlier, label in enumerate(labels)
    ]
