import gc
import weakref

from carrom_site import garbage
from scoring.live.hub import hub


class Knot:
    def __init__(self):
        self.itself = self


def test_what_was_frozen_with_streams_is_left_alone_until_the_thaw_frees_it(monkeypatch, request):
    request.addfinalizer(gc.unfreeze)
    freezer = garbage.Freezer()

    def collect(opened):
        monkeypatch.setattr(hub, "opened", opened)
        gc.collect()
        freezer("stop", {"generation": 2})

    early, late = Knot(), Knot()
    knots = [weakref.ref(early), weakref.ref(late)]
    collect(garbage.ENOUGH_TO_FREEZE - 1)
    del early
    collect(garbage.ENOUGH_TO_FREEZE)
    del late
    collect(garbage.ENOUGH_TO_THAW)
    assert [knot() is None for knot in knots] == [True, False]
    collect(garbage.ENOUGH_TO_THAW)
    assert knots[1]() is None
    assert gc.get_freeze_count() > 0
