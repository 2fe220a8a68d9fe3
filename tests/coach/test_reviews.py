"""A review as work that is owed: shared, resumed, and limited."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.utils import timezone

from simulator import physics
from simulator.coach import reviews, tasks
from simulator.coach.models import Review
from tests.coach.pupil import A_SITTER, Drilling, Pupil
from tests.games.seat import NUDGE, Seat

pytestmark = pytest.mark.django_db


@pytest.fixture
def queue(monkeypatch):
    """What has been sent to the workers, as arguments to `tasks.advance`."""
    sent = []
    monkeypatch.setattr(tasks, "enqueue", lambda task, *args: sent.append(args))
    return sent


def work_through(queue):
    while queue:
        tasks.advance(*queue.pop(0))


def missing(times, client=None):
    drill = Drilling.at(A_SITTER, client)
    for _ in range(times):
        drill.strike(NUDGE)
    return drill


def judged(pupil):
    return [finding["seq"] for finding in pupil.get("reviews/0/").json()["findings"]]


def test_a_review_goes_a_few_strikes_at_a_time_on_the_slow_queue(queue):
    pupil = Pupil(missing(6))
    assert pupil.get("reviews/0/").status_code == 404

    def progress():
        report = pupil.get("reviews/0/").json()
        return report["done"], report["total"], report["finished"]

    pupil.ask()
    assert progress() == (0, 6, False)
    tasks.advance(*queue.pop())
    assert progress() == (4, 6, False)
    work_through(queue)
    assert progress() == (6, 6, True)
    route = tasks.advance.app.amqp.router.route({}, tasks.advance.name)
    assert route["queue"].name == settings.SLOW_QUEUE


def test_a_task_delivered_twice_counts_once(queue):
    pupil = Pupil(missing(5))
    pupil.ask()
    pupil.ask()
    assert len(queue) == 2
    work_through(queue)
    assert judged(pupil) == [1, 2, 3, 4, 5]


def test_of_two_workers_at_the_same_strikes_one_counts(queue, monkeypatch):
    pupil = Pupil(missing(1))
    pupil.ask()
    [task], judge = queue, reviews.judge

    def overtaken(moment):
        monkeypatch.setattr(reviews, "judge", judge)
        assert reviews.advance(*task) == 1
        return judge(moment)

    monkeypatch.setattr(reviews, "judge", overtaken)
    assert reviews.advance(*task) is None
    assert judged(pupil) == [1]


@pytest.mark.parametrize("age", [tasks.PATIENCE, timedelta(hours=-1)], ids=["late", "set back"])
def test_the_sweep_resumes_a_review_whose_worker_was_killed(queue, monkeypatch, age):
    pupil = Pupil(missing(5))
    pupil.ask()
    tasks.advance(*queue.pop())

    def killed(moment):
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(reviews, "judge", killed)
        with pytest.raises(SystemExit):
            tasks.advance(*queue.pop())
    tasks.sweep()
    assert queue == []
    Review.objects.update(updated_at=timezone.now() - age)
    tasks.sweep()
    work_through(queue)
    assert judged(pupil) == [1, 2, 3, 4, 5]
    Review.objects.update(updated_at=timezone.now() - timedelta(days=1))
    tasks.sweep()
    assert queue == []


def test_a_strike_that_cannot_be_judged_does_not_hold_up_the_rest(monkeypatch, caplog):
    judge = reviews.judge
    monkeypatch.setattr(reviews, "judge", lambda m: judge(m) if m.event.seq != 1 else 1 / 0)
    report = Pupil(missing(2)).review()
    assert (report["finished"], report["done"], report["total"]) == (True, 1, 2)
    assert "Could not judge strike 1" in caplog.text


def test_asking_again_adds_only_the_newer_strikes(queue):
    drill = missing(1)
    pupil = Pupil(drill)
    pupil.ask()
    work_through(queue)
    assert pupil.ask().json()["finished"]
    assert queue == []
    drill.strike(NUDGE)
    assert pupil.ask().json()["done"] == 1
    work_through(queue)
    assert judged(pupil) == [1, 2]


def test_each_side_has_its_own_strikes_reviewed():
    seat = Seat(mode="local")
    seat.strike(NUDGE)
    pupil = Pupil(seat)
    assert pupil.ask(1).json() == {"side": ["This side has made no strike to review."]}
    assert pupil.ask(2).json() == {"side": ["The sides are 0 and 1."]}
    seat.strike(NUDGE)
    assert [[one["seq"] for one in pupil.review(side)["findings"]] for side in (0, 1)] == [[1], [2]]


def test_new_physics_is_reviewed_afresh(monkeypatch):
    pupil = Pupil(missing(1))
    pupil.review()
    monkeypatch.setattr(physics, "VERSION", physics.VERSION + 1)
    assert pupil.get("reviews/0/").status_code == 404
    assert pupil.ask().json()["done"] == 0


def test_a_visitor_has_three_reviews_under_way_at_most(queue):
    first = missing(1)
    pupils = [Pupil(first), *(Pupil(missing(1, first.client)) for _ in range(3))]
    assert [pupil.ask().status_code for pupil in pupils] == [200, 200, 200, 429]
    assert "3 reviews under way" in pupils[3].ask().json()["detail"]
    assert Review.objects.count() == 3
    assert Pupil(missing(1)).ask().status_code == 200
    tasks.advance(*queue[0])
    assert pupils[3].ask().status_code == 200


def test_the_site_has_a_limit_too(monkeypatch):
    monkeypatch.setattr(reviews, "MOST_IN_ALL", 1)
    assert [Pupil(missing(1)).ask().status_code for _ in range(2)] == [200, 429]
