import pytest
from django.core.exceptions import BadRequest
from django.http import QueryDict
from rest_framework import serializers

from scoring.web.serializers import StrictSerializer, form_data, messages


class Men(StrictSerializer):
    white = serializers.IntegerField(max_value=9)


class Board(StrictSerializer):
    men = Men(required=False)
    scores = serializers.ListField(child=serializers.IntegerField(), required=False)
    earlier = Men(many=True, required=False)


def errors_of(data):
    board = Board(data=data)
    board.is_valid()
    return messages(board.errors)


def test_unknown_keys_are_refused_at_any_depth():
    assert errors_of({"men": {"white": 1}}) == []
    assert errors_of({"man": 1}) == [("man", "There is no such field.")]
    assert errors_of({"men": {"white": 1, "red": 1}}) == [("men.red", "There is no such field.")]


@pytest.mark.parametrize(
    ("data", "field"),
    [
        ({"men": {"white": 10}}, "men.white"),
        ({"men": 3}, "men"),
        ({"scores": [1, "x"]}, "scores.1"),
        ({"earlier": [{"white": 1}, {}]}, "earlier.1.white"),
        ([], ""),
    ],
)
def test_each_message_names_its_field(data, field):
    assert [name for name, _ in errors_of(data)] == [field]


def test_a_form_takes_the_shape_of_json():
    form = QueryDict(
        "csrfmiddlewaretoken=t&men.white=3&men.black=0&note=+&owed.white="
        "&a.jumped[]=queen&a.jumped[]=&a.jumped[]=white&queen=false&queen=true"
    )
    assert form_data(form) == {
        "men": {"white": "3", "black": "0"},
        "a": {"jumped": ["queen", "white"]},
        "queen": "true",
    }


@pytest.mark.parametrize("query", ["a=1&a.b=2", "a.b=2&a=1", "a=1&a[]=2", "a[]=1&a.b.c=2"])
def test_form_fields_that_clash_are_refused(query):
    with pytest.raises(BadRequest, match="clashes"):
        form_data(QueryDict(query))
