"""Keeps Python's collector from stopping a web process for long.

A full collection looks over every object while all threads wait, and with 5,000 streams open that
takes seconds. Yet only a full one frees a hall's old noticeboards. So streams that have outlived
one are frozen, which leaves them out of the next.
"""

import gc

from scoring.live.hub import hub

#: So many new streams are worth freezing, though whatever else is in use is frozen with them.
ENOUGH_TO_FREEZE = 500
#: What is frozen may stay in memory after its use. So all is thawed, for one long collection,
#: each time that so many more streams have been opened.
ENOUGH_TO_THAW = 15_000


class Freezer:
    def __init__(self) -> None:
        #: How many streams had been opened at the time.
        self.frozen_at = self.thawed_at = 0

    def __call__(self, phase: str, collection: dict[str, int]) -> None:
        if phase != "stop" or collection["generation"] < 2:
            return
        if hub.opened - self.thawed_at >= ENOUGH_TO_THAW:
            self.frozen_at, self.thawed_at = 0, hub.opened
            gc.unfreeze()
        elif hub.opened - self.frozen_at >= ENOUGH_TO_FREEZE:
            self.frozen_at = hub.opened
            gc.freeze()


def collect_briefly() -> None:
    gc.freeze()
    gc.set_threshold(10_000, 5, 4)
    gc.callbacks.append(Freezer())
