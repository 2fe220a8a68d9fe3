import pytest
from django.core.exceptions import ValidationError

from scoring.players.models import NAME_LENGTH, Identity, Player
from scoring.players.records import clean_name, players_named


@pytest.mark.parametrize(
    "name",
    ["प्रिया", "கவிதா", "ශ්\u200dරී", "علی\u200cپور", "美咲", "O’Neil-Muñoz", "<b>A</b>", "x" * 60],
)
def test_a_name_in_any_script_is_kept_as_it_is(name):
    assert clean_name(name) == name


@pytest.mark.parametrize("typed", [" José  A ", "Jose\u0301\u00a0A", "\ufeffJosé\tA\u200b\n"])
def test_a_name_has_one_stored_form(typed):
    assert clean_name(typed) == "José A"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("A\x00", "U+0000"),
        ("A\x1b[0m", "U+001B"),
        ("A\u202eB", "U+202E"),
        ("A\u2067B", "U+2067"),
        ("A\ud800", "U+D800"),
        ("  ", "Enter a name"),
        ("\u200d \u200c", "Enter a name"),
        ("x" * (NAME_LENGTH + 1), "up to 60 characters, and this one has 61"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(typed, cause):
    with pytest.raises(ValidationError) as refusal:
        clean_name(typed)
    assert cause in refusal.value.message


@pytest.fixture
def owner(db):
    return Identity.objects.create()


def test_an_owners_players_are_reused_by_name(owner):
    (asha,) = players_named(["Asha"], owner)
    ben, again = players_named(["Ben", " Asha "], owner)
    assert (ben.name, ben.owner, again) == ("Ben", owner, asha)


def test_two_players_of_one_name_stay_two_people(owner):
    first, second = players_named(["Asha", "Asha"], owner)
    assert first != second
    assert players_named(["Asha", "Asha"], owner) == [first, second]


def test_nobody_gets_anothers_record_by_typing_the_name(owner):
    owners = [owner, Identity.objects.create(), None, None]
    assert len({players_named(["Asha"], each)[0] for each in owners}) == 4


def test_one_bad_name_creates_no_records(owner):
    with pytest.raises(ValidationError):
        players_named(["Asha", ""], owner)
    assert not Player.objects.exists()
