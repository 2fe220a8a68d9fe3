import pytest

from scoring.live.hub import Subscription, _draw
from scoring.players import records
from scoring.tournaments.pages import meets, noticeboard
from scoring.tournaments.pages.meets import DayFollower, _afresh
from tests.tournaments.cast import Championship, won_by
from tests.tournaments.test_cards import Phone

pytestmark = pytest.mark.django_db


def test_a_day_is_drawn_again_for_its_own_score_and_any_result_but_no_other_score():
    hall = Championship(2)
    event = hall.event("Open", "Asha Ben Chitra Dev")
    event.publish()
    assert hall.tables == {1: "Asha-Dev", 2: "Ben-Chitra"}
    phone = Phone(event, hall.user).scan(key="")
    asha, ben = (DayFollower(hall.meet, hall.person(name).pk) for name in ("Asha", "Ben"))
    before = ben()
    assert ">7<" not in asha().data

    phone.tap(type="board", winner=0, men=4, queen=0)
    assert ">7<" in asha().data
    assert ben() is before

    hall.score("Ben-Chitra", won_by(0))
    assert "Go to table" in before.data
    assert "Go to table" not in ben().data


def test_a_day_follows_a_result_that_comes_while_the_hall_is_being_drawn():
    hall = Championship(2)
    hall.event("Open", "Asha Ben Chitra Dev").publish()
    ben = DayFollower(hall.meet, hall.person("Ben").pk)

    def overtaken():
        frame = meets.frame_of(_afresh(hall.meet), "hall")
        hall.score("Ben-Chitra", won_by(0))
        return frame

    _draw([Subscription(hall.meet.channel, "en", "", render) for render in (overtaken, ben)], {})
    assert "Go to table" not in ben().data


def test_a_day_shows_a_corrected_name_in_time(monkeypatch):
    for module in meets, noticeboard:
        monkeypatch.setattr(module, "KEEP_SECONDS", -1)
    hall = Championship(2)
    hall.event("Open", "Asha Ben Chitra Dev").publish()
    ben = DayFollower(hall.meet, hall.person("Ben").pk)
    assert "Chitra" in ben().data
    records.amend(hall.person("Chitra"), {"name": "Charu"})
    assert "Charu" in ben().data
