from scoring.glicko import Rating
from simulator.online import tasks
from simulator.online.lobby import quick
from simulator.online.models import Duel, Seeker
from tests.online.cast import API, Person


def wait(time, people, seconds=1):
    for _second in range(seconds):
        time.passes(seconds=1)
        for person in people:
            person.seek()


def rated(monkeypatch, *values):
    people = [Person.known() for _ in values]
    table = {person.identity: value for person, value in zip(people, values, strict=True)}
    monkeypatch.setattr(
        quick, "rating_of", lambda player: Rating(table[player.persona_of], 50, False)
    )
    return people


def test_two_who_wait_get_one_rated_classic_game_at_ten_minutes(time):
    asha, ben = Person(), Person()
    asha.seek()
    wait(time, [ben, asha, ben])
    update = asha.look()
    assert asha.slug == ben.slug
    assert (update["rules"], update["clock"], update["rated"]) == ("classic", "10+0", True)
    assert (Duel.objects.count(), Seeker.objects.count()) == (1, 0)
    time.passes(minutes=1)
    assert asha.seek()["game"] is None, "a no-show frees both"


def test_nobody_meets_themselves_and_the_computer_is_offered_after_a_wait(time):
    asha, other_tab = Person.known(), Person()
    other_tab.client.cookies = asha.client.cookies
    wait(time, [asha, other_tab], seconds=20)
    assert asha.seek() == {"game": None, "offer_computer": False}
    time.passes(seconds=1)
    assert asha.seek() == {"game": None, "offer_computer": True}


def test_somebody_who_has_left_is_never_paired(time):
    vanished, cancelled, ben = Person(), Person(), Person()
    vanished.seek()
    wait(time, [ben], seconds=6)
    cancelled.seek()
    cancelled.client.delete(f"{API}quick/")
    wait(time, [ben], seconds=25)
    assert not Duel.objects.exists()
    tasks.sweep()
    assert Seeker.objects.get().identity == ben.identity


def test_nor_is_somebody_who_came_later_and_fell_silent(time):
    asha, vanished = Person(), Person()
    asha.seek()
    wait(time, [vanished])
    time.passes(seconds=4)
    assert asha.seek()["game"] is None


def test_the_nearest_in_rating_comes_first_whoever_asks_first(time, monkeypatch):
    far, near, newcomer = rated(monkeypatch, 1400, 1720, 1570)
    wait(time, [far, near])
    wait(time, [newcomer, far, near, newcomer])
    assert near.slug == newcomer.slug is not None
    assert far.slug is None


def test_a_wide_gap_is_bridged_by_waiting(time, monkeypatch):
    people = rated(monkeypatch, 1200, 1900)
    wait(time, people, seconds=5)
    assert not Duel.objects.exists()
    wait(time, people)
    assert people[0].slug == people[1].slug is not None


def test_stopping_too_late_gives_the_game(time):
    asha, ben = Person(), Person()
    asha.seek()
    wait(time, [ben, asha])
    assert ben.client.delete(f"{API}quick/").json()["game"] == asha.slug is not None


def test_after_the_clock_is_set_back_those_still_there_meet_and_one_who_left_is_forgotten(time):
    vanished, asha, ben = Person(), Person(), Person()
    vanished.seek()
    asha.seek()
    time.passes(hours=-1)
    tasks.sweep()
    wait(time, [asha, ben], seconds=3)
    assert asha.seek()["game"] == ben.seek()["game"] is not None
    assert not Seeker.objects.exists()
