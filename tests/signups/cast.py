"""A championship that is taking entries, worked through its pages."""

from datetime import date
from decimal import Decimal
from urllib.parse import urljoin

from django.test import Client

from scoring.players import private
from scoring.signups import notices
from scoring.signups.models import Applicant
from scoring.signups.offers import Offering
from scoring.tournaments import setup
from scoring.tournaments.hall import meets
from scoring.tournaments.models import Meet, Tournament
from scoring.tournaments.programme import Programme
from scoring.tournaments.stages import draws
from tests.players.cast import club_with_organiser
from tests.tournaments.cast import BY, plan

DAY = date(2027, 1, 9)
TERMS = {
    "Open singles": {"fee": Decimal(200)},
    "Veterans": {"fee": Decimal(150), "youngest": 50, "age_on": date(2027, 1, 1)},
    "Women’s singles": {"fee": Decimal(100), "sex": "female"},
    "Doubles": {"fee": Decimal(300)},
}


class Championship:
    """Its events are `open`, `veterans`, `women` and `doubles`. `desk` is its organiser."""

    def __init__(self):
        self.club, self.user = club_with_organiser()
        self.meet = meets.create(self.club, meets.MeetDetails("District", DAY), 4, "Asia/Kolkata")
        self.open, self.veterans, self.women, self.doubles = events = [
            setup.add_event(
                self.meet,
                BY,
                setup.Details(name, DAY, doubles=name == "Doubles"),
                [plan("knockout")],
            )
            for name in TERMS
        ]
        terms = {event.pk: TERMS[event.name] | {"offered": True} for event in events}
        notices.set_up(self.meet, {"published": True, "currency": "₹"}, terms)
        self.url = f"/enter/{self.meet.slug}/"
        self.desk = Client()
        self.desk.force_login(self.user)

    @property
    def offering(self):
        return Offering(Meet.objects.get(pk=self.meet.pk))

    def set(self, event=None, **values):
        notices.set_up(self.meet, {} if event else values, {event.pk: values} if event else {})

    def fields(self, name, *events, partner="", **more):
        chosen = [event.pk for event in events or [self.open]]
        return {"name": name, "events": chosen, f"partner-{self.doubles.pk}": partner} | more

    def send(self, name, *events, by=None, **more):
        """From a browser of its own, which is the response's `client`."""
        return (by or Client()).post(self.url, self.fields(name, *events, **more))

    def change(self, sent, name, *events, **more):
        applicant = Applicant.objects.get(signup__slug=sent.url.split("/")[-2])
        page = urljoin(sent.url, f"{applicant.pk}/")
        return sent.client.post(page, self.fields(name, *events, **more))

    def withdraw(self, sent, *events):
        applicant = Applicant.objects.get(signup__slug=sent.url.split("/")[-2])
        data = {"withdraw": applicant.pk, "events": [event.pk for event in events]}
        return sent.client.post(sent.url, data, follow=True)

    def places(self, event):
        return self.offering.turnouts[event.pk].places

    def queue(self, event):
        return [(place.name, place.waiting) for place in self.places(event)]

    def preview(self, *places):
        chosen = places or [place for place in self.offering.places if place.plain]
        return self.desk.post(f"{self.url}desk/accept/", {"place": [one.pk for one in chosen]})

    def confirm(self, shown, **answers):
        preview = shown.context["preview"]
        data = {"place": [one.pk for one in preview.places], "digest": preview.digest}
        return self.desk.post(f"{self.url}desk/accept/", data | answers | {"confirm": ""})

    def accept(self, *places, **answers):
        return self.confirm(self.preview(*places), **answers)

    def draw(self, event):
        event.entries.update(checked_in=True)
        stage, number = Programme(Tournament.objects.get(pk=event.pk)).upcoming
        draws.publish(event, BY, draws.preview(event, BY, stage.pk, number).pk, confirmed=True)


def record(cup, name, plays_for="", **particulars):
    player = cup.club.players.create(name=name, plays_for=plays_for)
    private.amend(player, private.Particulars(**particulars))
    return player


def entered(event):
    return [entry.name for entry in event.entries.filter(withdrawn=False)]


def errors(response):
    return {name: " ".join(said) for name, said in response.context["form"].errors.items()}
