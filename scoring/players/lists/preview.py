"""What a list would do, with the questions that the organiser may answer before it is stored."""

import csv
import hashlib
import io
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from django.utils.translation import gettext as _

from scoring.players.lists import headings, rows, wording
from scoring.players.lists.columns import Column
from scoring.players.lists.files import ListError, Sheet
from scoring.players.lists.forms import ListForm
from scoring.players.lists.matching import NEW, Mention, match
from scoring.players.models import Club, Player


@dataclass(frozen=True)
class Verdict:
    mention: Mention
    details: str
    changes: str
    choices: list[tuple[str, str]]
    #: Empty while the organiser has yet to say.
    answer: str


@dataclass(frozen=True)
class ColumnChoice:
    field: str
    sample: str
    column: Column


class Preview:
    meanings = Column.choices

    def __init__(self, form: ListForm, club: Club) -> None:
        self.form = form
        self.error = ""
        self.reading = rows.Reading()
        self.columns: list[ColumnChoice] = []
        self.verdicts: list[Verdict] = []
        self.sheet: Sheet | None = None
        #: Stands for what was shown. Answers and a confirmation hold only for the same again.
        self.digest = ""
        try:
            self.sheet = headings.choose(form.sheets, form.data.get("sheet") or None)
            self.reading = rows.read(self._lay_out(self.sheet))
            self._object()
            self._match(club)
        except ListError as error:
            self.error = str(error)

    def _lay_out(self, sheet: Sheet) -> headings.Layout:
        layout = headings.lay_out(sheet)
        used = layout.in_use()
        found = layout.columns + [Column.IGNORED] * (used[-1] + 1 - len(layout.columns))
        chosen = list(found)
        for index in used:
            field = f"column-{self.form.sheets.index(sheet)}-{index}"
            if self.form.data.get(field) in Column.values:
                chosen[index] = Column(self.form.data[field])
            cells = (
                line.cells[index : index + 1] for line in [layout.heading, *layout.body] if line
            )
            sample = [cell for some in cells for cell in some if cell][:2]
            self.columns.append(ColumnChoice(field, ", ".join(sample), chosen[index]))
        return layout if chosen == found else headings.lay_out(sheet, chosen)

    def objection(self, row: rows.Row) -> str:
        """Why a row that was read well will not do where it is going. A club takes any."""
        return ""

    @cached_property
    def conflicts(self) -> list[rows.Problem]:
        """Rows that cannot stand together, given who is taken to be who. A club has none."""
        return []

    def settle(self, records: list[Player], answers: dict[str, str]) -> list[Mention]:
        return match(self.reading.rows, records, answers)

    def _object(self) -> None:
        causes = [(row, self.objection(row)) for row in self.reading.rows]
        self.reading.rows = [row for row, cause in causes if not cause]
        self.reading.problems += [rows.Problem(row.number, cause) for row, cause in causes if cause]
        self.reading.problems.sort()

    def _match(self, club: Club) -> None:
        records = list(club.players.order_by("pk"))
        proposed = match(self.reading.rows, records)
        offers = [_choices(mention) for mention in proposed]
        self.digest = hashlib.sha256(repr((self.reading, offers)).encode()).hexdigest()
        sent = self.form.data if self.unchanged else {}
        answers = {
            mention.key: sent[mention.key]
            for mention, choices in zip(proposed, offers, strict=True)
            if sent.get(mention.key) in dict(choices)
        }
        settled = self.settle(records, answers)
        for mention, choices in zip(settled, offers, strict=True):
            open_question = mention.listed.unsure and not mention.repeats
            self.verdicts.append(
                Verdict(
                    mention,
                    wording.details(mention.person),
                    "" if mention.repeats or open_question else wording.changes(mention.listed),
                    choices,
                    "" if open_question else answers.get(mention.key, mention.answer),
                )
            )

    @property
    def unchanged(self) -> bool:
        return self.form.data.get("digest") == self.digest

    @property
    def mentions(self) -> list[Mention]:
        return [verdict.mention for verdict in self.verdicts]

    @property
    def confirmed(self) -> bool:
        return "confirm" in self.form.data and bool(self.verdicts) and not self.hindrance

    @property
    def hindrance(self) -> str:
        """Why a confirmation was not acted on."""
        if "confirm" not in self.form.data or self.error:
            return ""
        if not self.unchanged:
            return _("The columns or the club’s records have changed. Look again, then confirm.")
        if self.reading.problems and "leave_out" not in self.form.data:
            return _("Mend the bad rows, or choose to leave them out.")
        if self.conflicts:
            return _("Nothing was stored, since a player can be in only one pair.")
        if not all(verdict.answer for verdict in self.verdicts):
            return _("Several records fit a name. Say which is meant.")
        return ""

    def by_row(self) -> list[tuple[rows.Row, list[Verdict]]]:
        grouped = groupby(self.verdicts, lambda verdict: verdict.mention.row)
        return [(row, list(verdicts)) for row, verdicts in grouped]

    def tally(self) -> str:
        return wording.tally(self.mentions)

    def form_to_mend(self) -> ListForm:
        """The cells as text, each row on the line of its number."""
        text = io.StringIO()
        if self.sheet:
            cells = dict(self.sheet.lines)
            writer = csv.writer(text, delimiter="\t", lineterminator="\n")
            writer.writerows(cells.get(number, []) for number in range(1, max(cells) + 1))
        return ListForm(initial={"text": text.getvalue()})


def _choices(mention: Mention) -> list[tuple[str, str]]:
    if not mention.earlier and not mention.records:
        return []
    same_row, same_record = _("The same person as row {row}"), _("The same person: {record}")
    choices = [
        (one.first.key, same_row.format(row=one.first.row.number)) for one in mention.earlier
    ]
    spoken_for = {one.record for one in mention.earlier}
    choices += [
        (str(record.pk), same_record.format(record=told))
        for record, told in zip(mention.records, wording.records(mention.records), strict=True)
        if record not in spoken_for
    ]
    return [*choices, (NEW, _("Another person"))]
