"""A bracket as columns of matches, ready to be drawn."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from scoring.draws.bracket import Loser, Section, Seed, State
from scoring.tournaments.models import Draw, Round
from scoring.tournaments.pages.noticeboard import Noticeboard
from scoring.tournaments.pages.pairings import Pairing, pairing
from scoring.tournaments.plans import Format

#: The matches, and the rounds, that can be read on one projected screen.
SCREEN_HEIGHT, SCREEN_WIDTH = 8, 4


@dataclass(frozen=True, slots=True)
class Box:
    #: What "Winner of 12" refers to. A bye has none.
    number: int | None
    pairing: Pairing
    state: State


@dataclass(frozen=True, slots=True)
class Column:
    round: Round
    boxes: list[Box]
    #: Two of its matches feed each one in the next column.
    joins: bool = False


@dataclass(frozen=True, slots=True)
class Tree:
    key: str
    title: str
    columns: list[Column]

    @property
    def start(self) -> int:
        """The column worth seeing first: the earliest with a match to come, or else the last."""
        for index, column in enumerate(self.columns):
            if any(box.state in (State.READY, State.WAITING) for box in column.boxes):
                return index
        return len(self.columns) - 1


def trees(board: Noticeboard, draw: Draw) -> list[Tree]:
    sections: dict[str, list[Column]] = defaultdict(list)
    for part, boxes in _boxes(board, draw).items():
        if any(box.state is not State.EMPTY for box in boxes):
            columns = sections[Section.FINAL if part.section == Section.REPLAY else part.section]
            if columns and len(columns[-1].boxes) > len(boxes):
                columns[-1] = replace(columns[-1], joins=True)
            columns.append(Column(part, boxes))
    double = draw.stage.plan.format is Format.DOUBLE_ELIMINATION
    titles = {
        Section.MAIN: _("Winners’ bracket") if double else str(draw.stage),
        Section.LOSERS: _("Losers’ bracket"),
        Section.FINAL: _("Final"),
        Section.THIRD_PLACE: _("Third place"),
    }
    return [Tree(f"{s}-{draw.pk}", t, sections[s]) for s, t in titles.items() if s in sections]


def _boxes(board: Noticeboard, draw: Draw) -> dict[Round, list[Box]]:
    nodes, slots = board.programme.slots(draw)
    by_key = {node.key: node for node in nodes}
    seeds = {pk: index + 1 for index, pk in enumerate(draw.seats)}
    # Numbered by the size of the field alone, so that a match keeps its number all day.
    matches = [
        node.key
        for node in nodes
        if not any(isinstance(s, Seed) and s.index >= len(seeds) for s in node.sources)
    ]
    numbers = {key: index + 1 for index, key in enumerate(matches)}
    boxes: dict[Round, list[Box]] = defaultdict(list)
    for fixture in board.programme.fixtures_of(draw):
        node, slot, shown = by_key[fixture.key], slots[fixture.key], pairing(board, fixture)
        for side, pk, source in zip(shown.sides, fixture.sides, node.sources, strict=True):
            side.seed = seeds[pk] if pk and not board.tournament.imported_from else None
            if pk or isinstance(source, Seed) or not slots[source.key].pending:
                side.blank = _("Bye")
            elif isinstance(source, Loser):
                side.blank = _("Loser of {match}").format(match=numbers[source.key])
            else:
                side.blank = _("Winner of {match}").format(match=numbers[source.key])
        if node.section is Section.REPLAY and slot.state is State.WAITING:
            shown.state = _("If needed")
        boxes[fixture.round].append(Box(numbers.get(node.key), shown, slot.state))
    return boxes


def screens(tree: Tree) -> Iterator[Tree]:
    """The rounds in play, in pieces that fit a projector. What nobody has reached is left out."""
    start = tree.start
    while start and len(tree.columns[start - 1].boxes) <= SCREEN_HEIGHT:
        start -= 1
    start = max(start, min(tree.start - 1, len(tree.columns) - SCREEN_WIDTH))
    rest = tree.columns[start:]
    while rest:
        parts = max(len(rest[0].boxes) // SCREEN_HEIGHT, 1)
        shown = [column for column in rest[:SCREEN_WIDTH] if len(column.boxes) >= parts]
        rest = rest[len(shown) :]
        for part in range(parts):
            columns = [_share(column, part, parts) for column in shown]
            if any(any(box.pairing.fixture.sides) for c in columns for box in c.boxes):
                yield replace(tree, columns=columns)


def _share(column: Column, part: int, parts: int) -> Column:
    size = len(column.boxes) // parts
    return replace(column, boxes=column.boxes[part * size : (part + 1) * size])
