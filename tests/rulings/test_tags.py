from itertools import combinations
from math import dist

import pytest
from django.template import Context, Template
from django.template.loader import render_to_string

from scoring.laws import Call, Piece, offences
from scoring.laws.wording import Notice, Topic
from scoring.rulings.templatetags import rulings

CALL = Call(
    "<i>Asha</i>: miss.",
    do="<i>Ben</i> to play.",
    why="Nothing fell.",
    laws=("48", "72a"),
    readings=("So we read it.",),
    centre=(Piece.QUEEN, Piece.BLACK),
    notices=(Notice(Topic.SIDES, "Change sides.", ("60",)),),
)


def show(tag):
    return Template("{% load rulings %}" + tag).render(Context({"call": CALL}))


@pytest.mark.parametrize("tag", ["{% call call %}", "{% call call brief=True %}"])
def test_a_call_links_its_laws_marks_its_readings_and_keeps_names_as_text(tag):
    html = show(tag)
    assert "&lt;i&gt;Ben&lt;/i&gt; to play." in html
    assert "<i>" not in html
    assert '<a href="/laws/#law-72a">72a</a>' in html
    assert "† Our reading:</b> So we read it." in html
    assert "Change sides." in html
    assert "#law-60" in html


def test_the_diagram_is_described_in_words_and_left_out_of_a_log():
    words = "the queen. Touching it, away from the player who struck: a black man."
    assert words in show("{% call call %}")
    assert "<svg" not in show("{% call call brief=True %}")


def test_the_second_piece_lies_beyond_the_first_and_the_next_two_touch_both():
    first, second, *rest = [(at.x, at.y) for at in rulings.centre_diagram([Piece.WHITE] * 4).pieces]
    assert (first, second) == ((0, 0), (0, -rulings.MAN))
    gaps = [dist(spot, other) for spot in rest for other in (first, second)]
    assert gaps == pytest.approx([rulings.MAN] * 4, abs=0.1)


def test_all_nineteen_pieces_fit_in_the_diagram_without_overlapping():
    drawn = rulings.centre_diagram([Piece.WHITE] * 19)
    spots = [(at.x, at.y) for at in drawn.pieces]
    assert len(spots) == 19
    assert min(dist(*pair) for pair in combinations(spots, 2)) >= rulings.MAN
    assert max(abs(n) for spot in spots for n in spot) + rulings.MAN / 2 <= drawn.reach


@pytest.mark.parametrize("partial", ["stroke", "violation"])
def test_fields_take_a_prefix_and_use_no_ids(partial):
    html = render_to_string(f"rulings/_{partial}_fields.html", {"prefix": "e.", "at_break": True})
    assert html.count(' name="') == html.count(' name="e.') > 0
    assert " id=" not in html


def test_touched_nothing_is_offered_only_at_the_break():
    assert 'name="touched"' in render_to_string("rulings/_stroke_fields.html", {"at_break": True})
    assert 'name="touched"' not in render_to_string("rulings/_stroke_fields.html")


def test_every_violation_can_be_picked():
    html = render_to_string("rulings/_violation_fields.html")
    assert [key for key in offences.VIOLATIONS if f'value="{key}"' not in html] == []
