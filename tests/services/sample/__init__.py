"""The real site plus a few small views, to test its plumbing apart from any match."""

from tests.services.site import Site


def sample_site(*arguments, **env):
    return Site(*arguments, DJANGO_SETTINGS_MODULE="tests.services.sample.settings", **env)
