from random import Random

import pytest

from tests.tournaments.meets import storm


@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(3))
def test_no_mix_of_changes_makes_a_clash_an_idle_table_or_a_dead_end(seed):
    dice = Random(seed)
    hall = storm.new_meet(dice)
    for _step in range(40):
        storm.do_anything(hall, dice)
        storm.check(hall)
    storm.finish(hall)
