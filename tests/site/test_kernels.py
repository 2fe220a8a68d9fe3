from concurrent.futures import ThreadPoolExecutor

import psutil

from carrom_site.asgi import THREADS
from tests.live.listeners import client, enter
from tests.services.process import wait_until
from tests.services.sample import sample_site

COINS = [{"kind": "white", "x": 0, "y": 0}]


def simulate(site):
    strike = {"coins": COINS, "strike": {"x": 0, "angle": 90, "speed": 1500}}
    return client().post(f"{site.url}/api/v1/simulations/", json=strike)


def warm_site(**env):
    return sample_site(CARROM_WARM_UP="on", **env)


def kernels(site):
    return client().get(f"{site.url}/sample/kernels").json()


def is_warming(site):
    return client().get(f"{site.url}/sample/warming").json()["warming"]


def test_the_server_loads_the_simulator_unasked_and_compiles_none_of_it_itself():
    with warm_site() as site:
        wait_until(lambda: not is_warming(site), seconds=600)
        ready = kernels(site)
        assert (ready["loaded"] > 0, ready["compiled"]) == (True, 0)
        assert simulate(site).status_code == 200
        shot = {"coins": COINS, "colour": "white"}
        assert client().post(f"{site.url}/api/v1/best-shots/", json=shot).status_code == 200
        assert client().get(f"{site.url}/daily/").status_code == 200
        assert kernels(site)["compiled"] == 0


def test_a_first_start_serves_and_stops_while_it_compiles(tmp_path):
    with warm_site(NUMBA_CACHE_DIR=str(tmp_path)) as site:
        with ThreadPoolExecutor(2 * THREADS) as crowd:
            pages = [crowd.submit(client().get, f"{site.url}/daily/") for _ in range(THREADS)]
            strikes = [crowd.submit(simulate, site) for _ in range(THREADS)]
            enter(site, "hall")
        assert {sent.result().status_code for sent in pages + strikes} == {503}
        assert "getting ready" in simulate(site).json()["detail"]
        assert is_warming(site)
        assert kernels(site) == {"loaded": 0, "compiled": 0}
        (compiler,) = psutil.Process(site.process.pid).children()
        assert site.stop() == 0
        assert not compiler.is_running()
        assert "Traceback" not in site.output


def test_a_failure_to_compile_is_logged_and_umpiring_goes_on():
    with warm_site(NUMBA_NUM_THREADS="0") as site:
        wait_until(lambda: "Could not compile the simulator" in site.output, seconds=600)
        enter(site, "hall")
