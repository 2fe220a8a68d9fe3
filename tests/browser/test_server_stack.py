"""The commands of docker-compose.yml, with a second web process, and each part killed in turn."""

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.board.gestures import flick, wait_for
from tests.browser.conftest import DESKTOP
from tests.browser.console import Console
from tests.browser.test_play import PATIENT, Player
from tests.conftest import skip_if_missing
from tests.services import loopback
from tests.services.process import wait_until
from tests.services.site import HALL
from tests.services.stack import Stack


@pytest.fixture(scope="module")
def stack():
    with skip_if_missing(), Stack(CARROM_ALLOWED_HOSTS=HALL) as running:
        yield running


def test_workers_and_beat_show_their_health_checks_that_tasks_flow(stack):
    for name in ("worker", "slow-worker", "beat"):
        alive = stack.parts[name].folder / "alive"
        alive.unlink(missing_ok=True)
        assert wait_until(alive.exists)


def test_each_web_process_has_a_core_to_itself_where_there_are_just_enough(stack):
    cores = psutil.Process().cpu_affinity()
    workers = [one for one in stack.processes("web") if "spawn_main" in " ".join(one.cmdline())]
    own = [[core] for core in cores] if len(cores) == 2 else [cores, cores]
    assert sorted(one.cpu_affinity() for one in workers) == own


@pytest.mark.outage
def test_browsers_catch_up_by_themselves_whatever_is_killed(stack, phone, desktop, new_page):
    console, other = Console.start(phone, stack.web), stack.second_web()
    slug = console.slug
    projector = new_page(**DESKTOP)
    projector.goto(f"{other.url}/matches/{slug}/live/")
    player = Player(desktop, stack.web)

    for pocketed, victim in enumerate(("worker", "redis", "postgres", "web"), 1):
        wait_for(desktop, "aiming")
        before, nudge = player.scene["seq"], player.nudge()
        stack.kill(victim)
        console.tap("Own man in")
        flick(desktop, nudge)
        if victim in ("worker", "redis"):
            console.saved()
        else:
            console.unsaved(1)
            expect(player.prompt).to_contain_text("connection is lost")
        if victim == "postgres":
            away = [loopback.get(f"{other.url}/api/v1/matches/{slug}/") for _ in range(3)]
            assert [answer.status_code for answer in away] == [503] * 3
            assert "database does not answer" in loopback.get(projector.url).text
        stack.parts[victim].start()

        console.saved().men(9 - pocketed, 9)
        expect(projector.locator(".score-men").first).to_contain_text(str(9 - pocketed), **PATIENT)
        wait_until(lambda before=before: player.scene["seq"] > before + 1)
        wait_for(desktop, "aiming")
        assert loopback.get(f"{other.url}/api/v1/matches/{slug}/").json()["seq"] == pocketed

    moves = desktop.request.get(f"{player.url}?since=0").json()["moves"]
    assert sum(move["side"] == 0 for move in moves) == 4


def workers(stack):
    return {each for each in stack.processes("web") if "spawn_main" in " ".join(each.cmdline())}


def test_a_web_process_that_dies_is_replaced(stack):
    victim, survivor = workers(stack)
    victim.kill()
    wait_until(lambda: not victim.is_running() and len(workers(stack)) == 2)
    assert survivor in workers(stack)
    assert loopback.get(f"{stack.web.url}/healthz").status_code == 200


@pytest.mark.outage
def test_web_processes_end_with_their_supervisor_and_free_the_port(stack):
    def ended(process):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE

    orphans = workers(stack)
    stack.web.kill()
    wait_until(lambda: all(map(ended, orphans)))
    stack.web.start()
