"""What the desk's buttons do. They answer actions.js, so that no page is left half-way through."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.laws import RefusedError
from scoring.players.roles import account_of
from scoring.tournaments import cards, drawing, organising, results
from scoring.tournaments.access import organisers_only
from scoring.tournaments.changing import ConsequencesError
from scoring.tournaments.desk import sheet
from scoring.tournaments.models import Tournament
from scoring.tournaments.plans import Format, Plan
from scoring.tournaments.trail import By
from scoring.web.text import isolate_runs


@dataclass(frozen=True, slots=True)
class Asked:
    tournament: Tournament
    by: By
    form: QueryDict

    @property
    def confirmed(self) -> bool:
        return "confirmed" in self.form

    @property
    def redraw(self) -> bool:
        return "redraw" in self.form

    def number(self, name: str) -> int:
        return _whole(name, self.form.get(name, ""))

    def numbers(self, name: str) -> list[int]:
        return [_whole(name, text) for text in self.form.getlist(name)]

    def page(self, route: str, *args: int) -> str:
        return reverse(f"tournaments:{route}", args=[self.tournament.slug, *args])


def _whole(name: str, text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise RefusedError(name, _("This must be a whole number.")) from None


def action(change: Callable[..., str | None]) -> Callable[..., HttpResponse]:
    """Make a view of a change, which may return the address to go on to."""

    @require_POST
    @organisers_only
    @wraps(change)
    def view(request: HttpRequest, tournament: Tournament, **ids: Any) -> HttpResponse:
        try:
            onward = change(Asked(tournament, account_of(request), request.POST), **ids)
        except ConsequencesError as error:
            answer = {
                "consequences": [*map(isolate_runs, error.consequences)],
                "may_redraw": error.may_redraw,
            }
            return JsonResponse(answer, status=409)
        except results.ScoresError as error:
            return JsonResponse({"refusal": str(error), "lines": error.messages}, status=400)
        except RefusedError as error:
            return JsonResponse({"refusal": error.message}, status=400)
        return JsonResponse({"next": onward})

    return view


@action
def enter_scores(asked: Asked) -> None:
    scores = sheet.read(asked.form)
    results.enter(asked.tournament, asked.by, scores, asked.confirmed, asked.redraw, cautious=True)


@action
def accept(asked: Asked, pk: int) -> None:
    seen = asked.number("seen") if "seen" in asked.form else None
    cards.accept(asked.tournament, asked.by, pk, asked.confirmed, asked.redraw, seen, cautious=True)


@action
def reject(asked: Asked, pk: int) -> None:
    cards.reject(asked.tournament, asked.by, pk)


@action
def preview(asked: Asked) -> str:
    stage, number = asked.number("stage"), asked.number("number")
    draw = drawing.preview(asked.tournament, asked.by, stage, number, "again" in asked.form)
    return asked.page("desk_draw", draw.pk)


@action
def discard(asked: Asked) -> str:
    drawing.discard(asked.tournament, asked.by)
    return asked.page("desk")


@action
def swap(asked: Asked, pk: int) -> None:
    drawing.swap(asked.tournament, asked.by, pk, asked.number("first"), asked.number("second"))


@action
def publish(asked: Asked, pk: int) -> str:
    drawing.publish(asked.tournament, asked.by, pk, asked.confirmed)
    return asked.page("desk")


@action
def withdraw(asked: Asked, pk: int) -> str:
    drawing.withdraw(asked.tournament, asked.by, pk, asked.confirmed, cautious=True)
    return asked.page("desk")


@action
def restore(asked: Asked, pk: int) -> str:
    drawing.restore(asked.tournament, asked.by, pk, asked.confirmed, cautious=True)
    return asked.page("desk")


@action
def set_tables(asked: Asked) -> None:
    organising.set_tables(asked.tournament, asked.by, asked.number("tables"))


@action
def revoke_code(asked: Asked, number: int) -> None:
    organising.revoke_code(asked.tournament, asked.by, number)


@action
def put_off(asked: Asked, pk: int) -> None:
    organising.put_off(asked.tournament, asked.by, pk)


@action
def call(asked: Asked, pk: int) -> None:
    table = asked.number("table") if asked.form.get("table") else None
    organising.call(asked.tournament, asked.by, pk, table)


@action
def clock(asked: Asked) -> None:
    match asked.form.get("do"):
        case "pause" | "resume" as do:
            organising.run_clock(asked.tournament, asked.by, running=do == "resume")
        case "clear":
            organising.clear_clock(asked.tournament, asked.by)
        case _:
            minutes, warning = asked.number("minutes"), asked.number("warning_minutes")
            organising.start_clock(asked.tournament, asked.by, minutes, warning)


@action
def add_stage(asked: Asked) -> str:
    kind = asked.form.get("format", "")
    if kind not in Format.values:
        raise RefusedError("format", _("Choose a format."))
    plan = Plan.usual(Format(kind)).annulling_dropouts()
    stage = organising.add_stage(asked.tournament, asked.by, plan)
    return asked.page("edit_stage", stage.pk)


@action
def remove_stage(asked: Asked, pk: int) -> str:
    organising.remove_stage(asked.tournament, asked.by, pk, asked.confirmed, cautious=True)
    return asked.page("setup")


@action
def delete(asked: Asked) -> str:
    if "ask" in asked.form and not asked.confirmed:
        raise ConsequencesError(organising.lost_with(asked.tournament))
    organising.delete(asked.tournament, asked.confirmed)
    return asked.tournament.club.get_absolute_url()
