"""What the desk shows of a tournament, and what it says to do next."""

from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from scoring.draws.bracket import Section
from scoring.tournaments import notes
from scoring.tournaments.desk.sheet import Line
from scoring.tournaments.models import Draw, Entry, Fixture, Round, Table, Tournament
from scoring.tournaments.pages.pairings import group_name
from scoring.tournaments.plans import Format
from scoring.tournaments.programme import Programme

#: A round robin may have thousands of matches waiting, or put off.
MOST_LISTED = 12


def round_url(tournament: Tournament, part: Round) -> str:
    if part.draw.published:
        address = reverse("tournaments:desk", args=[tournament.slug])
    else:
        address = reverse("tournaments:desk_draw", args=[tournament.slug, part.draw_id])
    return f"{address}?round={part.pk}"


def chosen(rounds: list[Round], wanted: str | None) -> Round | None:
    return next((part for part in rounds if str(part.pk) == wanted), None)


@dataclass(frozen=True)
class Overview:
    programme: Programme
    #: The id of the round that was asked for.
    wanted: str | None = None

    @cached_property
    def fixtures(self) -> list[Fixture]:
        published = self.programme.fixtures_of(*self.programme.published())
        return [fixture for fixture in published if not fixture.skipped]

    @cached_property
    def outstanding(self) -> list[Fixture]:
        return self.programme.outstanding

    @cached_property
    def to_play(self) -> list[Fixture]:
        return [fixture for fixture in self.outstanding if fixture.to_play]

    @cached_property
    def cards(self) -> list[Fixture]:
        return [fixture for fixture in self.fixtures if fixture.card_waiting]

    @property
    def step(self) -> str:
        """Names a branch of tournaments/desk/_next.html."""
        programme = self.programme
        if not programme.stages:
            return "stage"
        if programme.draft:
            return "publish"
        if self.cards:
            return "cards"
        if self.outstanding:
            return "results"
        if not programme.upcoming:
            return "finished"
        if programme.published() or self.present >= 2:
            return "draw"
        return "check_in" if self.present + self.absent >= 2 else "enter"

    @cached_property
    def present(self) -> int:
        return sum(e.checked_in and not e.withdrawn for e in self.programme.entries.values())

    @cached_property
    def absent(self) -> int:
        return sum(not (e.checked_in or e.withdrawn) for e in self.programme.entries.values())

    @cached_property
    def upcoming(self) -> Draw | None:
        """Unsaved: it only names the next draw."""
        upcoming = self.programme.upcoming
        return Draw(stage=upcoming[0], number=upcoming[1]) if upcoming else None

    @property
    def leaves_out_absent(self) -> bool:
        upcoming = self.upcoming
        return bool(self.absent and upcoming and upcoming.stage == self.programme.stages[0])

    @property
    def replay_in_doubt(self) -> bool:
        return any(f.round.section == Section.REPLAY and None in f.sides for f in self.outstanding)

    @cached_property
    def champions(self) -> list[Entry]:
        return self.programme.champions()

    @cached_property
    def rounds(self) -> list[Round]:
        used = {fixture.round_id for fixture in self.fixtures}
        # A restored draw is older than those drawn in its absence, so ids give no order.
        drawn = self.programme.draws
        parts = [part for part in self.programme.rounds if part.pk in used]
        return sorted(parts, key=lambda part: drawn.index(part.draw))

    @cached_property
    def current(self) -> Round | None:
        """The first round of the latest draw that awaits a result, passing over what is put off."""
        if not self.rounds:
            return None
        last = self.rounds[-1]
        due = [fixture for fixture in self.to_play if not fixture.put_off]
        latest = [fixture for fixture in due if fixture.round.draw_id == last.draw_id]
        return next((fixture.round for fixture in latest or due or self.to_play), last)

    @cached_property
    def round(self) -> Round | None:
        return chosen(self.rounds, self.wanted) or self.current

    @property
    def lines(self) -> list[Line]:
        """The round's score sheet. Its order never changes under a typist's hands."""
        return [Line(f) for f in self.fixtures if self.round and f.round_id == self.round.pk]

    @property
    def tables(self) -> list[tuple[Table, Fixture | None]]:
        seated = {fixture.table: fixture for fixture in self.to_play if fixture.at_table}
        return [(table, seated.get(table.number)) for table in self.programme.tables]

    @property
    def queues(self) -> list[tuple[bool, list[Fixture], int]]:
        """Those waiting for a table, then those put off: which, the first few, and how many."""
        away = [fixture for fixture in self.to_play if not (fixture.at_table or fixture.online)]
        queues = [(off, [f for f in away if f.put_off == off]) for off in (False, True)]
        return [(off, queue[:MOST_LISTED], len(queue)) for off, queue in queues if queue]

    @property
    def set_aside(self) -> list[Line]:
        return [Line(fixture) for fixture in self.programme.fixtures if fixture.set_aside]


@dataclass(frozen=True)
class Drawn:
    """One draw, a round at a time."""

    programme: Programme
    draw: Draw
    wanted: str | None

    @property
    def is_draft(self) -> bool:
        return self.draw == self.programme.draft

    @property
    def stale(self) -> bool:
        return self.is_draft and self.programme.is_stale(self.draw)

    @property
    def notes(self) -> list[str]:
        return notes.on_draw(self.programme, self.draw)

    @property
    def may_withdraw(self) -> bool:
        return [self.draw] == self.programme.published()[-1:]

    @property
    def may_restore(self) -> bool:
        in_its_place = self.programme.upcoming == (self.draw.stage, self.draw.number)
        return in_its_place and not self.is_draft

    @cached_property
    def rounds(self) -> list[Round]:
        return [part for part in self.programme.rounds if part.draw_id == self.draw.pk]

    @cached_property
    def round(self) -> Round | None:
        return chosen(self.rounds, self.wanted) or next(iter(self.rounds), None)

    @property
    def lines(self) -> list[Line]:
        fixtures = self.programme.fixtures_of(self.draw)
        return [Line(f) for f in fixtures if f.round == self.round and not f.skipped]

    @property
    def groups(self) -> list[tuple[str, list[Entry]]]:
        if self.draw.plan.format is not Format.GROUPS:
            return []
        return [
            (group_name(number), [self.programme.entries[pk] for pk in group])
            for number, group in enumerate(self.programme.groups_of(self.draw))
        ]

    @property
    def entries(self) -> list[Entry]:
        seated = (self.programme.entries[pk] for pk in self.draw.seats)
        return sorted(seated, key=lambda entry: str(entry).casefold())

    @property
    def reserves(self) -> list[Entry]:
        return [self.programme.entries[pk] for pk in self.programme.reserves(self.draw)]
