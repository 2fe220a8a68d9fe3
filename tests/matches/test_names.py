import re

import pytest

from scoring.matches.console.sheets import SHEETS
from scoring.matches.models import Match
from scoring.web.text import CLOSE, OPEN, isolate, isolate_runs, rewrite
from tests.matches.cast import BEST_BOARD, enter

NAME = "علي"


def test_a_name_is_isolated_whole_and_once():
    longer = f"محمد {NAME}"
    once = rewrite(f"{longer} & {NAME}: {NAME}كم", [NAME, longer], isolate)
    assert once == f"{OPEN}{longer}{CLOSE} & {OPEN}{NAME}{CLOSE}: {NAME}كم"
    assert rewrite(once, [NAME, longer], isolate) == once


@pytest.mark.django_db
def test_a_right_to_left_name_is_isolated_where_it_is_shown_but_not_stored_so(client, setup_form):
    client.post("/matches/new/", setup_form | {"a_player": NAME, "umpire": NAME})
    match = enter(Match.objects.get(), BEST_BOARD)
    here = match.get_absolute_url()
    paths = ["", "card/", "live/", "overlay/", "umpire/"]
    paths += [f"umpire/sheets/{name}/?game=1" for name in SHEETS]
    pages = {path: client.get(here + path).text for path in paths}
    pages["preview"] = client.post(f"{here}umpire/preview/", {"type": "stroke"}).text
    for path, html in pages.items():
        read = re.sub(
            rf'<h1 class="visually-hidden">.*|value="{NAME}"|<bdi[^>]*>{NAME}</bdi>', "", html
        )
        assert read.count(NAME) == read.count(isolate(NAME)), path
    assert isolate(NAME) in pages["preview"]
    assert f'value="{NAME}"' in pages["umpire/sheets/sign_off/?game=1"]
    assert OPEN not in match.events.get().call.text


def test_a_right_to_left_name_is_found_in_a_text_and_kept_from_its_score():
    assert isolate_runs("Asha – محمد علي: 25–10.") == "Asha – \u2068محمد علي\u2069: 25–10."
