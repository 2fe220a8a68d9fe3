import pytest

from scoring.sol import importing
from tests.players.cast import club_with_organiser


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(importing, "TURN_SECONDS", float("inf"))


@pytest.fixture
def club(db, client):
    """`client` is signed in as its organiser."""
    club, organiser = club_with_organiser()
    client.force_login(organiser)
    return club
