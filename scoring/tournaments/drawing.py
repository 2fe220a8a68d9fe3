"""Making a draw, adjusting it, publishing it, and taking it back."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.draws import Outcome, round_robin, swiss
from scoring.draws.bracket import Node, Section
from scoring.laws import RefusedError
from scoring.tournaments.changing import Desk, changing
from scoring.tournaments.models import Draw, Fixture, Round, Stage, Tournament
from scoring.tournaments.organising import discard_draft
from scoring.tournaments.plans import Format
from scoring.tournaments.programme import Programme

#: A round robin of 130 has 8,385.
MOST_FIXTURES = 17_000

Pair = tuple[int, int | None]


def preview(
    tournament: Tournament, by: str, stage_id: int, number: int, again: bool = False
) -> Draw:
    """Make the draw that `Programme.upcoming` names, as a draft.

    Asking twice gives the same draw, published or not. `again` replaces a draft with a new one.
    """
    with changing(tournament, by) as desk:
        programme = desk.programme
        stage = desk.own(programme.stages, stage_id, "stage")
        for draw in [
            *programme.published(stage),
            *filter(None, [None if again else programme.draft]),
        ]:
            if (draw.stage, draw.number) == (stage, number):
                return draw
        if programme.upcoming != (stage, number):
            raise RefusedError("number", _("That is not the next draw. Reload the page."))
        discard_draft(desk)
        seats = programme.field(stage, number)
        _check_field(programme, stage, len(seats))
        draw = Draw.objects.create(
            stage=stage,
            number=number,
            seats=seats,
            basis=programme.basis(stage, number),
            shape=msgspec.to_builtins(stage.plan.shape),
        )
        if stage.plan.format is Format.SWISS:
            _pair(programme, draw)
        else:
            _lay_out(programme, draw)
        draw.notes += _level_at_the_cut(programme, draw)
        draw.save()
    return draw


def swap(tournament: Tournament, by: str, draw_id: int, first: int, second: int) -> None:
    """Two entries of a draft change places, or one gives way to one of `Programme.reserves`."""
    with changing(tournament, by) as desk:
        programme = desk.programme
        draw = desk.own(programme.draws, draw_id, "draw")
        if draw != programme.draft:
            raise RefusedError("draw", _("Only a draw that is not yet published can be changed."))
        outside = {first, second} - set(draw.seats)
        if first == second or len(outside) > 1 or not outside <= set(programme.reserves(draw)):
            raise RefusedError("second", _("Choose two different entries of this draw."))
        other = {first: second, second: first}
        if not draw.stage.plan.is_bracket:  # which fills itself from its seats
            fixtures = programme.fixtures_of(draw)
            for fixture in fixtures:
                programme.seat(fixture, *(other.get(side or 0, side) for side in fixture.sides))
            Fixture.objects.bulk_update(fixtures, ["a", "b"], batch_size=500)
        if draw.stage.plan.format is Format.SWISS:
            pairs = [(fixture.result.a, fixture.b_id) for fixture in programme.fixtures_of(draw)]
            draw.notes = list(_repeats(programme, draw.stage, pairs))
        if outside or draw.stage.plan.format is not Format.SWISS:
            draw.seats = [other.get(seat, seat) for seat in draw.seats]
        draw.save()
        names = {"first": programme.entries[first], "second": programme.entries[second]}
        desk.done.append(_("{draw}: swapped {first} and {second}.").format(draw=draw, **names))


def discard(tournament: Tournament, by: str) -> None:
    with changing(tournament, by) as desk:
        discard_draft(desk)


def publish(tournament: Tournament, by: str, draw_id: int, confirmed: bool = False) -> None:
    """Publishing twice is publishing once. Results that are still to come do not stop it."""
    with changing(tournament, by, confirmed) as desk:
        programme = desk.programme
        draw = desk.own(programme.draws, draw_id, "draw")
        if draw.published:
            return
        if draw != programme.draft:
            raise RefusedError("draw", _("That draw was withdrawn. Restore it instead."))
        if programme.is_stale(draw):
            desk.consequences.append(
                _("The entries or the results have changed since the preview.")
            )
        _go_ahead(desk, draw)
        said = _("Published: {draw}.").format(draw=draw)
        if draw.stage == programme.stages[0] and draw.number == 1:
            said += " " + _("Seeded {seeding}.").format(seeding=_seeding(draw.stage))
        desk.done.append(said)


def withdraw(
    tournament: Tournament, by: str, draw_id: int, confirmed: bool = False, cautious: bool = False
) -> None:
    """Take back the last published draw. It is kept, with its results, and can be restored."""
    with changing(tournament, by, confirmed, cautious) as desk:
        programme = desk.programme
        draw = desk.own(programme.draws, draw_id, "draw")
        if draw.status == Draw.Status.WITHDRAWN:
            return
        if [draw] != programme.published()[-1:]:
            raise RefusedError("draw", _("Only the last published draw can be withdrawn."))
        desk.consequences += [
            _("{fixture} stops counting, and is kept.").format(fixture=fixture)
            for fixture in programme.fixtures_of(draw)
            if fixture.has_play
        ]
        discard_draft(desk)
        Draw.objects.filter(pk=draw.pk).update(status=Draw.Status.WITHDRAWN)
        desk.done.append(_("Withdrew: {draw}.").format(draw=draw))


def restore(
    tournament: Tournament, by: str, draw_id: int, confirmed: bool = False, cautious: bool = False
) -> None:
    with changing(tournament, by, confirmed, cautious) as desk:
        programme = desk.programme
        draw = desk.own(programme.draws, draw_id, "draw")
        if draw.published:
            return
        if draw == programme.draft or programme.upcoming != (draw.stage, draw.number):
            message = _("A draw can be restored only in its own place, as the next to be played.")
            raise RefusedError("draw", message)
        if draw.plan != draw.stage.plan:
            raise RefusedError("draw", _("The stage’s format has changed since that draw."))
        if draw.stage.plan.format is Format.SWISS:
            pairs = [(fixture.result.a, fixture.b_id) for fixture in programme.fixtures_of(draw)]
            desk.consequences += _repeats(programme, draw.stage, pairs)
        desk.consequences += _outdated(programme, draw)
        discard_draft(desk)
        _go_ahead(desk, draw)
        desk.done.append(_("Restored: {draw}.").format(draw=draw))


def _go_ahead(desk: Desk, draw: Draw) -> None:
    """Publish, and put off whatever is still unplayed so that it holds up nobody."""
    late = desk.programme.outstanding
    if late:
        text = ngettext(
            "{count} earlier match has no result. It can still be entered.",
            "{count} earlier matches have no result. They can still be entered.",
            len(late),
        )
        desk.consequences.append(text.format(count=len(late)))
    unbegun = [fixture.pk for fixture in late if fixture.to_play and not fixture.match_id]
    Fixture.objects.filter(pk__in=unbegun).update(put_off=True)
    desk.consequences += [
        _("{fixture} is put off, and leaves table {table}.").format(fixture=f, table=f.table)
        for f in late
        if f.at_table and f.pk in unbegun
    ]
    desk.consequences += _carry_over(desk.programme, draw)
    if not late or desk.tournament.seconds_left == 0:
        desk.tournament.clock_ends = desk.tournament.clock_stands = None
    Draw.objects.filter(pk=draw.pk).update(status=Draw.Status.PUBLISHED)


def _carry_over(programme: Programme, draw: Draw) -> Iterator[str]:
    """What was played in a withdrawn draw of the same round counts again if its pairing is back."""
    rivals = [
        d for d in programme.draws if d != draw and (d.stage, d.number) == (draw.stage, draw.number)
    ]
    blanks = {
        (frozenset(f.sides), f.key, f.round.number): f
        for f in programme.fixtures_of(draw)
        if not f.has_play
    }
    for played in programme.fixtures_of(*rivals):
        if not played.has_play:
            continue
        blank = blanks.pop((frozenset(played.sides), played.key, played.round.number), None)
        if blank is None:
            yield _("{fixture} was played in a withdrawn draw, and does not count.").format(
                fixture=played
            )
            continue
        for name in ("round", "position", "group"):
            theirs = getattr(blank, name)
            setattr(blank, name, getattr(played, name))
            setattr(played, name, theirs)
        blank.save()
        played.save()
        yield _("{fixture} was played in a withdrawn draw, and counts again.").format(
            fixture=played
        )


def _outdated(programme: Programme, draw: Draw) -> Iterator[str]:
    """How a withdrawn draw differs from one that would be made now."""
    if not programme.is_stale(draw):
        return
    yield _("The entries or the results have changed since it was drawn.")
    field = programme.field(draw.stage, draw.number)
    for pk in field:
        if pk not in draw.seats:
            yield _("{entry} would be drawn now, and is not in it.").format(
                entry=programme.entries[pk]
            )
    for pk in draw.seats:
        if pk not in field:
            yield _("{entry} is in it, and would not be drawn now.").format(
                entry=programme.entries[pk]
            )


def _level_at_the_cut(programme: Programme, draw: Draw) -> Iterator[str]:
    reserves = programme.reserves(draw)
    before = programme.stages[programme.stages.index(draw.stage) - 1]
    for table in programme.standings(before) if reserves else []:
        through = {row.rank for row in table if row.id in draw.seats}
        for row in table:
            if row.id in reserves and row.rank in through:
                text = _("{entry} is out only by seeding. If a play-off decides, swap them in.")
                yield text.format(entry=programme.entries[row.id])


def _seeding(stage: Stage) -> str:
    return {
        "hand": _("by the seeds entered"),
        "rating": _("by rating"),
        "lot": _("by random draw number {lot}").format(lot=stage.lot),
    }[stage.plan.seeding]


def _check_field(programme: Programme, stage: Stage, count: int) -> None:
    plan = stage.plan
    groups = plan.groups if plan.format is Format.GROUPS else 1
    if count < 2 * groups:
        who = _("checked in") if stage == programme.stages[0] else _("going through")
        message = _("This draw needs at least {least} entries, and has {count} {who}.")
        raise RefusedError("entries", message.format(least=2 * groups, count=count, who=who))
    meetings = count * (count // groups - 1) // 2 * (1 + plan.twice)
    if plan.all_play_all and meetings > MOST_FIXTURES:
        message = _("That would be {count} matches, and a stage holds {most}. Use more groups.")
        raise RefusedError("groups", message.format(count=meetings, most=MOST_FIXTURES))


def _pair(programme: Programme, draw: Draw) -> None:
    stage, number, plan, present = draw.stage, draw.number, draw.stage.plan, set(draw.seats)
    known = {entrant.id: entrant for entrant in programme.entrants(stage)}
    entrants = []
    for pk in dict.fromkeys([*known, *draw.seats]):
        joined, left = (known[pk].joined, known[pk].left_after) if pk in known else (number, None)
        entrants.append(
            programme.entrant(pk, joined, None if pk in present else left or number - 1)
        )
    drawn = swiss.pair(
        entrants, programme.results(stage), number, plan.rounds, plan.table_scoring, plan.method
    )
    pairs: list[Pair] = [*drawn.pairs, *([(drawn.bye, None)] if drawn.bye else [])]
    _add_round(programme, draw, number, [(0, pair) for pair in pairs])

    draw.notes = list(_repeats(programme, stage, pairs))
    if draw.notes:
        draw.notes.insert(0, _("No clean round is possible. This is the least bad one."))
    elif drawn.cramped:
        draw.notes.append(_("With this few entries, a later round will need a rematch."))


def _repeats(programme: Programme, stage: Stage, pairs: Sequence[Pair]) -> Iterator[str]:
    met = {frozenset((result.a, result.b)) for result in programme.results(stage)}
    for a, b in pairs:
        if frozenset((a, b)) in met:
            text = _("{a} and {b} have met before.") if b else _("{a} has had a bye before.")
            yield text.format(a=programme.entries[a], b=b and programme.entries[b])


def _lay_out(programme: Programme, draw: Draw) -> None:
    plan = draw.stage.plan
    if plan.is_bracket:
        _add_bracket(programme, draw, plan.nodes(len(draw.seats)))
        return
    schedules = [round_robin.schedule(group, plan.twice) for group in programme.groups_of(draw)]
    for number, by_group in enumerate(zip_longest(*schedules, fillvalue=[]), start=1):
        # Sitting out a round of a round robin is a rest, not a bye: everyone has one.
        pairs = [(g, pair) for g, group in enumerate(by_group) for pair in group if pair[1]]
        _add_round(programme, draw, number, pairs)


def _add_round(
    programme: Programme, draw: Draw, number: int, pairs: list[tuple[int, Pair]]
) -> None:
    part = Round.objects.create(draw=draw, number=number)
    fixtures = [
        Fixture(
            tournament=programme.tournament, round=part, position=n, group=group, a_id=a, b_id=b
        )
        for n, (group, (a, b)) in enumerate(pairs)
    ]
    for fixture in fixtures:
        if fixture.b_id is None:
            fixture.outcome, fixture.winner, fixture.automatic = Outcome.BYE, 0, True
            fixture.target = part.options.game_points
    Fixture.objects.bulk_create(fixtures)


def _add_bracket(programme: Programme, draw: Draw, nodes: Sequence[Node]) -> None:
    rounds: dict[tuple[int, Section], list[Node]] = defaultdict(list)
    for node in sorted(nodes, key=lambda node: (node.round, node.section != Section.THIRD_PLACE)):
        rounds[node.round, node.section].append(node)
    # In a double elimination the final comes after the last round of either half.
    halves = draw.stage.plan.format is Format.DOUBLE_ELIMINATION
    numbers: Counter[Section] = Counter()
    for (_round, section), members in rounds.items():
        numbers[section] += 1
        depth = members[0].depth + (halves and section in (Section.MAIN, Section.LOSERS))
        part = Round.objects.create(
            draw=draw, number=numbers[section], section=section, depth=depth
        )
        Fixture.objects.bulk_create(
            Fixture(
                tournament=programme.tournament, round=part, position=node.position, key=node.key
            )
            for node in members
        )
