"""The page, the API and the command."""

import io
import zlib
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from scoring.players.models import Club, Player, Role
from scoring.ratings.models import Standing
from scoring.sol import tasks, uploads
from scoring.sol.models import Upload
from scoring.web import commands
from tests.players.cast import club_with_organiser, member
from tests.sol.samples import SAMPLES, as_json, documents, event, match, sample

SMALL = as_json(event(2, match(1, 1, 2)))


def send(client, url, content=SMALL, **more):
    return client.post(url, {"file": SimpleUploadedFile("export.sol", content), **more})


def page(club):
    return f"/clubs/{club.slug}/sol/"


def api(club):
    return f"/api/v1/clubs/{club.slug}/sol-imports/"


def test_an_organiser_previews_and_then_imports(club, client):
    assert page(club) in client.get(club.get_absolute_url()).text
    url = send(client, page(club), sample("backup.zip")).url
    preview = client.get(url).text
    assert "Players: 14 new, 0 on record." in preview
    assert preview.count("Standings equal SoL’s") == 2
    assert not club.players.exists()
    client.post(url)
    done = client.post(url, follow=True).text
    assert [one.get_absolute_url() in done for one in club.tournaments.all()] == [True, True]
    assert "Nothing new" in client.get(send(client, page(club), sample("backup.zip")).url).text


def test_private_details_are_not_kept_even_for_the_preview(club, client):
    head, tourney = documents()
    head["players"][0] |= {"email": "a@example.org", "phone": "555-0100", "birthdate": "1990-04-05"}
    send(client, page(club), as_json([head, tourney]))
    kept = zlib.decompress(Upload.objects.get().content).decode()
    assert "Player A01" in kept
    assert not any(detail in kept for detail in ("example.org", "555-0100", "1990-04-05"))


def test_a_fault_in_the_last_tournament_keeps_out_the_whole_file(club, client):
    content = as_json([*documents(), event(2, match(1, 1, 7), guid="t2")[1]])
    cause = "Tournament 2: match 1: competitor2 refers to number 7 in a list of 2."
    assert cause in send(client, page(club), content).text
    refusal = send(client, api(club), content)
    assert (refusal.status_code, refusal.json()) == (400, {"file": [cause]})
    assert not Player.objects.exists()


def test_only_the_clubs_organisers_import(club, client):
    url, key = send(client, page(club)).url, Upload.objects.get().slug
    other, outsider = club_with_organiser("Hillside")
    for user in (member(club, Role.UMPIRE), outsider):
        client.force_login(user)
        answers = [send(client, page(club)), send(client, api(club)), client.post(url)]
        answers += [client.get(url), client.get(f"{api(club)}{key}/")]
        assert {answer.status_code for answer in answers} == {403}
    assert client.get(f"{api(other)}{key}/").status_code == 404
    assert client.post(f"{page(other)}{key}/").url == page(other)
    assert page(club) not in Client().get(club.get_absolute_url()).text
    assert send(Client(), api(club)).status_code == 401
    assert not Player.objects.exists()


def test_the_api_has_a_dry_run_and_reports_differences(club, client):
    dry = send(client, api(club), dry_run="true")
    assert (dry.status_code, dry.json()["status"], club.players.count()) == (200, "preview", 0)
    answer = send(client, api(club))
    [told] = answer.json()["tournaments"]
    assert (answer.status_code, told["id"]) == (201, club.tournaments.get().slug)
    assert told["differences"][0] == {"names": ["P 1"], "figure": "points", "ours": 2, "sol": 0}


@pytest.mark.parametrize("age", [timedelta(), timedelta(hours=-1)], ids=["late", "set back"])
def test_a_large_file_is_left_to_a_worker_and_outlives_a_crash(club, client, monkeypatch, age):
    monkeypatch.setattr(uploads, "AT_ONCE", 0)
    monkeypatch.setattr(tasks, "enqueue", lambda task, *args: task(*args))
    answer = send(client, api(club))
    url = Upload.objects.get().get_absolute_url()
    assert (answer.status_code, answer.json()["status"]) == (202, "running")
    assert "0 of 1 tournament" in client.get(url).text

    Upload.objects.update(claimed_until=timezone.now() + uploads.LEASE)
    tasks.sweep()
    assert not club.tournaments.exists()
    Upload.objects.update(claimed_until=timezone.now() - age)
    tasks.sweep()
    assert client.get(f"{api(club)}{answer.json()['id']}/").json()["status"] == "done"
    assert client.get(url, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert club.tournaments.count() == 1

    Upload.objects.update(created=timezone.now() - timedelta(hours=25))
    tasks.sweep()
    assert not Upload.objects.exists()


def test_a_worker_goes_on_where_its_last_shift_ended(club, client, monkeypatch):
    monkeypatch.setattr(uploads, "AT_ONCE", 0)
    send(client, api(club), as_json([*event(2), event(2, guid="t2")[1]]))
    for expected in (("running", 1), ("done", 2)):
        uploads.carry_out(Upload.objects.get().pk, seconds=0)
        assert (Upload.objects.get().status, club.tournaments.count()) == expected
    assert all(finding.id for finding in Upload.objects.get().report.tournaments)


def test_an_import_that_keeps_failing_stops_until_it_is_asked_again(club, client):
    url = send(client, page(club)).url
    Upload.objects.update(status="running", attempts=uploads.MOST_ATTEMPTS)
    uploads.carry_out(Upload.objects.get().pk)
    assert "The import has stopped" in client.get(url).text
    client.post(url)
    assert club.tournaments.count() == 1


@pytest.fixture
def run(db, monkeypatch):
    monkeypatch.setattr(commands, "call_command", lambda *args, **options: None)  # migrate

    def run(file, *options):
        out, err = io.StringIO(), io.StringIO()
        call_command("import_sol", file, "--club", "Hillside", *options, stdout=out, stderr=err)
        return out.getvalue(), err.getvalue()

    return run


def test_the_command_founds_an_unknown_club_unless_it_is_a_dry_run(run):
    out, err = run(SAMPLES / "knockout.sol", "--dry-run")
    assert out == "2026-03-01 Sample Knockout: New. Standings equal SoL’s.\n"
    assert "There is no club called Hillside yet" in err
    assert not Club.objects.exists()
    assert "/clubs/hillside/join/#" in run(SAMPLES / "knockout.sol")[1]
    assert Standing.objects.count() == 8
    assert "Already here" in run(SAMPLES / "knockout.sol")[0]


def test_the_command_founds_no_club_for_a_file_that_it_refuses(run, tmp_path):
    with pytest.raises(CommandError, match="Cannot read"):
        run(tmp_path / "missing.sol")
    with pytest.raises(CommandError, match="not an export of SoL"):
        run(SAMPLES / "README.md")
    assert not Club.objects.exists()
