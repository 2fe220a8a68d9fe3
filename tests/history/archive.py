"""Many seasons of made-up matches, stored in bulk and indexed by the site's own code.

Half are results typed at tournaments, of which one club holds two in five. A quarter are online,
where a few players have most of the games. The rest are umpired or private. No strokes are stored,
since no page reads them: each online or umpired match gets the same stroke counts.
"""

from dataclasses import asdict, replace
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from random import Random

from django.db import transaction
from django.test import Client

from scoring.history import index
from scoring.history.models import Placing, Tally
from scoring.history.strokes import Counts
from scoring.laws import match as laws
from scoring.laws.match.state import Game
from scoring.matches.models import Kind, Match, Participant
from scoring.players.models import Club, Identity, Player
from scoring.ratings.models import Change, Pool, Standing
from scoring.tournaments.models import Entry, Fixture, Tournament

#: A week has one tournament, and as many matches again outside it.
ENTRIES, ROUNDS = 40, 5
FIXTURES = ENTRIES // 2 * ROUNDS
A_WEEK = 2 * FIXTURES
KINDS = [Kind.ONLINE] * 5 + [Kind.UMPIRED] * 2 + [Kind.COMPUTER] * 3

GIVEN = ["Asha", "Ben", "Chitra", "Dev", "Élodie", "Farid", "José", "Priya", "கிருஷ்ணா", "अनिल"]
SYLLABLES = [first + vowel for first in "bdgklmnprstv" for vowel in "aeiou"]
COUNTS = asdict(Counts(6, 90, 40, 5, 3, 2, 1, 3, 2, 6, 0, 0))


