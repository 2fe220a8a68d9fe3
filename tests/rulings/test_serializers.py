from dataclasses import fields
from typing import get_args

import pytest
from django.http import QueryDict

from scoring import laws
from scoring.rulings.serializers import BOARD_EVENTS, OptionsSerializer, PositionSerializer
from scoring.web.serializers import form_data


def posted(serializer, query):
    form = serializer(data=form_data(QueryDict(query)))
    form.is_valid(raise_exception=True)
    return form


@pytest.mark.parametrize(
    ("serializer", "value"),
    [
        (OptionsSerializer, laws.Options),
        (PositionSerializer, laws.Position),
        *((serializer, serializer.event) for serializer in BOARD_EVENTS.values()),
    ],
)
def test_a_serializer_has_exactly_the_fields_of_its_value(serializer, value):
    assert set(serializer().fields) == {field.name for field in fields(value)}


def test_every_board_event_has_a_serializer():
    assert {each.event for each in BOARD_EVENTS.values()} == set(get_args(laws.BoardEvent))


def test_an_untouched_stroke_form_is_a_miss():
    assert posted(BOARD_EVENTS["stroke"], "white=&black=").build() == laws.Stroke()


def test_a_stroke_form_gives_counts_flags_and_pieces():
    stroke = posted(BOARD_EVENTS["stroke"], "white=2&touched=false&jumped[]=queen").build()
    assert stroke == laws.Stroke(white=2, touched=False, jumped=(laws.Piece.QUEEN,))
    assert stroke.jumped[0] is laws.Piece.QUEEN


def test_a_form_says_no_limit_with_the_word_none():
    assert posted(OptionsSerializer, "boards=none").build() == laws.Options(boards=None)


def test_options_left_out_come_from_the_preset():
    options = posted(OptionsSerializer, "games=3").build(laws.PRESETS["club_29"])
    assert (options.games, options.game_points) == (3, 29)


def test_a_colour_is_opened_by_its_count_unless_it_is_said_to_be():
    assert posted(PositionSerializer, "men.white=5").build().opened == laws.ByColour(True, False)
    both = posted(PositionSerializer, "men.white=5&opened.black=true").build()
    assert both.opened == laws.ByColour(True, True)
