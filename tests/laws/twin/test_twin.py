"""The JavaScript Laws against the Python. A rule that is changed on one side alone fails here."""

import json
import re
from itertools import product

import msgspec
import pytest
from django.utils.html import strip_tags

from scoring import laws
from scoring.laws import ImpossiblePositionError, Options, RefusedError, Stroke, offences
from scoring.laws.catalogue import MESSAGES
from scoring.laws.facts import Verdict
from scoring.laws.match import (
    Award,
    BoardResult,
    Concede,
    CorrectBoard,
    Lineup,
    Match,
    Resolve,
    SetPosition,
)
from scoring.laws.options import LastMan
from scoring.laws.wording import word
from scoring.rulings.api import AnswerSerializer
from scoring.rulings.serializers import answer
from scoring.rulings.templatetags.rulings import catalogue
from tests.conftest import skip_if_missing
from tests.laws.match.umpiring import LEVEL, game
from tests.laws.table import BLACK, WHITE, at
from tests.laws.test_cases import CASES
from tests.laws.twin.comparing import (
    as_entry,
    disagreements,
    plain,
    played,
    random_match,
    twin_answers,
)
from tests.services.process import program

YES_NO = (False, True)
#: Said only on the simulated board, or of a match's set-up, which both stay on the server.
ON_THE_SERVER = (
    r"(solo|house|casual|classic|placed)_(?!men).*|.*_changed|.*coins.*|as_recorded|aborted|finished"
    r"|back_to_centre|void_starts_again|loser_keeps|next_board|concession_(resigned|time|absent)"
)


def ruled(before, event, options=laws.ICF):
    request = {"options": plain(options), "before": plain(before), "event": as_entry(event)}
    try:
        ruling = laws.rule(before, event, options)
    except RefusedError as refusal:
        part = "before" if isinstance(refusal, ImpossiblePositionError) else "event"
        return {"request": request}, {"refused": f"{part}.{refusal}"}
    expected = plain(ruling) | {"laws": list(ruling.laws)}
    if ruling.result:
        del expected["result"]["men"], expected["result"]["bonus"]
    return {"request": request}, expected


def every_stroke():
    for options, turn, queen, men, owed, score in product(
        (laws.ICF, Options(queen_with_last_man=LastMan.LOSES, queen_needs_cover=False)),
        (WHITE, BLACK),
        ("board", "pending", "white", "black"),
        ((1, 1), (1, 3), (2, 1), (2, 2), (9, 9), (9, 1)),
        ((0, 0), (1, 0), (0, 1)),
        ((21, 22),),
    ):
        before = at(*men, queen, turn=turn, owed=owed, score=score)
        for fell in product(range(3), range(3), YES_NO, YES_NO, YES_NO):
            yield ruled(before, Stroke(*fell), options)


def every_cause():
    for queen, struck, by in product(("board", "pending", "black"), YES_NO, (WHITE, BLACK)):
        before = at(queen=queen, struck=struck)
        yield from (ruled(before, laws.Violation(by, what)) for what in [*offences.VIOLATIONS, "?"])
        yield from (ruled(before, laws.Forfeit(by, what)) for what in [*offences.FORFEITS, "?"])
    yield ruled(at(9, 1, opened=(True, True)), Stroke(black=1, striker=True))
    yield from (ruled(at(), laws.Void(what)) for what in [*offences.VOIDS, "?"])


@pytest.fixture(scope="module", autouse=True)
def node():
    with skip_if_missing():
        program("node")


@pytest.fixture(scope="module")
def boards():
    return [*every_stroke(), *every_cause()]


@pytest.fixture(scope="module")
def matches():
    rare = [
        *([Concede(0, what=what)] for what in [*offences.CONCESSIONS, "?"]),
        *([laws.Violation(BLACK, what)] for what in offences.VIOLATIONS),
        *([laws.Forfeit(BLACK, what)] for what in offences.FORFEITS),
        [laws.Decline()] * 6,
        [*LEVEL, BoardResult(0, 9, queen=0, slam=True)],
        [BoardResult(0, 5, queen=0, award=Award.FORFEIT, scattered=True)],
        [SetPosition(at(9, 4, owed=(2, 0)), "Lost count")],
        [*game(0), CorrectBoard(1, 3, None, "Entered twice"), Resolve(play_on=False)],
    ]
    whole = [pair for seed in range(150) for pair in random_match(seed)]
    return whole + [pair for events in rare for pair in played(Match(), events)]


def test_every_worked_case_gets_the_apis_answer():
    requests = [case for case in CASES if case["rules"] == "icf"]
    assert len(requests) > 50
    answers = twin_answers({"request": request} for request in requests)
    for request, twins in zip(requests, answers, strict=True):
        ours = plain(AnswerSerializer(answer(request)).data)
        del ours["text"], ours["readings"], twins["grounds"]
        assert twins == ours, request["name"]


def test_every_stroke_and_cause_is_ruled_alike(boards):
    assert disagreements(boards)[:1] == []


def test_whole_matches_agree_after_every_entry(matches):
    assert disagreements(matches)[:1] == []


def test_those_comparisons_reach_every_sentence_of_the_catalogue(boards, matches):
    said = str(
        [expected.get("verdict", expected.get("grounds")) for _, expected in boards + matches]
    )
    unsaid = MESSAGES.keys() - set(re.findall(r"key': '(\w+)'", said))
    assert sorted(key for key in unsaid if not re.fullmatch(ON_THE_SERVER, key)) == []


def test_rulings_are_worded_alike_with_namesakes_told_apart(matches):
    messages = json.loads(strip_tags(catalogue()))["messages"]
    pairs = []
    for ruled in (expected for _, expected in matches[::7] if "verdict" in expected):
        state, verdict = msgspec.convert(ruled["state"], Match), ruled["verdict"]
        names = ("Asha", "ASHA", "Bala", "Dev")[: state.seats]
        call = plain(word(msgspec.convert(verdict, Verdict), Lineup.of(state, names), "Uma"))
        del call["place"]
        pairs.append(({"ruling": verdict, "state": ruled["state"], "names": names}, call))
    pairs[0][0]["messages"] = messages
    assert disagreements(pairs)[:1] == []


def test_a_difference_would_be_found():
    question, expected = ruled(at(), Stroke(white=1))
    assert len(disagreements([(question, expected | {"laws": ["49"]})])) == 1
