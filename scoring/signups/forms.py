"""The form for one player, the one that takes a list, and those that set the form up."""

from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.laws import RefusedError
from scoring.laws.words import listed
from scoring.players import private
from scoring.players.eligibility import MIXED
from scoring.players.forms import DayField, ParticularsForm
from scoring.players.lists.preview import ListForm
from scoring.players.lists.rows import Person
from scoring.players.models import NAME_LENGTH
from scoring.players.records import clean_label
from scoring.signups.models import CURRENCY_LENGTH, NOTICE_LENGTH, Applicant, EventTerms
from scoring.signups.notices import OLDEST
from scoring.signups.offers import Offering
from scoring.signups.validation import Candidate, Wish, breaches, examined
from scoring.tournaments.entries.roster import MOST_ENTRIES

NAMING = {"dir": "auto", "autocapitalize": "words"}


def name_field(label: Any, **options: Any) -> forms.CharField:
    widget = forms.TextInput(NAMING)
    return forms.CharField(label=label, max_length=NAME_LENGTH, widget=widget, **options)


@dataclass(frozen=True)
class EventChoice:
    terms: EventTerms
    ticked: bool
    #: For doubles, the partner's name and club.
    fields: list[forms.BoundField]


class ApplicantForm(ParticularsForm):
    name = name_field(gettext_lazy("Player’s name"))
    other_name = name_field(gettext_lazy("Name in another script"), required=False)
    plays_for = name_field(gettext_lazy("Club, school or town"), required=False)
    #: Any id is read, so that `validation` can say what has become of an event since.
    events = forms.Field(required=False, widget=forms.CheckboxSelectMultiple)
    #: These two are shown once the form has been refused for want of them.
    exception = forms.BooleanField(
        label=gettext_lazy("Ask the organiser for an exception"), required=False
    )
    namesake = forms.BooleanField(
        label=gettext_lazy("This is another person of the same name"), required=False
    )

    def __init__(
        self, offering: Offering, data: Any, applicant: Applicant | None = None, desk: bool = False
    ) -> None:
        super().__init__(data, initial=_as_sent(applicant) if applicant else {})
        self.offering, self.desk = offering, desk
        held = self.initial.get("events", ())
        self.held = [int(pk) for pk in held]
        usable = offering.for_players if desk else offering.open_events
        ticked = [*held, *(data.getlist("events") if data else ())]
        self.choices = [
            terms
            for terms in offering.for_players
            if terms in usable or str(terms.event_id) in (ticked if terms.offered else held)
        ]
        if len(self.choices) == 1 and not applicant:
            self.initial["events"] = [str(self.choices[0].event_id)]
        if not desk:
            self._ask_only_for(offering.asks(self.choices), offering.notice.asks)
        for terms in (terms for terms in self.choices if terms.event.doubles):
            self.fields[f"partner-{terms.event_id}"] = name_field(
                _("Partner in {event}").format(event=terms),
                required=False,
                help_text=_("If your partner sends the form too, you are still one pair."),
            )
            self.fields[f"partner_club-{terms.event_id}"] = name_field(
                _("Partner’s club"), required=False
            )

    def _ask_only_for(self, asked: Collection[str], of_everybody: Collection[str]) -> None:
        for name in private.NAMES:
            if name not in asked:
                del self.fields[name]
            elif name == "registration":
                self.fields[name].help_text = _("If the player has one.")
            elif name in of_everybody:
                self.fields[name].required = True
            else:
                needing = [str(terms) for terms in self.choices if name in terms.eligibility.needs]
                self.fields[name].help_text = _("Only for: {events}.").format(
                    events=listed(needing)
                )

    def clean_events(self) -> list[int]:
        ids = self.cleaned_data["events"] or []
        return [int(pk) if pk.isdecimal() and len(pk) < 19 else 0 for pk in ids]

    def private_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in private.NAMES if name in self.fields]

    def event_choices(self) -> Iterator[EventChoice]:
        for terms in self.choices:
            names = [f"partner-{terms.event_id}", f"partner_club-{terms.event_id}"]
            ticked = str(terms.event_id) in (self["events"].value() or ())
            yield EventChoice(terms, ticked, [self[name] for name in names if name in self.fields])

    def questions(self) -> list[forms.BoundField]:
        fields = self["exception"], self["namesake"]
        return [field for field in fields if field.errors or field.value()]

    @property
    def candidate(self) -> Candidate:
        said = self.cleaned_data
        wishes = (
            Wish(pk, said.get(f"partner-{pk}", ""), said.get(f"partner_club-{pk}", ""))
            for pk in said.get("events", ())
        )
        particulars = private.Particulars(**{n: said[n] for n in private.NAMES if n in said})
        named = {name: said.get(name, "") for name in ("name", "other_name", "plays_for")}
        person = Person(**named, private=particulars)
        return Candidate(person, tuple(wishes))

    def add_other_errors(self) -> None:
        """Once it has been refused, so that all that is wrong can be mended at one go."""
        if not self.errors or self.non_field_errors():
            return
        asked = self.candidate
        usable, refusals = examined(self.offering, asked, self.desk, self.held)
        new = {wish.event for wish in asked.wishes} & self.offering.terms.keys() - set(self.held)
        causes = breaches(self.offering, usable.person, sorted(new)) if usable.person.name else []
        if causes and not (self.desk or self.cleaned_data.get("exception")):
            refusals.append(RefusedError("exception", " ".join(causes)))
        for refusal in refusals:
            if refusal.field in self.fields and refusal.field not in self.errors:
                self.add_error(refusal.field, refusal.message)


