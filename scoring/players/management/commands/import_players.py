"""`carrom import_players`: names on standard output, and everything else on standard error."""

from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import transaction

from scoring.players import clubs
from scoring.players.lists import files, preview, rows
from scoring.players.lists.columns import PRIVATE, Column
from scoring.players.lists.matching import NameInRow, match, people_in, records_of, store
from scoring.players.lists.particulars import DateOrder
from scoring.players.management.base import ImportCommand
from scoring.web import commands


class Command(ImportCommand):
    help = "Add the players in a workbook or a text file to a club's records, all or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--sheet", help="the workbook's sheet that holds the list")
        parser.add_argument(
            "--columns", default="", help=f"in order, with commas, from: {' '.join(Column.values)}"
        )
        parser.add_argument(
            "--dates",
            default="",
            choices=[DateOrder.DAY_FIRST.value, DateOrder.MONTH_FIRST.value],
            help="how to read a birth date such as 03/04/2010, which is otherwise left out",
        )

    def handle(self, *args: Any, file: Path, club: str, dry_run: bool, **options: Any) -> None:
        name = self.prepare(club)
        try:
            listed = self.read(file, options["sheet"], options["columns"], options["dates"])
            with commands.database():
                mentions = self.bring_in(listed, name, dry_run)
        except files.ListError as error:
            raise CommandError(f"{file}: {error}") from error
        for one in people_in(mentions):
            self.stdout.write(one.person.name)

    def read(self, file: Path, title: str | None, columns: str, dates: str) -> list[rows.ListRow]:
        try:
            chosen = [Column(word.strip().lower()) for word in columns.split(",") if columns]
        except ValueError as error:
            raise CommandError(f"--columns takes: {', '.join(Column.values)}") from error
        sheets = files.sheets_of(file.name, self.bytes_of(file, files.MAX_BYTES))
        sheet = rows.choose(sheets, title)
        if len(sheets) > 1:
            self.stderr.write(f"Only the sheet “{sheet.title}” is read.")
        reading = rows.read(rows.lay_out(sheet, chosen, PRIVATE), dates)
        for note in [*reading.notes, *reading.unread]:
            self.stderr.write(str(note))
        for row in () if dates else reading.ambiguous:
            self.stderr.write(
                f"Row {row}: the birth date is left out, since it can be read in two ways. "
                "Say which with --dates day-first or --dates month-first."
            )
        self.refuse(reading.problems)
        return reading.rows

    @transaction.atomic
    def bring_in(self, listed: list[rows.ListRow], name: str, dry_run: bool) -> list[NameInRow]:
        club = self.club_called(name)
        if club:
            clubs.hold(club)
        mentions = match(listed, records_of(club) if club else [])
        self.remark_on(mentions)
        tally = preview.describe_counts(mentions)
        if dry_run:
            self.end_dry_run(club, name, tally)
            return mentions
        club = club or clubs.found_club(name, owner=None)
        store(club, mentions)
        self.end(club, tally)
        return mentions

    def remark_on(self, mentions: Sequence[NameInRow]) -> None:
        problems = []
        for mention in mentions:
            listed, row, name = mention.listed, mention.row.number, mention.person.name
            if mention.repeats:
                self.stderr.write(
                    f"Row {row}: {name} is a duplicate of row {listed.first.row.number}."
                )
                if doubt := preview.describe_doubt(mention):
                    self.stderr.write(f"Row {row}: {doubt}.")
            elif listed.unsure and listed.changes():
                cause = f"Several records fit {name}. Use the club's import page to say which."
                problems.append(rows.Problem(row, cause))
            elif listed.unsure and listed.updates:
                self.stderr.write(
                    f"Row {row}: several records fit {name}, so the private details are left out."
                )
            elif changes := preview.describe_changes(listed):
                self.stderr.write(f"Row {row}: {name}: {changes}.")
            elif not listed.record and (mention.earlier or mention.records):
                self.stderr.write(f"Row {row}: this {name} differs, and is another person.")
        self.refuse(problems)

    def refuse(self, problems: Sequence[rows.Problem]) -> None:
        if problems:
            causes = "\n".join(map(str, problems))
            raise CommandError(f"Nothing was stored, because of these rows:\n{causes}")
