import pytest

from tests.players.cast import club_with_organiser


@pytest.fixture
def club(db, client):
    """`client` is signed in as its organiser."""
    club, organiser = club_with_organiser()
    client.force_login(organiser)
    return club
