"""Wiring: settings, addresses, the ASGI application and the `carrom` command."""

from carrom_site.celery import app as celery_app

__all__ = ["celery_app"]
