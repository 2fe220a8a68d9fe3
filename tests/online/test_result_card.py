"""Where the end of an online game leads."""

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from tests.online.test_fixtures import Cup

pytestmark = pytest.mark.django_db


def test_a_fixture_leads_to_its_tournament_and_score_card_rather_than_to_a_new_game(client):
    cup = Cup()
    first, _fourth = cup.begin()
    first.do("resign")
    page = client.get(first.duel.get_absolute_url())
    tournament = cup.event.tournament.get_absolute_url()
    assertContains(page, f'href="{tournament}">Back to the tournament')
    assertContains(page, f'href="/matches/{first.duel.match.slug}/">Score card')
    assertNotContains(page, ">New game<")
