"""A whole tournament, read in a fixed number of queries, and what can be worked out from it."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from operator import attrgetter, itemgetter

from django.db.models import Q

from scoring import draws
from scoring.draws import Counting, Dropouts, Outcome, Row, bracket, groups
from scoring.draws.bracket import Seed
from scoring.matches.models import Match
from scoring.tournaments.models import Draw, Entry, Fixture, Round, Stage, Table, Tournament
from scoring.tournaments.namesakes import tag_namesakes
from scoring.tournaments.plans import Format
from scoring.tournaments.seed_order import SeedOrder


@dataclass(frozen=True, slots=True)
class RankedEntry:
    """A line of the overall ranking."""

    rank: int
    entry: Entry
    #: Its figures in the last stage with a table that it played in.
    row: Row | None


def _turned(result: draws.Result) -> draws.Result:
    assert result.b is not None
    winner = None if result.winner is None else 1 - result.winner
    games = tuple((second, first) for first, second in result.games)
    return replace(result, a=result.b, b=result.a, winner=winner, games=games)


def _named_by(tournament: Tournament) -> list[str]:
    """Each join costs as much when it is empty, and a change reads its tournament twice."""
    seats = Entry.SEATS[: 4 if tournament.teams else 1 + tournament.doubles]
    return [*seats, *(["team"] if tournament.tie else [])]


def _only_forfeited(row: Row) -> bool:
    """Of one who tops a table, and so has beaten or drawn with anyone they really played."""
    return row.annulled or 0 < row.played == row.losses


class Programme:
    """Its objects refer to each other, so following `fixture.round.draw.stage` costs no query."""

    #: False for an `Excerpt`.
    whole = True

    def __init__(self, tournament: Tournament) -> None:
        self._read_frame(tournament)
        self.fixtures = self.read(Q())
        if tournament.tie:
            self._gather_ties()

    def _read_frame(self, tournament: Tournament) -> None:
        """Everything but the fixtures."""
        self.tournament = tournament
        entries = tournament.entries.select_related(*_named_by(tournament))
        self.entries = {entry.pk: entry for entry in entries}
        tag_namesakes(self.entries.values())
        #: The entries, and those that their teams field.
        self.sides = self.entries | self._squads() if tournament.tie else self.entries
        self.stages = list(tournament.stages.all())
        self.tables = list(Table.objects.filter(meet=tournament.meet_id))
        #: Drafts and withdrawn draws too; and so for `rounds` and `fixtures`.
        self.draws = list(Draw.objects.filter(stage__tournament=tournament))
        self.rounds = list(Round.objects.filter(draw__stage__tournament=tournament))

        stages = {stage.pk: stage for stage in self.stages}
        for draw in self.draws:
            draw.stage = stages[draw.stage_id]
        drawn = {draw.pk: draw for draw in self.draws}
        # A page reads without the lock, so a draw made between two of its queries is left out.
        self.rounds = [part for part in self.rounds if part.draw_id in drawn]
        for part in self.rounds:
            part.draw = drawn[part.draw_id]

    def read(self, which: Q) -> list[Fixture]:
        """Those fixtures as they are stored now, in the programme's order."""
        rounds = {part.pk: part for part in self.rounds}
        rows = self.tournament.fixtures.filter(which).order_by()  # which leaves it any index
        fixtures = [fixture for fixture in rows if fixture.round_id in rounds]
        fixtures.sort(key=attrgetter("round_id", "position", "pk"))
        cards = Match.objects.in_bulk([f.match_id for f in fixtures if f.match_id])
        for fixture in fixtures:
            fixture.round = rounds[fixture.round_id]
            fixture.parts = []
            self.seat(fixture, *fixture.sides)
            if fixture.match_id:
                fixture.match = cards.get(fixture.match_id)
        return fixtures

    def _squads(self) -> dict[int, Entry]:
        for team in self.entries.values():
            team.fielded = []
        members = Entry.objects.filter(plays_in__in=list(self.entries))
        for member in members.select_related("player", "partner"):
            team = member.plays_in = self.entries[member.plays_in_id or 0]
            member.withdrawn = team.withdrawn
            team.fielded.append(member)
        return {member.pk: member for team in self.entries.values() for member in team.fielded}

    def _gather_ties(self) -> None:
        every = {fixture.pk: fixture for fixture in self.fixtures}
        self.fixtures = [fixture for fixture in self.fixtures if fixture.tie_id is None]
        for part in sorted(every.values(), key=lambda fixture: fixture.position):
            if tie := every.get(part.tie_id or 0):
                part.tie = tie
                tie.parts.append(part)

    def seat(self, fixture: Fixture, a: int | None, b: int | None) -> None:
        fixture.a, fixture.b = (self.sides.get(side or 0) for side in (a, b))

    @property
    def matches(self) -> list[Fixture]:
        """What is played on a board: the fixtures, or between teams their ties' matches."""
        if not self.tournament.tie:
            return self.fixtures
        return [part for tie in self.fixtures for part in tie.parts]

    @property
    def all_fixtures(self) -> list[Fixture]:
        """Each tie, followed by its matches."""
        return [one for fixture in self.fixtures for one in (fixture, *fixture.parts)]

    # What has been drawn

    def published(self, stage: Stage | None = None) -> list[Draw]:
        return [draw for draw in self.draws if draw.published and stage in (None, draw.stage)]

    @property
    def draft(self) -> Draw | None:
        return next((draw for draw in self.draws if draw.status == Draw.Status.DRAFT), None)

    @property
    def upcoming(self) -> tuple[Stage, int] | None:
        """The stage and number of the draw to publish next, if any is left."""
        if not (published := self.published()):
            return (self.stages[0], 1) if self.stages else None
        last = published[-1]
        if last.stage.plan.format is Format.SWISS and last.number < last.stage.plan.rounds:
            return last.stage, last.number + 1
        later = self.stages[self.stages.index(last.stage) + 1 :]
        return next(((stage, 1) for stage in later if not self._is_empty_band(stage)), None)

    def _is_empty_band(self, stage: Stage) -> bool:
        """Too few have played to reach down to its places. Its source may be still under way."""
        source = self.source_of(stage)
        if not (stage.plan.is_band and source and self.published(source)):
            return False
        return self.is_played_out(source) and len(self.qualifiers(stage)) < 2

    def is_played_out(self, stage: Stage) -> bool:
        drawn = self.published(stage)
        return bool(drawn) and all(f.decided or f.skipped for f in self.fixtures_of(*drawn))

    def source_of(self, stage: Stage) -> Stage | None:
        """Where its entries come from. A band has the same source as the stage before it."""
        before = self.stages[: self.stages.index(stage)]
        sources = before[:1] + [one for one in before[1:] if not one.plan.is_band]
        return sources[-1 - (stage.plan.is_band and len(sources) > 1)] if sources else None

    def fed_by(self, source: Stage | None) -> list[Stage]:
        """The later stages that take their entries from it, and are played side by side."""
        return [stage for stage in self.stages if source and self.source_of(stage) == source]

    @property
    def league(self) -> Draw | None:
        """The latest that is published."""
        return next((draw for draw in self.published()[::-1] if draw.plan.is_league), None)

    def is_closed(self, league: Draw) -> bool:
        """By the desk, or by the draw of a stage that follows from it."""
        return league.closed or any(map(self.published, self.fed_by(league.stage)))

    def fixtures_of(self, *drawn: Draw) -> list[Fixture]:
        """Those that stand: not those set aside."""
        wanted = {draw.pk for draw in drawn}
        return [f for f in self.fixtures if f.round.draw_id in wanted and not f.set_aside]

    @property
    def outstanding(self) -> list[Fixture]:
        """Published fixtures that still lack a result, but for those that are sure to be byes."""
        published = self.published()
        to_come = {}
        for draw in published:
            if draw.has_tree:
                nodes, slots = self.slots(draw)
                to_come[draw] = bracket.to_come(nodes, draw.seats, slots)
        return [
            f
            for f in self.fixtures_of(*published)
            if not (f.decided or f.skipped)
            if f.round.draw not in to_come or f.key in to_come[f.round.draw]
        ]

    @cached_property
    def awaiting_winners(self) -> list[tuple[Fixture, tuple[int, ...]]]:
        """The later matches of brackets, with the ids of those that they follow.

        It is kept, so it is for pages. A tie's matches are not known before its line-ups.
        """
        brackets = [] if self.tournament.tie else [d for d in self.published() if d.has_tree]
        to_come = {(f.round.draw_id, f.key): f for f in self.outstanding} if brackets else {}
        later = []
        for draw in brackets:
            for node in draw.plan.nodes(len(draw.seats)):
                if (fixture := to_come.get((draw.pk, node.key))) and None in fixture.sides:
                    keys = [(draw.pk, s.key) for s in node.sources if not isinstance(s, Seed)]
                    later.append((fixture, tuple(to_come[k].pk for k in keys if k in to_come)))
        return later

    def groups_of(self, draw: Draw) -> list[list[int]]:
        """The ids of a draw's entries: by group, or else all in one."""
        plan = draw.plan
        return (
            groups.split(draw.seats, plan.groups) if plan.format is Format.GROUPS else [draw.seats]
        )

    # How things stand

    def entrants(self, stage: Stage) -> list[draws.Entrant]:
        """Everyone drawn in a stage so far, in seed order."""
        seated: dict[int, list[int]] = defaultdict(list)
        for draw in self.published(stage):
            for entry_id in draw.seats:
                seated[entry_id].append(draw.number)
        swiss = stage.plan.format is Format.SWISS
        return [
            self.entrant(
                pk, numbers[0], numbers[-1] if swiss and self.entries[pk].withdrawn else None
            )
            for pk, numbers in seated.items()
        ]

    def entrant(self, entry_id: int, joined: int, left_after: int | None) -> draws.Entrant:
        player = self.entries[entry_id].player
        return draws.Entrant(entry_id, player.plays_for, player.country, joined, left_after)

    def results(self, stage: Stage) -> list[draws.Result]:
        """Of a stage that is not a bracket."""
        return [f.result for f in self.fixtures_of(*self.published(stage)) if f.round.ranked]

    def standings(self, stage: Stage) -> list[list[Row]]:
        """One table, or one for each group. There is none for a bracket or before the draw."""
        published = self.published(stage)
        if published and stage.counting is not Counting.CAPPED:
            gone = {pk: entry.withdrawn for pk, entry in self.entries.items()}
            counted = self.results(stage), stage.plan.scoring, stage.counting
            return [draws.elsewhere.standings(gone, *counted)]
        if stage.plan.is_bracket or not published:
            return []
        entrants, results = self.entrants(stage), self.results(stage)
        if stage.plan.is_league:
            return [self._league_table(published[0], entrants, results)]
        if stage.plan.format is not Format.GROUPS:
            return [draws.standings(entrants, results, stage.plan.table_scoring)]
        return [
            draws.standings(
                [entrant for entrant in entrants if entrant.id in group],
                [result for result in results if result.a in group],
                stage.plan.table_scoring,
            )
            for group in map(set, self.groups_of(published[0]))
        ]

    def _league_table(
        self, league: Draw, entrants: list[draws.Entrant], results: list[draws.Result]
    ) -> list[Row]:
        ended = self.is_closed(league) or self.is_played_out(league.stage)
        out = self.never_played(league.stage) if ended else set()
        return draws.standings(
            [entrant for entrant in entrants if entrant.id not in out],
            [result for result in results if out.isdisjoint((result.a, result.b))],
            replace(league.stage.plan.scoring, dropouts=Dropouts.KEEP),
            annul=self.annulled(league.stage),
        )

    def never_played(self, stage: Stage) -> set[int]:
        """The ids of a league's entries that have yet to come to a match."""
        drawn = self.published(stage) if stage.plan.is_league else []
        out = {pk for draw in drawn for pk in draw.seats}
        for fixture in self.fixtures_of(*drawn):
            if any(one.decided and not one.automatic for one in (fixture, *fixture.parts)):
                out -= set(fixture.sides) - set(fixture.result.absent)
        return out

    def leavers(self, league: Stage) -> set[int]:
        """The ids of those who withdrew before it closed. A later withdrawal leaves it as it is."""
        seats = (pk for draw in self.published(league) for pk in draw.seats)
        number = self.stages.index(league)
        return {pk for pk in seats if self.entries[pk].left_league == number}

    def annulled(self, stage: Stage) -> set[int]:
        """The ids of the entries whose matches have left its table."""
        if not stage.plan.all_play_all:
            return set()
        if stage.plan.is_league:
            return self.leavers(stage) if stage.plan.scoring.dropouts is Dropouts.ANNUL else set()
        return draws.ranking.annulled(self.results(stage), stage.plan.scoring)

    def slots(self, draw: Draw) -> tuple[tuple[bracket.Node, ...], dict[str, bracket.Slot]]:
        """A bracket's nodes, and who stands in each by the results and the withdrawals."""
        # By pairing in either order: a new draw may put the same two the other way round.
        known = {
            (fixture.key, frozenset(fixture.sides)): fixture
            for fixture in self.fixtures
            if fixture.round.draw_id == draw.pk
        }

        def decide(key: str, a: int, b: int) -> draws.Result | None:
            fixture = known.get((key, frozenset((a, b))))
            if fixture and fixture.decided and not fixture.automatic:
                result: draws.Result | None = fixture.result
            elif not draw.published or (fixture and fixture.card_waiting):
                return None
            else:
                result = self.by_withdrawal(a, b, fixture)
            return _turned(result) if result and result.a != a else result

        nodes = draw.plan.nodes(len(draw.seats))
        return nodes, bracket.resolve(nodes, draw.seats, decide)

    def by_withdrawal(self, a: int, b: int, fixture: Fixture | None) -> draws.Result | None:
        """The result that a fixture has without being played, if either side has gone.

        A walkover once given stands, even if its winner withdraws later. A tie that has begun is
        lost match by match instead.
        """
        if fixture and any(part.has_play for part in fixture.parts):
            return None
        if fixture and fixture.automatic and fixture.winner is not None:
            loser = fixture.a if fixture.winner else fixture.b
            if loser and loser.withdrawn:
                return fixture.result
        gone = self.sides[a].withdrawn, self.sides[b].withdrawn
        if all(gone):
            return draws.Result(0, a, b, Outcome.DOUBLE_FORFEIT)
        return draws.Result(0, a, b, Outcome.WALKOVER, gone.index(False)) if any(gone) else None

    def places(self, stage: Stage) -> list[tuple[int, int]]:
        """Each entry's place in a stage, best first. Equal places in groups are shared."""
        if stage.plan.is_bracket:
            return [p for draw in self.published(stage) for p in bracket.places(*self.slots(draw))]
        rows = [row for table in self.standings(stage) for row in table]
        last = sum(not row.annulled for row in rows) + 1
        return sorted(((last if r.annulled else r.rank, r.id) for r in rows), key=itemgetter(0))

    def ranking(self) -> list[RankedEntry]:
        """Everyone drawn, by the last stage that they reached. A bracket adds to no figure."""
        rows = {row.id: row for s in self.stages for table in self.standings(s) for row in table}
        if self.tournament.imported_from:
            places = (RankedEntry(e.place or 0, e, rows.get(pk)) for pk, e in self.entries.items())
            return sorted(places, key=lambda place: place.rank)
        ranked: dict[int, RankedEntry] = {}

        def rank(places: list[tuple[int, int]], above: int = 0) -> None:
            shared: dict[int, int] = {}
            for place, entry_id in places:
                if entry_id not in ranked:
                    rank = shared.setdefault(place, max(above + place, len(ranked) + 1))
                    ranked[entry_id] = RankedEntry(rank, self.entries[entry_id], rows.get(entry_id))

        for source in reversed(self.stages):
            for stage in sorted(self.fed_by(source), key=lambda stage: stage.plan.from_place):
                if stage.plan.is_band and (drawn := self.published(stage)):
                    rank(self._above(source, drawn[0]))
                rank(self.places(stage), len(ranked) if stage.plan.is_band else 0)
        rank(self.places(self.stages[0]) if self.stages else [])
        return list(ranked.values())

    def _above(self, source: Stage, band: Draw) -> list[tuple[int, int]]:
        """The places of those who finished over a band. One who missed a higher stage is not."""
        places = takewhile(lambda place: place[1] not in band.seats, self.places(source))
        higher = self.drawn_beside(band.stage)
        return [(at, pk) for at, pk in places if not (higher and self.entries[pk].withdrawn)]

    def champions(self) -> list[Entry]:
        """None until it is finished, nor if all who could have won have forfeited."""
        if not self.tournament.finished:
            return []
        first = [place for place in self.ranking() if place.rank == 1]
        for_title = [draw for draw in self.published() if not draw.plan.is_band]
        by_table = bool(first and for_title) and not (
            self.tournament.imported_from or for_title[-1].plan.is_bracket
        )
        return [p.entry for p in first if not (by_table and p.row and _only_forfeited(p.row))]

    # Who is to be drawn

    def field(self, stage: Stage, number: int = 1) -> list[int]:
        """The ids of the entries for that draw, in seed order."""
        first = stage == self.stages[0]
        if number == 1 and not first:
            return self.qualifiers(stage)
        present = {pk for pk, e in self.entries.items() if e.checked_in and not e.withdrawn}
        order = [entrant.id for entrant in self.entrants(stage)] if number > 1 else []
        if first and not present.issubset(order):
            order += [entry.pk for entry in self._seeding.of(stage, present)]
        return [pk for pk in dict.fromkeys(order) if pk in present]

    def qualifiers(
        self, stage: Stage, keeping: tuple[int, ...] = (), taken: set[int] | None = None
    ) -> list[int]:
        """Who goes through to a later stage: nobody who has withdrawn, unless in `keeping`.

        Those `taken` by the stages beside it are by default the ones in their draws.
        """
        source, takes = self.source_of(stage), stage.plan.takes
        assert source
        beside = self.drawn_beside(stage)
        if taken is None:
            taken = {pk for draw in beside for pk in draw.seats}
        gone = {pk for pk, entry in self.entries.items() if entry.withdrawn} - set(keeping)
        out = gone | taken | self.never_played(source)
        higher = [draw.plan for draw in beside if draw.plan.from_place < stage.plan.from_place]
        skip = max(stage.plan.from_place - 1 - sum(plan.takes for plan in higher), 0)
        if source.plan.format is Format.GROUPS:
            tables = [[row for row in rows if row.id not in out] for rows in self.standings(source)]
            return groups.qualifiers([table[skip:] for table in tables], takes)
        return [pk for _place, pk in self.places(source) if pk not in out][skip : skip + takes]

    def drawn_beside(self, stage: Stage) -> list[Draw]:
        """The first draws of the earlier stages that have the same source."""
        others = [one for one in self.fed_by(self.source_of(stage)) if one.pk < stage.pk]
        return [draw for one in others for draw in self.published(one)[:1]]

    def reserves(self, draw: Draw) -> list[int]:
        """Who could be put into a later stage's first draw by hand, after a play-off say."""
        source = self.source_of(draw.stage)
        ranked = self.places(source) if source and draw.number == 1 else []
        seated = {pk for one in (draw, *self.drawn_beside(draw.stage)) for pk in one.seats}
        return [pk for _place, pk in ranked if pk not in seated and not self.entries[pk].withdrawn]

    def basis(self, stage: Stage, number: int) -> list[int]:
        """The field in the order that decides the draw: for a Swiss round, the ranking."""
        field = self.field(stage, number)
        ranked = [pk for _place, pk in self.places(stage)] if number > 1 else []
        present = set(field)
        return [pk for pk in dict.fromkeys(ranked + field) if pk in present]

    def is_stale(self, draft: Draw) -> bool:
        return bool(draft.basis != self.basis(draft.stage, draft.number))

    @cached_property
    def _seeding(self) -> SeedOrder:
        return SeedOrder(self.tournament, self.entries)
