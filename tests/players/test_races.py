import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.browser.people import PASSWORD
from tests.services.sample import sample_site
from tests.services.site import Site


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_requests_that_race_to_name_a_player_share_one_record(database, request):
    url = request.getfixturevalue("postgres_url") if database == "postgres" else ""
    with (
        sample_site(DATABASE_URL=url) as site,
        httpx.Client(base_url=site.url, timeout=30) as guest,
        ThreadPoolExecutor(8) as pool,
    ):

        def record_of(name):
            return guest.get("/sample/players", params={"name": name}).json()["players"][0]

        record_of("First")
        for round_ in range(10):
            assert len(set(pool.map(record_of, [f"Player {round_}"] * 8))) == 1


def test_two_owners_who_leave_at_once_leave_the_club_an_owner(postgres_url):
    """On SQLite only one transaction writes at a time, so PostgreSQL is where this can fail."""
    with (
        Site(DATABASE_URL=postgres_url) as site,
        httpx.Client(base_url=site.url, timeout=30) as asha,
        httpx.Client(base_url=site.url, timeout=30) as ben,
        ThreadPoolExecutor(2) as pool,
    ):

        def post(browser, path, **form):
            return browser.post(
                path, data=form | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
            )

        for browser, name in [(asha, "Asha"), (ben, "Ben")]:
            browser.get("/account/sign-up/")
            post(
                browser, "/account/sign-up/", username=name, password1=PASSWORD, password2=PASSWORD
            )
        for _ in range(8):
            club = post(asha, "/clubs/new/", name="Hill Club").headers["Location"]
            post(asha, f"{club}invite/", role="owner")
            key = re.search(r"/join/#([\w-]+)", asha.get(f"{club}members/").text)[1]
            assert post(ben, f"{club}join/", key=key).status_code == 302
            list(pool.map(post, [asha, ben], [f"{club}leave/"] * 2))
            answers = [browser.get(f"{club}members/").status_code for browser in (asha, ben)]
            assert sorted(answers) == [200, 403]
