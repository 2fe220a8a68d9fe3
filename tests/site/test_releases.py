import json

import pytest

from tests.services.process import wait_until
from tests.services.site import Site
from tests.site.releases import ACCOUNT, CARD, ENV, RELEASES, Visitor, carrom


def as_far_as(now, then):
    """An answer without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_far_as(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now


def timeless(fields):
    """A match that has been silent for hours is no longer live, and a file is written anew."""
    return {name: value for name, value in fields.items() if name not in ("live", "version")}


@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def test_a_releases_data_opens_whole_and_play_goes_on(release):
    site = Site(**ENV)
    text = (release / "said.json").read_text("utf-8").replace("SITE", site.url)
    kept = json.loads(text, object_hook=timeless)
    carrom(site, "restore", release / "backup.zip")
    with site:
        asha = Visitor(site)
        assert asha.submit(f"{site.url}/account/log-in/", data=ACCOUNT).is_redirect
        for path, then in kept["said"].items():
            assert as_far_as(asha.read(path), then) == then, path

        assert asha.umpire(kept["match"], len(CARD) + 1, {"type": "undo"}).status_code == 201
        before = asha.read(kept["game"])["scene"]["seq"]
        asha.strike(kept["game"])
        wait_until(lambda: asha.read(kept["game"])["scene"]["seq"] > before + 1)
        assert "Traceback" not in site.output
