"""The event loop holds the live streams. Django answers everything else in a pool of threads.

Django's own ASGI handler starts a thread and opens the database afresh for every request.
"""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

from scoring.live.asgi import LiveStreams
from scoring.web.size import SizeLimit

THREADS = 12

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "carrom_site.settings")

# The three libraries each have their own names for the types of WSGI and ASGI.
handler: Any = get_wsgi_application()
pooled: Any = WSGIMiddleware(handler, workers=THREADS)
application = LiveStreams(SizeLimit(pooled))
