from dataclasses import asdict

import pytest

from scoring.laws import ICF
from scoring.matches.models import Match


@pytest.fixture
def setup_form():
    """The set-up form as a browser posts it, with only the names and the toss filled in."""
    options = {name: "" if value is None else value for name, value in asdict(ICF).items()}
    names = {"a_player": "Asha", "b_player": "Ben"}
    return (
        {"doubles": 0, "toss_winner": 0, "chose_break": 1, "recording": "strokes"} | names | options
    )


@pytest.fixture
def owned(client, db, setup_form):
    """A match that `client` has started."""
    client.post("/matches/new/", setup_form)
    return Match.objects.get()
