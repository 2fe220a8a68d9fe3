"""Questions for the Laws, each with the Python's answer, and a way to put them to the twin."""

import random
import re
import subprocess
from dataclasses import replace
from pathlib import Path

import msgspec

from scoring.laws import ICF, RefusedError
from scoring.laws.match import Match, Reopen, SignOff, Stage
from scoring.laws.options import ChangeSides, LastMan, LevelGame
from scoring.matches.step import Earlier, Undo, replaced, step
from tests.laws.match.playing import random_event
from tests.services.process import program

#: The `type` of any other event is its class's name.
TYPES = {"BoardResult": "board", "GameScore": "game", "TimeUp": "time", "SetPosition": "position"}
MOST_ENTRIES = 400


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def as_entry(event):
    name = type(event).__name__
    return {"type": TYPES.get(name, re.sub(r"\B([A-Z])", r"_\1", name).lower()), **plain(event)}


def twin_answers(questions):
    """A refusal comes back in the Python's words, so that its values are compared too."""
    lines = b"".join(msgspec.json.encode(question) + b"\n" for question in questions)
    script = Path(__file__).with_name("answer.mjs")
    node = subprocess.run([program("node"), script], input=lines, capture_output=True, check=False)
    assert node.returncode == 0, node.stderr.decode()
    for answer in map(msgspec.json.decode, node.stdout.splitlines()):
        if "refusal" in answer:
            yield {"refused": str(RefusedError.because(answer["field"], **answer["refusal"]))}
        else:
            yield answer


def disagreements(pairs):
    """Each question that the twin answers otherwise, with both answers."""
    theirs = twin_answers(question for question, _ in pairs)
    return [(*pair, twins) for pair, twins in zip(pairs, theirs, strict=True) if pair[1] != twins]


def random_options(rng):
    return replace(
        ICF,
        game_points=rng.choice([5, 15, 25, 25, 29]),
        boards=rng.choice([None, 1, 2, 2, 4, 8]),
        games=rng.choice([1, 2, 3, 3, 5]),
        queen_value=rng.choice([0, 3, 3, 5]),
        queen_stops_at=rng.choice([None, 10, 22]),
        minutes=rng.choice([None, 30]),
        level_game=rng.choice(list(LevelGame)),
        change_sides=rng.choice(list(ChangeSides)),
        queen_with_last_man=rng.choice(list(LastMan)),
        queen_needs_cover=rng.random() < 0.7,
    )


def random_match(seed):
    """The entries of a whole match, refused ones and undos too."""
    rng = random.Random(seed)
    state = Match(random_options(rng), rng.choice([2, 4]), rng.randrange(2))

    def entry(state):
        if state.stage is Stage.SIGNED and rng.random() < 0.7:
            return None
        return rng.choice([1, 1, 3]) if rng.random() < 0.05 else random_event(rng, state)

    return played(state, [entry] * MOST_ENTRIES)


def played(state, entries):
    """Each entry with what comes of it. It is an event, a count to undo, or what chooses one."""
    opening, in_force = {"opening": plain(state)}, []
    for entry in entries:
        if (event := entry(state) if callable(entry) else entry) is None:
            return
        event, count = (Undo(), event) if isinstance(event, int) else (event, 0)
        question = opening | {"entry": as_entry(event) | ({"count": count} if count else {})}
        opening, taken_back = {}, in_force[::-1][:count]
        try:
            after = step(state, event, taken_back)
        except RefusedError as refusal:
            yield question, {"refused": str(refusal)}
            continue
        now = plain(after.state)
        was = replaced(plain(state), now)
        del in_force[len(in_force) - len(taken_back) :]
        if not isinstance(event, Undo | SignOff | Reopen):
            in_force.append(Earlier(after.verdict.happened, was))
        shown = {"verdict": plain(after.verdict), "screen": plain(after.screen)}
        yield question, {"state": now, "replaced": was, **shown}
        state = after.state
