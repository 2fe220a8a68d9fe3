from functools import partial

from scoring.laws import RefusedError
from scoring.players.lists.rows import Person
from scoring.signups import acceptance, submissions
from scoring.signups.validation import Candidate, Wish
from tests.services.races import at_once
from tests.signups.cast import Championship, entered
from tests.tournaments.cast import BY


def test_one_place_and_one_form_are_each_taken_once_and_accepted_once(either_database):
    cup = Championship()
    cup.set(waiting_list=False)
    cup.set(cup.open, cap=2)

    def send(name):
        candidates = [Candidate(Person(name), (Wish(cup.open.pk),))]
        return partial(submissions.send, cup.meet, candidates, "the same form")

    assert len(set(at_once(*[send("Asha")] * 4))) == 1
    answers = at_once(*map(send, ["Ben", "Chen", "Dev", "Eva"]), refusals=RefusedError)
    assert sum(isinstance(answer, RefusedError) for answer in answers) == 3

    chosen = [place.pk for place in cup.places(cup.open)]
    shown = {"digest": acceptance.AcceptancePreview(cup.offering, chosen, {}).digest}
    at_once(*[partial(acceptance.accept, cup.meet, BY, chosen, shown)] * 3)
    assert len(entered(cup.open)) == cup.club.players.count() == 2
