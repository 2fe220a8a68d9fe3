import pytest

from scoring.laws import ByColour, Colour

MEN = ByColour(4, 7)


def test_a_colour_and_its_name_give_the_same_value():
    assert [MEN[key] for key in (Colour.WHITE, "white", Colour.BLACK, "black")] == [4, 4, 7, 7]
    assert (ByColour.of("white", 4, 7), MEN.but("white", 3)) == (MEN, ByColour(3, 7))


@pytest.mark.parametrize("key", ["White", "queen", 0, 1, None])
def test_any_other_key_is_an_error(key):
    with pytest.raises(KeyError):
        MEN[key]
