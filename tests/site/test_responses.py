import asyncio
import gzip
import os
import runpy
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection
from django.templatetags.static import static
from django.test import Client


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["/", "/laws/", "/nothing/"])
def test_pages_load_only_from_the_site_and_tell_others_nothing(client, path):
    response = client.get(path)
    assert set(response["Content-Security-Policy"].split("; ")) == {
        "default-src 'self'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
        "object-src 'none'",
    }
    assert response["Referrer-Policy"] == "same-origin"


@pytest.mark.django_db
def test_the_site_is_healthy_only_while_its_database_answers(client):
    def fail(*query):
        raise OperationalError

    assert client.get("/healthz").status_code == 200
    with connection.execute_wrapper(fail):
        assert client.get("/healthz").status_code == 503


@pytest.fixture
def script(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]
    path = tmp_path / "long.js"
    path.write_text("// one\n" * 20_000)
    return path


def test_a_static_file_is_compressed(script, client):
    response = client.get("/static/long.js", headers={"Accept-Encoding": "gzip"})
    assert response["Content-Type"].startswith("text/javascript")
    assert gzip.decompress(response.getvalue()) == script.read_bytes()


def test_phones_that_stall_in_a_download_hold_no_thread(script, db):
    asgi = runpy.run_module("carrom_site.asgi")  # afresh, so that it finds the script
    scope = {"type": "http", "http_version": "1.1", "method": "GET", "path": "/static/long.js"}
    received = []

    async def receive():
        return {"type": "http.request", "body": b"", "more_body": False}

    async def stall(event):
        await asyncio.Event().wait()

    async def keep(event):
        received.append(event.get("body", b""))

    def download(send):
        return asgi["application"](scope | {"query_string": b"", "headers": []}, receive, send)

    async def hall():
        stalled = [asyncio.create_task(download(stall)) for _ in range(asgi["THREADS"])]
        await asyncio.wait_for(asyncio.create_task(download(keep)), 60)
        assert not any(task.done() for task in stalled)

    with ThreadPoolExecutor(1) as apart:  # Playwright may have a loop running in this thread
        apart.submit(asyncio.run, hall()).result()
    assert b"".join(received) == script.read_bytes()


def test_a_browsers_copy_is_good_until_an_upgrade_changes_the_file(script, client):
    first = client.get("/static/long.js", headers={"Accept-Encoding": "gzip"})
    assert first["Cache-Control"] == "no-cache"
    cached = {"If-None-Match": first["ETag"], "If-Modified-Since": first["Last-Modified"]}
    unchanged = client.get("/static/long.js", headers=cached | {"Accept-Encoding": "gzip"})
    assert (unchanged.status_code, unchanged.getvalue()) == (304, b"")

    before = script.stat()
    script.write_text("// two\n" * 20_000)
    os.utime(script, (before.st_atime, before.st_mtime))
    assert Client().get("/static/long.js", headers=cached).getvalue() == script.read_bytes()


def test_a_page_names_its_files_by_a_version_that_is_kept_for_good_and_serves_no_other(client):
    address = static("site/dom.js")
    assert address in client.get("/offline.js").text
    assert "immutable" in client.get(address)["Cache-Control"]
    assert client.get(address).getvalue() == client.get("/static/site/dom.js").getvalue()
    assert client.get("/static/v0123456789/site/dom.js").status_code == 404


def test_the_site_can_be_installed(client):
    manifest = client.get("/manifest.json").json()
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    for icon, size in zip(manifest["icons"], (192, 512), strict=True):
        assert client.get(icon["src"]).getvalue()[16:24] == size.to_bytes(4) * 2
