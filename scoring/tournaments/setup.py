"""Setting a tournament up: its details, its stages and their rules."""

from dataclasses import asdict, dataclass
from datetime import date
from zoneinfo import available_timezones

import msgspec
from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.draws.swiss import Apart
from scoring.laws import Options, RefusedError
from scoring.matches.models import Match, Recording
from scoring.players.models import Club
from scoring.tournaments.changes import changing, discard_draft
from scoring.tournaments.hall.tables import set_tables
from scoring.tournaments.models import Round, Stage, Tournament
from scoring.tournaments.plans import Format, Plan, check_decisive
from scoring.tournaments.programme import Programme
from scoring.tournaments.stages.results import result_of
from scoring.tournaments.trail import By, fact
from scoring.web.checks import as_refusal
from scoring.web.text import plain_text

MOST_STAGES = 6


@dataclass(frozen=True, slots=True)
class Details:
    name: str
    date: date
    location: str = ""
    doubles: bool = False
    desk_accepts: bool = False
    recording: str = Recording.STROKES

    def check(self) -> None:
        for name in ("name", "location"):
            with as_refusal(name):
                plain_text(getattr(self, name))


@transaction.atomic
def create(
    club: Club, by: By, details: Details, plans: list[Plan], tables: int, time_zone: str = ""
) -> Tournament:
    details.check()
    if time_zone and time_zone not in available_timezones():
        raise RefusedError("time_zone", _("There is no such time zone."))
    tournament = club.tournaments.create(
        **asdict(details), time_zone=time_zone or settings.TIME_ZONE
    )
    for plan in plans:
        add_stage(tournament, by, plan)
    set_tables(tournament, by, tables)
    tournament.refresh_from_db()
    return tournament


def change_details(tournament: Tournament, by: By, details: Details) -> None:
    details.check()
    with changing(tournament, by) as desk:
        if details.doubles != desk.tournament.doubles and desk.programme.entries:
            message = _("Remove the entries before changing between singles and doubles.")
            raise RefusedError("doubles", message)
        for name, value in asdict(details).items():
            setattr(desk.tournament, name, value)
        desk.done.append(fact("details_changed"))