class Archive:
    def __init__(self):
        self.dice, self.weeks = Random(6), 0
        self.clubs = Club.objects.bulk_create(
            Club(name=f"{self.word()} Carrom Club", slug=f"club-{number}") for number in range(30)
        )
        self.members = {club: self.people(ENTRIES, club) for club in self.clubs}
        self.regulars = self.people(20)
        self.guest = Identity.objects.create()
        #: The players who have the most matches: online, and in the largest club.
        self.busy, self.rival = self.regulars[:2]
        self.star = self.members[self.clubs[0]][0]
        Player.objects.filter(pk=self.busy.pk).update(persona_of=self.guest, claimed_by=self.guest)
        Standing.objects.create(player=self.busy, pool=Pool.ONLINE)

    def word(self):
        return "".join(self.dice.choices(SYLLABLES, k=3)).title()

    def people(self, count, club=None):
        return Player.objects.bulk_create(
            Player(name=f"{self.dice.choice(GIVEN)} {self.word()}", club=club) for _ in range(count)
        )

    @transaction.atomic
    def grow_to(self, matches):
        """Newcomers join every week, so the players and their names grow too."""
        while self.weeks * A_WEEK < matches:
            when = datetime(2016, 1, 2, 18, tzinfo=UTC) + timedelta(weeks=self.weeks)
            self.club = self.clubs[0] if self.weeks % 5 < 2 else self.dice.choice(self.clubs[1:])
            self.members[self.club] += self.people(4, self.club)
            self.regulars += self.people(16)
            index.store([*self.tournament(when.date()), *self.matches(when)])
            self.weeks += 1

    def tournament(self, day):
        name = f"{self.word()} Open {day.year}"
        event = Tournament.objects.create(club=self.club, name=name, date=day, time_zone="UTC")
        first, *others = self.members[self.club]
        players = [first, *self.dice.sample(others, ENTRIES - 1)]
        entries = Entry.objects.bulk_create(Entry(tournament=event, player=one) for one in players)
        stage, fixtures = event.stages.create(settings={}), []
        for number in range(1, ROUNDS + 1):
            draw = stage.draws.create(number=number, status="published", seats=[], basis=[])
            played = {"tournament": event, "round": draw.rounds.create(number=number)}
            played |= {"outcome": "played", "winner": 0, "games": [[25, 4 * number]]}
            self.dice.shuffle(entries)
            pairs = enumerate(zip(entries[::2], entries[1::2], strict=True))
            fixtures += [Fixture(position=n, a=a, b=b, **played) for n, (a, b) in pairs]
        Placing.objects.bulk_create(
            Placing(player=entry.player, tournament=event, date=day, rank=rank, field=ENTRIES)
            for rank, entry in enumerate(entries, start=1)
        )
        return [
            index.rows_of_fixture(event, one, []) for one in Fixture.objects.bulk_create(fixtures)
        ]

    def matches(self, when):
        often = list(accumulate(1 / rank for rank in range(1, len(self.regulars) + 1)))
        seated = []
        for number in range(FIXTURES):
            kind, at = KINDS[number % len(KINDS)], when + timedelta(hours=number)
            owner = self.guest if number == FIXTURES - 1 else None
            match = Match(kind=kind, owner=owner, time_zone="UTC", seq=1, created_at=at)
            winner = self.dice.randrange(2)
            game = Game(score=(12, 25) if winner else (25, 12), over=True, winner=winner)
            match.take(replace(laws.Match(), games=(game, game), over=True, winner=winner))
            seated.append((match, self.seats(match, often)))
        Match.objects.bulk_create(match for match, _seats in seated)
        Participant.objects.bulk_create(seat for _match, seats in seated for seat in seats)
        Change.objects.bulk_create(
            self.rated(match, seat.side)
            for match, seats in seated
            for seat in seats
            if seat.player == self.busy
        )
        return [self.draft(match, seats) for match, seats in seated]

    def seats(self, match, often):
        pair = [None, None]
        while match.public and pair[0] == pair[1]:
            pair = self.dice.choices(self.regulars, cum_weights=often, k=2)
        return [
            Participant(match=match, side=n, seat=n, player=one, name=one.name if one else "You")
            for n, one in enumerate(pair)
        ]

    def rated(self, match, side):
        value = self.dice.gauss(1500 + self.weeks, 12)
        figures = {"value": value, "value_before": value, "deviation_before": 60}
        score = match.winner == side
        return Change(player=self.busy, side=side, score=score, at=match.created_at, **figures)

    def draft(self, match, seats):
        draft = index.rows_of_match(match, seats)
        draft.tallies = [
            Tally(listing=draft.listing, player=player, simulated=match.simulated_board, **COUNTS)
            for player in draft.players
        ]
        return draft

    def browser(self):
        """That of the guest who plays most."""
        client = Client(SERVER_NAME="localhost")
        session = client.session
        session["guest"] = str(self.guest.pk)
        session.save()
        return client

    def pages(self):
        """An address for each way in which a page can be found, at its most costly."""
        busy, rival, club = self.busy.pk, self.rival.pk, self.clubs[0]
        oldest = club.tournaments.last()
        lists = {
            "list": "",
            "list, the oldest days": "until=2016-02-01",
            "a kind": "kind=online",
            "a kind that has none": "kind=computer",
            "a big club": f"club={club.slug}",
            "a big club and a kind": f"club={club.slug}&kind=online",
            "a tournament": f"tournament={oldest.slug}&kind=umpired",
            "a busy player": f"player={busy}",
            "a busy player and a club": f"player={busy}&club={club.slug}",
            "player and opponent": f"player={busy}&opponent={rival}",
            "a common name": "q=asha",
            "a name in Tamil": "q=கிருஷ்",
            "a whole name": f"q={self.star.name}",
            "two common names": "q=priya elodie",
            "one letter": "q=a",
            "a name that nobody has": "q=zzyzx",
            "my matches": "mine=1",
        }
        return {name: f"/matches/?{query}" for name, query in lists.items()} | {
            "profile, busy online": f"/players/{busy}/",
            "profile, club's star": f"/players/{self.star.pk}/",
            "head to head": f"/players/{busy}/against/{rival}/",
        }
