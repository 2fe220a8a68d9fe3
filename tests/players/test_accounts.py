import re
from io import StringIO
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from scoring.matches.models import Match
from scoring.matches.setup import Setup, start_match
from scoring.players.accounts.identity import GUEST
from scoring.players.models import Identity, Token, User
from scoring.players.roles import issue_token

pytestmark = pytest.mark.django_db

PASSWORD, NEW_PASSWORD = "thumb shot rebound", "cover the queen"
NEW = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}


@pytest.fixture
def asha():
    return User.objects.create_user("Asha", "asha@example.org", PASSWORD)


def sign_up(client, name, password=PASSWORD, query=""):
    form = {"username": name, "password1": password, "password2": password}
    return client.post(f"/account/sign-up/{query}", form)


def log_in(client, name, password=PASSWORD, **extra):
    return client.post("/account/log-in/", {"username": name, "password": password}, **extra)


def is_in(client):
    return client.get("/account/").status_code == 200


def reset_link(*arguments):
    printed = StringIO()
    call_command("reset_link", *arguments, stdout=printed)
    return printed.getvalue().strip()


def follow_reset(client, link):
    form_page = client.get(urlsplit(link).path, follow=True)
    return client.post(form_page.request["PATH_INFO"], NEW, follow=True)


def test_a_new_site_has_no_account():
    assert not User.objects.exists()


@pytest.mark.parametrize("name", ["Ravi Kumar", "प्रिया", "கார்த்திக்", "a@example.org"])
def test_a_name_in_any_script_and_a_password_make_an_account(client, name):
    sign_up(client, name)
    assert is_in(client)
    client.post("/account/log-out/")
    assert not is_in(client)
    log_in(client, f" {name.upper()} ")
    assert is_in(client)


@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [
        ("ASHA", PASSWORD, "That username is taken"),
        ("Ben", "short", "too short"),
        ("Ben", "password123", "too common"),
        ("B\N{RIGHT-TO-LEFT OVERRIDE}en", PASSWORD, "hidden control character"),
        ("B" * 61, PASSWORD, "60 characters"),
    ],
)
def test_a_sign_up_is_refused_with_the_cause(client, asha, name, password, cause):
    assert cause in sign_up(client, name, password).text
    assert list(User.objects.all()) == [asha]


def test_signing_up_goes_on_to_the_page_that_was_wanted_but_never_to_another_site():
    assert sign_up(Client(), "Ben", query="?next=/clubs/new/").url == "/clubs/new/"
    assert sign_up(Client(), "Cara", query="?next=//example.org/").url == "/account/"


@pytest.mark.parametrize("enter", [lambda c: sign_up(c, "Ben"), lambda c: log_in(c, "Asha")])
def test_a_guest_who_signs_up_or_logs_in_keeps_their_matches_and_games(client, asha, enter):
    Identity.objects.create(user=asha)
    assert client.post("/api/v1/games/", {}, "application/json").status_code == 201
    game = Match.objects.get()
    guest = Identity.objects.get(pk=client.session[GUEST])
    match = start_match(Setup((("Player A",), ("Player B",))), guest)
    own = [f"/matches/{match.slug}/umpire/", f"/api/v1/games/{game.slug}/"]

    enter(client)
    laptop = Client()
    log_in(laptop, User.objects.exclude(last_login=None).get().username)
    assert [laptop.get(page).status_code for page in own] == [200, 200]
    client.post("/account/log-out/")
    assert all(client.get(page).status_code in (403, 404) for page in own)


def test_guessing_stops_that_account_from_that_address_and_nobody_else(client, asha):
    User.objects.create_user("Ben", password=PASSWORD)
    for spelling in [
        "Asha",
        "asha ",
        "ASHA",
        "\N{FULLWIDTH LATIN CAPITAL LETTER A}sha",
        "aSha",
    ] * 2:
        assert "do not go together" in log_in(client, spelling, "wrong").text
    refused = log_in(client, "Asha")
    assert (refused.status_code, is_in(client)) == (429, False)
    assert log_in(Client(), "Ben").status_code == 302
    assert log_in(Client(), "Asha", REMOTE_ADDR="127.0.0.2").status_code == 302


def test_guessing_from_many_addresses_is_stopped_too(client, asha):
    answers = [log_in(client, "Asha", "wrong", REMOTE_ADDR=f"127.0.1.{n}") for n in range(101)]
    assert [answer.status_code for answer in answers[-2:]] == [200, 429]


