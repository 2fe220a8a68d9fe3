"""httpx for a server of the tests' own: past any proxy, and with patience for a busy machine."""

from functools import partial

import httpx

_USUAL = {"trust_env": False, "timeout": 120}

client = partial(httpx.Client, **_USUAL)
get = partial(httpx.get, **_USUAL)
post = partial(httpx.post, **_USUAL)
