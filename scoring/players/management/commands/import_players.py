"""`carrom import_players`: names on standard output, and everything else on standard error."""

import io
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, transaction
from django.utils import timezone

from scoring.players import clubs
from scoring.players.lists import files, headings, rows, wording
from scoring.players.lists.headings import Column
from scoring.players.lists.matching import Mention, match
from scoring.players.lists.storing import people_in, store
from scoring.players.models import Club, Role
from scoring.players.records import clean_name


class Command(BaseCommand):
    help = "Add the players in a CSV, XLSX or text file to a club's records, all or none."
    requires_system_checks = []  # they load every page of the site, which takes a second

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--club", required=True, metavar="NAME", help="founded if there is none of this name"
        )
        parser.add_argument("--dry-run", action="store_true", help="show, and store nothing")
        parser.add_argument("--sheet", help="the workbook's sheet that holds the list")
        parser.add_argument(
            "--columns", default="", help=f"in order, with commas, from: {' '.join(Column.values)}"
        )

    def handle(self, *args: Any, file: Path, club: str, dry_run: bool, **options: Any) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # the system's own may lack a name's letters
        self.stderr.style_func = str  # notes are not errors, so they are not red
        try:
            name = clean_name(club)
            listed = self.read(file, options["sheet"], options["columns"])
            call_command("migrate", interactive=False, verbosity=0)
            mentions = self.bring_in(listed, name, dry_run)
        except ValidationError as error:
            raise CommandError(f"--club: {error.message}") from error
        except files.ListError as error:
            raise CommandError(f"{file}: {error}") from error
        except DatabaseError as error:
            raise CommandError(f"Cannot use the database: {error}") from error
        for one in people_in(mentions):
            self.stdout.write(one.person.name)

    def read(self, file: Path, title: str | None, columns: str) -> list[rows.Row]:
        try:
            chosen = [Column(word.strip().lower()) for word in columns.split(",") if columns]
        except ValueError as error:
            raise CommandError(f"--columns takes: {', '.join(Column.values)}") from error
        try:
            with file.open("rb") as opened:
                sheets = files.sheets_of(file.name, opened.read(files.MAX_BYTES + 1))
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        sheet = headings.choose(sheets, title)
        if len(sheets) > 1:
            self.stderr.write(f"Only the sheet “{sheet.title}” is read.")
        reading = rows.read(headings.lay_out(sheet, chosen))
        for note in reading.notes:
            self.stderr.write(note)
        self.refuse(reading.problems)
        return reading.rows

    @transaction.atomic
    def bring_in(self, listed: list[rows.Row], name: str, dry_run: bool) -> list[Mention]:
        club = self.club_called(name)
        if club:
            clubs.hold(club)
        mentions = match(listed, club.players.order_by("pk") if club else [])
        self.remark_on(mentions)
        tally = wording.tally(mentions)
        if dry_run:
            founding = "" if club else f" There is no club called {name} yet."
            self.stderr.write(f"{tally}{founding} This is a dry run: nothing was stored.")
            return mentions
        club = club or clubs.found_club(name, owner=None)
        store(club, mentions)
        self.stderr.write(f"{club}: {tally}")
        if not club.memberships.exists():
            self.offer(club)
        return mentions

    def club_called(self, name: str) -> Club | None:
        """Clubs may share a name, so the last part of a club's address names it too."""
        every = list(Club.objects.all())
        named = [club for club in every if club.name.casefold() == name.casefold()]
        if len(named) == 1:
            return named[0]
        addressed = next((club for club in every if club.slug == name), None)
        if named and not addressed:
            slugs = ", ".join(club.slug for club in named)
            raise CommandError(f"Several clubs are called {name}. Give --club one of: {slugs}.")
        return addressed

    def remark_on(self, mentions: Sequence[Mention]) -> None:
        problems = []
        for mention in mentions:
            listed, row, name = mention.listed, mention.row.number, mention.person.name
            if mention.repeats:
                self.stderr.write(
                    f"Row {row}: {name} is a duplicate of row {listed.first.row.number}."
                )
            elif listed.unsure and listed.changes():
                cause = f"Several records fit {name}. Use the club's import page to say which."
                problems.append(rows.Problem(row, cause))
            elif changes := wording.changes(listed):
                self.stderr.write(f"Row {row}: {name}: {changes}.")
            elif not listed.record and (mention.earlier or mention.records):
                self.stderr.write(f"Row {row}: this {name} differs, and is another person.")
        self.refuse(problems)

    def refuse(self, problems: Sequence[rows.Problem]) -> None:
        if problems:
            causes = "\n".join(map(str, problems))
            raise CommandError(f"Nothing was stored, because of these rows:\n{causes}")

    def offer(self, club: Club) -> None:
        """Nobody can reach a club that has no members but through a link."""
        link = club.invitations.filter(role=Role.OWNER, expires__gt=timezone.now()).first()
        link = link or clubs.invite(club, Role.OWNER)
        site = settings.PUBLIC_URL or "http://127.0.0.1:8000"
        self.stderr.write(
            f"To become the club's owner, run `carrom serve` and open this by "
            f"{timezone.localdate(link.expires)}:\n{site}{link.get_absolute_url()}"
        )