def phone():
    client = Client()
    client.get("/account/log-in/")
    return client


def test_a_guesser_in_the_hall_does_not_shut_out_the_organisers_new_phone(asha):
    guesser = phone()
    assert [log_in(guesser, "Asha", "wrong").status_code for _ in range(110)].count(200) == 10
    assert log_in(phone(), "Asha").status_code == 302


def test_a_blank_password_is_no_guess(client, asha):
    assert {log_in(client, "Asha", "").status_code for _ in range(11)} == {200}
    assert log_in(client, "Asha").status_code == 302


def test_no_guessing_shuts_out_a_browser_on_which_that_account_has_logged_in(asha):
    User.objects.create_user("Ben", password=PASSWORD)
    hers, bens = phone(), phone()
    for client, name in (hers, "Asha"), (bens, "Ben"):
        log_in(client, name)
        client.post("/account/log-out/")
    assert [log_in(phone(), "Asha", "wrong").status_code for _ in range(25)].count(200) == 20
    for n in range(80):
        log_in(Client(), "Asha", "wrong", REMOTE_ADDR=f"127.0.1.{n}")
    assert log_in(bens, "Asha").status_code == 429
    assert log_in(hers, "asha").status_code == 302


def test_a_hall_of_phones_can_log_in_to_one_account(asha):
    assert {log_in(Client(), "Asha").status_code for _ in range(15)} == {302}


def test_changing_the_password_shuts_out_other_devices_and_the_token(client, asha):
    other = Client()
    log_in(other, "Asha")
    log_in(client, "Asha")
    issue_token(asha)
    assert "incorrectly" in client.post("/account/password/", NEW | {"old_password": "x"}).text
    client.post("/account/password/", NEW | {"old_password": PASSWORD})
    assert (is_in(client), is_in(other), Token.objects.exists()) == (True, False, False)
    assert log_in(other, "Asha", NEW_PASSWORD).status_code == 302


def test_changing_the_email_address_takes_the_password(client, asha):
    client.force_login(asha)
    for password, kept in [("wrong", "asha@example.org"), (PASSWORD, "new@example.org")]:
        client.post("/account/email/", {"email": "new@example.org", "password": password})
        assert User.objects.get().email == kept


def test_a_site_without_email_says_how_to_get_a_reset_link(client, asha, mailoutbox):
    page = client.post("/account/reset/", {"email": asha.email}).text
    assert "cannot send email" in page
    assert "carrom reset_link" in page
    assert not mailoutbox


def test_a_printed_link_resets_the_password_once(client, asha):
    link = reset_link("asha", "--site", "http://localhost:8080/")
    assert link.startswith("http://localhost:8080/account/reset/")
    follow_reset(client, link)
    assert is_in(client)
    assert User.objects.get().check_password(NEW_PASSWORD)
    assert "has been used" in follow_reset(Client(), link).text


def test_a_link_for_nobody_names_the_cause():
    with pytest.raises(CommandError, match="No account is called 'Ben'"):
        reset_link("Ben")


def test_a_reset_by_email_does_not_tell_who_has_an_account(client, asha, settings, mailoutbox):
    settings.EMAIL_URL = "smtp://localhost"  # The test runner keeps the mail in memory.
    for address in ["nobody@example.org", "ASHA@example.org"]:
        assert "on its way" in client.post("/account/reset/", {"email": address}, follow=True).text
    [mail] = mailoutbox
    assert mail.to == [asha.email]
    follow_reset(client, re.search(r"http://testserver/\S+", mail.body)[0])
    assert User.objects.get().check_password(NEW_PASSWORD)


def test_a_mail_server_that_stalls_holds_only_a_few_threads(asha, settings, monkeypatch):
    settings.EMAIL_URL, statuses = "smtp://localhost", []

    def ask(*while_sending):
        statuses.append(Client().post("/account/reset/", {"email": asha.email}).status_code)

    monkeypatch.setattr("django.core.mail.EmailMessage.send", ask)
    ask()
    assert statuses == [503, 302, 302, 302]


def test_an_inbox_cannot_be_flooded(client, asha, settings, mailoutbox):
    settings.EMAIL_URL = "smtp://localhost"
    answers = [client.post("/account/reset/", {"email": asha.email}) for _ in range(6)]
    assert (answers[-1].status_code, len(mailoutbox)) == (429, 5)
