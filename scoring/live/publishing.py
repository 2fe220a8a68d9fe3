from django.conf import settings
from django.db import transaction

from scoring.live import relay
from scoring.live.hub import hub


def publish(channel: str) -> None:
    """Tell a channel's listeners of a change, once it is committed. Never raises or waits."""

    def announce() -> None:
        hub.announce(channel)
        if settings.REDIS_URL:
            relay.outbox(settings.REDIS_URL).put(channel)

    transaction.on_commit(announce, robust=True)