def _as_sent(applicant: Applicant) -> dict[str, Any]:
    standing = [one for one in applicant.applications.select_related("entry") if one.stands]
    return {
        "name": applicant.name,
        "other_name": applicant.other_name,
        "plays_for": applicant.plays_for,
        **asdict(applicant.person.private),
        "events": [str(one.event_id) for one in standing],
        **{f"partner-{one.event_id}": one.partner for one in standing},
        **{f"partner_club-{one.event_id}": one.partner_club for one in standing},
    }


class SheetForm(ListForm):
    club = name_field(
        gettext_lazy("Club"), required=False, help_text=gettext_lazy("For rows that name none.")
    )
    field_order = ["club"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["text"].help_text = _("Cells from a spreadsheet, with their headings.")

    def clean_club(self) -> str:
        return clean_label(self.cleaned_data["club"])


class NoticeForm(forms.Form):
    published = forms.BooleanField(
        label=gettext_lazy("Show the notice and take entries"),
        help_text=gettext_lazy("Until this is ticked, only the club’s organisers see it."),
        required=False,
    )
    text = forms.CharField(
        label=gettext_lazy("Notice"),
        help_text=gettext_lazy("Times, prizes, rules, and whom to ask. Anybody can read it."),
        max_length=NOTICE_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 6, "dir": "auto"}),
    )
    deadline = forms.DateTimeField(
        label=gettext_lazy("Deadline"),
        required=False,
        input_formats=["%Y-%m-%dT%H:%M"],
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    waiting_list = forms.BooleanField(
        label=gettext_lazy("Keep a waiting list"),
        help_text=gettext_lazy("Without one, a full event takes no more."),
        required=False,
    )
    asks = forms.MultipleChoiceField(
        choices=lambda: [(name, private.label(name)) for name in private.NAMES],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    currency = forms.CharField(
        label=gettext_lazy("Currency"),
        help_text=gettext_lazy("Written before each fee: ₹, € or CHF."),
        max_length=CURRENCY_LENGTH,
        required=False,
    )
    payment = forms.CharField(
        label=gettext_lazy("How to pay"),
        help_text=gettext_lazy("Anybody can read this. The site takes no payments."),
        max_length=NOTICE_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3, "dir": "auto"}),
    )

    def __init__(self, offering: Offering, data: Any) -> None:
        super().__init__(data, initial=vars(offering.notice))
        when = _("By the clock in {zone}. An event also closes once it is drawn.")
        self.fields["deadline"].help_text = when.format(zone=offering.meet.time_zone)

    def clean_deadline(self) -> Any:
        deadline = self.cleaned_data["deadline"]
        if deadline and not 2000 <= deadline.year <= 2999:
            raise forms.ValidationError(_("Check the year."))
        return deadline


def _age(label: Any) -> forms.IntegerField:
    widget = forms.NumberInput({"min": 1, "max": OLDEST})
    return forms.IntegerField(label=label, required=False, widget=widget)


class TermsForm(forms.Form):
    offered = forms.BooleanField(label=gettext_lazy("On the form"), required=False)
    fee = forms.DecimalField(
        label=gettext_lazy("Fee"),
        max_digits=9,
        decimal_places=2,
        required=False,
        widget=forms.NumberInput({"min": 0}),
    )
    cap = forms.IntegerField(
        label=gettext_lazy("Most entries"),
        required=False,
        widget=forms.NumberInput({"min": 1, "max": MOST_ENTRIES}),
    )
    sex = forms.ChoiceField(label=gettext_lazy("Open to"), choices=EventTerms.SEXES, required=False)
    youngest = _age(gettext_lazy("Youngest age"))
    oldest = _age(gettext_lazy("Oldest age"))
    age_on = DayField(
        label=gettext_lazy("Age on"),
        help_text=gettext_lazy("The event’s day, if empty. For under 18, the oldest age is 17."),
        required=False,
    )

    def __init__(self, terms: EventTerms, data: Any) -> None:
        initial = vars(terms) | {"offered": terms.offered or not terms.pk, "fee": terms.fee or None}
        super().__init__(data, initial=initial, prefix=f"event-{terms.event_id}")
        self.terms = terms
        if terms.event.tie:
            self.fields = {"fee": self.fields["fee"]}
        elif not terms.event.doubles:
            sexes = [choice for choice in EventTerms.SEXES if choice[0] != MIXED]
            self.fields["sex"] = forms.ChoiceField(
                label=_("Open to"), choices=sexes, required=False
            )

    def clean_fee(self) -> Any:
        return self.cleaned_data["fee"] or 0

    @property
    def limited(self) -> bool:
        names = self.fields.keys() & {"sex", "youngest", "oldest", "age_on"}
        return any(self[name].value() or self[name].errors for name in names)
