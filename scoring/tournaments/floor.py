"""The matches of a meet that are at a table or could be, read for `scoring.draws.queue`.

Nothing else of its events is read, so a result costs the same however much has been played.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from itertools import pairwise

from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from scoring import live
from scoring.draws import Outcome, queue
from scoring.draws.queue import Queued, Room
from scoring.matches.models import Kind, Match
from scoring.tournaments.models import Draw, Fixture, Meet, Round, Stage, Tournament
from scoring.tournaments.plans import Format, expected_seconds

#: `Fixture.needs_table`.
READY = Q(
    outcome=Outcome.UNPLAYED,
    round__draw__status=Draw.Status.PUBLISHED,
    a__isnull=False,
    b__isnull=False,
    a__team=None,
    card_waiting=False,
    set_aside=False,
    skipped=False,
    put_off=False,
) & ~Q(match__kind=Kind.ONLINE)
PLAYERS = "a__player", "a__partner", "b__player", "b__partner"


class Floor:
    def __init__(self, meet: Meet, events: Iterable[Tournament]) -> None:
        self.meet, self.now = meet, timezone.now()
        self.events = {event.pk: event for event in events}
        self.fixtures = Fixture.objects.filter(tournament__in=list(self.events))
        self.tables = list(meet.tables.all())
        own = "pk", "tournament", "round", "table", "at_table", "called_at", "turn", "streamed"
        in_order = "round_id", Coalesce("tie__position", "position"), "position", "pk"
        ready = self.fixtures.filter(READY).order_by(*in_order)
        self._rows = {row["pk"]: row for row in ready.values(*own, "match__slug", *PLAYERS)}

    @cached_property
    def matches(self) -> list[Queued]:
        return [
            replace(
                self.timings[row["round"]],
                id=pk,
                players=tuple(filter(None, (row[seat] for seat in PLAYERS))),
                table=row["table"],
                at_table=row["at_table"],
                called_at=(row["called_at"] or self.now).timestamp(),
                turn=row["turn"],
                streamed=row["streamed"],
            )
            for pk, row in self._rows.items()
            if row["round"] in self.timings  # A page reads without the lock.
        ]

    @cached_property
    def _stages(self) -> dict[int, Stage]:
        return {stage.pk: stage for stage in Stage.objects.filter(tournament__in=list(self.events))}

    @cached_property
    def _rounds(self) -> list[Round]:
        """Those that are published."""
        published = Draw.objects.filter(stage__in=list(self._stages), status=Draw.Status.PUBLISHED)
        draws = {draw.pk: draw for draw in published.only("stage", "number")}
        rounds = list(Round.objects.filter(draw__in=list(draws)))
        for part in rounds:
            part.draw = draws[part.draw_id]
            part.draw.stage = self._stages[part.draw.stage_id]
        return rounds

    @cached_property
    def timings(self) -> dict[int, Queued]:
        """By a published round's id: what all its matches have in common."""
        counts = Counter(part.draw_id for part in self._rounds)
        later, timings = _after(self._stages.values()), {}
        for part in self._rounds:
            stage = part.draw.stage
            left = stage.plan.seconds_from(part.number, part.depth, counts[part.draw_id])
            timings[part.pk] = Queued(
                0,
                stage.tournament_id,
                (),
                expected_seconds(part.options),
                left + later[stage.pk],
                not_before=part.not_before.timestamp() if part.not_before else 0,
            )
        return timings

    @cached_property
    def room(self) -> Room:
        rest = timedelta(minutes=self.meet.rest_minutes)
        left_at: dict[int, float] = {}
        lately = self.fixtures.filter(left_at__gt=self.now - rest).order_by("left_at")
        for at, *players in lately.values_list("left_at", *PLAYERS) if rest else ():
            left_at |= dict.fromkeys(filter(None, players), at.timestamp())
        return Room(
            frozenset(table.number for table in self.tables),
            frozenset(table.number for table in self.tables if table.kept),
            rest.total_seconds(),
            left_at,
            self.meet.paused,
            tuple(self._ahead()) if len(self.events) > 1 else (),
        )

    def _ahead(self) -> Iterator[Queued]:
        """For those who wait for an opponent in a bracket, or for the next round of a Swiss."""
        swiss = [part for part in self._rounds if part.draw.stage.plan.format is Format.SWISS]
        latest = {part.draw.stage: part for part in sorted(swiss, key=lambda part: part.number)}
        to_come = {p.pk: s.plan.seconds_from(p.number + 1, None, 0) for s, p in latest.items()}
        opponent = Q(outcome=Outcome.UNPLAYED) & (Q(a=None) ^ Q(b=None))
        rows = self.fixtures.filter(opponent | Q(round__in=list(to_come)), a__team=None)
        for part, *players in rows.order_by().values_list("round", *PLAYERS):
            if timing := self.timings.get(part):
                left = to_come.get(part, timing.depending)
                yield replace(timing, players=tuple(filter(None, players)), depending=left)

    @cached_property
    def calls(self) -> queue.Calls:
        return queue.call(self.matches, self.room, self.now.timestamp(), self._times_at)

    def _times_at(self, match: Queued, table: int) -> int:
        return sum(self._sat[player, table] for player in match.players)

    @cached_property
    def _sat(self) -> Counter[tuple[int, int]]:
        seated = self.fixtures.filter(table__isnull=False, round__in=list(self.timings))
        rows = seated.order_by().values_list("table", *PLAYERS)
        return Counter((player, table) for table, *players in rows for player in players)

    def call(self) -> dict[int, int]:
        """Send matches to the free tables, under the meet's lock. Returns each one's table."""
        seated = sum(row["at_table"] for row in self._rows.values())
        self.meet.next_call_at = None
        if seated in (len(self._rows), len(self.tables)):
            return {}
        for pk, table in self.calls.tables.items():
            Fixture.objects.filter(pk=pk).update(table=table, at_table=True, called_at=self.now)
            if slug := self._rows[pk]["match__slug"]:
                live.publish(Match(slug=slug).channel)
        if self.calls.next_at:
            self.meet.next_call_at = datetime.fromtimestamp(self.calls.next_at, UTC)
        return self.calls.tables


def _after(stages: Iterable[Stage]) -> Counter[int]:
    """By a stage's id: how long the later stages of its event take, with tables to spare."""
    after: Counter[int] = Counter()
    for stage, later in reversed(list(pairwise(sorted(stages, key=_in_event)))):
        if stage.tournament_id == later.tournament_id:
            groups = stage.plan.groups if stage.plan.format is Format.GROUPS else 1
            after[stage.pk] = after[later.pk] + later.plan.seconds_for(later.plan.takes * groups)
    return after


def _in_event(stage: Stage) -> tuple[int, int]:
    return stage.tournament_id, stage.pk