@transaction.atomic
def delete(tournament: Tournament, with_results: bool = False) -> None:
    """Its cards go too, and its results leave the history and the ratings. Players stay."""
    # The matches' locks before the tournament's, as when a card is signed.
    cards = Match.objects.filter(pk__in=tournament.fixtures.values("match"))
    list(cards.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    locked = Tournament.objects.select_for_update().get(pk=tournament.pk)
    if not (with_results or locked.imported_from) and any(
        fixture.has_play for fixture in locked.fixtures.all()
    ):
        message = _("A tournament with results cannot be deleted unless that is confirmed.")
        raise RefusedError("tournament", message)
    locked.empty()
    locked.delete()


def lost_with(tournament: Tournament) -> list[str]:
    """What deleting it would take away."""
    fixtures = list(tournament.fixtures.all())
    results = sum(fixture.decided and not fixture.automatic for fixture in fixtures)
    cards = sum(fixture.match_id is not None for fixture in fixtures)
    lost = [_("The tournament, its entries and its draws go for good. The club keeps its players.")]
    if results:
        text = ngettext(
            "{count} result leaves the history, and ratings are worked out again without it.",
            "{count} results leave the history, and ratings are worked out again without them.",
            results,
        )
        lost.append(text.format(count=results))
    if cards:
        text = ngettext(
            "{count} score card or online match is deleted, even if it is in play.",
            "{count} score cards or online matches are deleted, even if they are in play.",
            cards,
        )
        lost.append(text.format(count=cards))
    return lost


def add_stage(tournament: Tournament, by: By, plan: Plan) -> Stage:
    plan.check()
    with changing(tournament, by) as desk:
        if len(desk.programme.stages) >= MOST_STAGES:
            message = _("A tournament has {most} stages at most.").format(most=MOST_STAGES)
            raise RefusedError("stage", message)
        stage = desk.tournament.stages.create(settings=msgspec.to_builtins(plan))
        desk.done.append(fact("stage_added", stage=stage))
    return stage


def change_stage(
    tournament: Tournament,
    by: By,
    stage_id: int,
    plan: Plan,
    confirmed: bool = True,
    rounds_to_come: bool = False,
) -> None:
    """Rules, tie-breaks and the number of Swiss rounds can change at any time.

    A round that has been paired keeps its rules, unless `rounds_to_come` and it has not begun.
    """
    plan.check()
    with changing(tournament, by, confirmed, cautious=True) as desk:
        stage = desk.own(desk.programme.stages, stage_id, "stage")
        published = desk.programme.published(stage)
        if published and plan.shape != stage.plan.shape:
            raise RefusedError("format", _("Withdraw the stage’s draw before changing its format."))
        if plan.format is Format.SWISS and plan.rounds < len(published):
            message = _("{count} rounds have been drawn already.").format(count=len(published))
            raise RefusedError("rounds", message)
        overtaken = published and published[-1] != desk.programme.published()[-1]
        if overtaken and plan.rounds != stage.plan.rounds:
            raise RefusedError("rounds", _("The next stage has been drawn. Withdraw it first."))
        apart = plan.format is Format.SWISS and plan.method.apart != Apart.NONE
        if apart and not plan.method.apart_rounds:
            desk.cautions.append(fact("none_apart"))
        _hand_down_rules(desk.programme, stage, plan, rounds_to_come)
        draft, scoring = desk.programme.draft, stage.plan.scoring
        if draft and stage.pk <= draft.stage_id and not plan.draws_like(stage.plan):
            discard_draft(desk)
        stage.settings = msgspec.to_builtins(plan)
        stage.save()
        if draft and plan.scoring != scoring:
            desk.reread()
            if desk.programme.draft and desk.programme.is_stale(desk.programme.draft):
                discard_draft(desk)
        desk.done.append(fact("stage_changed", stage=fact("stage", format=plan.format.value)))


def _hand_down_rules(programme: Programme, stage: Stage, plan: Plan, rounds_to_come: bool) -> None:
    """Settle which of a stage's rounds will follow its new plan. The rest keep what they have."""
    begun = {fixture.round_id for fixture in programme.fixtures if fixture.has_play}
    paired = {fixture.round_id for fixture in programme.fixtures if None not in fixture.sides}
    for part in programme.rounds:
        new = plan.options_at(part.depth)
        if part.draw.stage != stage or part.own_options or new == part.options:
            continue
        waiting = part.pk not in begun and (rounds_to_come or part.pk not in paired)
        if part.draw == programme.draft or (part.draw.published and waiting):
            _give_rules(part, None, new)
        else:
            part.drawn_options = msgspec.to_builtins(part.options)
            part.save()


def _give_rules(part: Round, own: Options | None, of_stage: Options) -> None:
    """Its byes and walkovers are worth a game under whichever now holds."""
    if (options := own or of_stage) != part.options:
        part.fixtures.filter(automatic=True, match=None).update(target=options.game_points)
    part.own_options, part.drawn_options = msgspec.to_builtins(own), None
    part.save()


def remove_stage(
    tournament: Tournament, by: By, stage_id: int, confirmed: bool = False, cautious: bool = False
) -> None:
    """The results of its withdrawn draws go with it. The trail keeps them, and cards stay."""
    with changing(tournament, by, confirmed, cautious) as desk:
        programme = desk.programme
        stage = desk.own(programme.stages, stage_id, "stage")
        if programme.published(stage):
            raise RefusedError("stage", _("Withdraw the stage’s draws before removing it."))
        desk.consequences += [
            fact("goes_for_good", fixture=f, result=result_of(f))
            for f in programme.fixtures
            if f.has_play and f.round.draw.stage == stage
        ]
        desk.done.append(fact("stage_removed", stage=stage))
        discard_draft(desk)
        stage.delete()


def set_round_options(
    tournament: Tournament, by: By, round_id: int, options: Options | None
) -> None:
    """Give one round rules of its own, or with None the stage's. Begun matches keep theirs."""
    with changing(tournament, by) as desk:
        part = desk.own(desk.programme.rounds, round_id, "round")
        if options:
            options.check()
            if part.draw.stage.plan.is_bracket:
                check_decisive(options)
        _give_rules(part, options, part.draw.stage.plan.options_at(part.depth))
        desk.done.append(fact("rules_changed", round=part))
