"""Matches in the API's words, so that the test client and the browser see the same ones."""

from dataclasses import dataclass

from scoring.matches import log
from scoring.matches.api import NewMatchSerializer
from scoring.matches.serializers import read_action
from scoring.matches.setup import start_match
from tests.matches.cast import enter

SINGLES = {"sides": [["Asha"], ["Ben"]]}
MISS = {"type": "stroke"}
UNDO = {"type": "undo"}


def board(winner, men=0, queen=None, **more):
    return {"type": "board", "winner": winner, "men": men, "queen": queen, **more}


def game(*score):
    return {"type": "game", "score": list(score)}


def correction(game, row, result=None, reason="Miscounted"):
    fields = {name: value for name, value in (result or {}).items() if name != "type"}
    change = {"result": fields} if result else {"strike_out": True}
    return {"type": "correct_board", "game": game, "board": row, "reason": reason, **change}


def add(match, *entries, author="Uma"):
    return enter(match, *map(read_action, entries), author=log.Author(author))


def stored(*entries, owner=None, zone="UTC", **setup):
    new = NewMatchSerializer(data=SINGLES | setup)
    new.is_valid(raise_exception=True)
    return add(start_match(new.build(), owner, zone), *entries)


@dataclass
class Sample:
    setup: dict
    entries: list

    def stored(self):
        return stored(*self.entries, **self.setup)


#: Worked out by hand; the comments give each board's points and then the score.
FINAL = Sample(
    {
        "sides": [["Asha", "Anil"], ["Ben", "Bina"]],
        "first_break": 1,
        "toss_winner": 0,
        "title": "Club doubles",
        "round": "Final",
        "number": "31",
        "umpire": "Uma",
    },
    [
        board(0, 9, queen=0, slam=True),  # 3 + 9, without the break: 12–0
        board(1, 4, queen=0),  # the loser covered her, so 4: 12–4
        board(0, 7, queen=0),  # 3 + 7: 22–4
        board(0, award="queen_left", demanded=1),  # at 22 the award is 1, and 1 demanded: 24–4
        board(0, 2, queen=0),  # the queen no longer counts, so 2: 26–4
        game(10, 25),
        board(1, 5, queen=1),
        {"type": "stroke", "white": 1},
        UNDO,
        {"type": "void"},
        board(0, 1, queen=1),  # 1: 1–6, once board 1 is corrected
        correction(3, 1, board(1, 3, queen=1)),  # 3 + 3: 0–6
        {"type": "concede", "by": 1, "what": "left_area"},
        {"type": "sign_off", "umpire": "Uma", "remarks": "Ben was called away."},
    ],
)

LONG_NAMES = [
    [
        "श्रीमती लक्ष्मीप्रिया कृष्णमूर्ति त्रिवेदी विश्वनाथन शास्त्री"[:60],
        "திருமதி கிருஷ்ணவேணி சுப்பிரமணியன் வெங்கடராமன் ஸ்ரீனிவாசன்",
    ],
    [
        "වර්ණකුලසූරිය පටබැඳිගේ නිශාන්ත ප්‍රියදර්ශන වික්‍රමසිංහ",
        "Maximiliana Wilhelmina Featherstonehaugh-Cholmondeley Muñoz",
    ],
]


def twenty_boards(winner):
    """Eighteen boards of two points each, shared evenly, and then two that win the game."""
    level = [board(number % 2, 2, queen=1 - number % 2) for number in range(18)]
    return [*level, board(winner, award="queen_left", demanded=1), board(winner, 9, queen=winner)]


#: As much as a card has to hold: sixty boards, and every text at or near its limit.
MARATHON = Sample(
    {
        "sides": LONG_NAMES,
        "toss_winner": 0,
        "title": ("Open Doubles Championship of the Northern and Western Districts " * 2)[:119],
        "round": "Second qualifying round, afternoon play",
        "number": "Hall 2, table 14, match 1207 (replayed)",
        "umpire": LONG_NAMES[1][1],
        "options": {"boards": None, "minutes": 90, "queen_with_last_man": "loses"},
    },
    [
        *twenty_boards(0),
        *twenty_boards(1),
        *twenty_boards(0),
        *(
            correction(1, row, board(0, 2, queen=1), f"{row} {'Recount. ' * 21}")
            for row in (1, 3, 5, 7)
        ),
        {
            "type": "sign_off",
            "umpire": LONG_NAMES[1][1],
            "remarks": ("விளக்கு மாற்றப்பட்டது.\n" * 44)[:989] + " Last word.",
        },
    ],
)

#: White has covered the queen on the third board of the second game, and Black owes a man.
IN_PLAY = Sample(
    {"sides": [["Asha"], ["Ben"]], "title": "Club singles", "round": "Semi-final", "number": "12"},
    [
        game(25, 14),
        board(0, 6, queen=0),
        board(1, 9, queen=1),
        {"type": "stroke", "white": 2},
        {"type": "stroke", "queen": True},
        {"type": "stroke", "white": 1},
        MISS,
        {"type": "stroke", "striker": True},
    ],
)
